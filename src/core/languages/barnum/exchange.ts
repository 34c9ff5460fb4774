import { applyEdits, offsetBefore } from '../../base/text/edit';
import { startingNodes } from '../../meaning/start';
import { entryAt, textAt, withValue } from '../../model/entries';
import type { Exchange } from '../../model/exchange';
import { nodeNamed } from '../../model/lookup';
import type { Topology } from '../../model/model';
import { plainNoteComments } from '../../model/notes/read';
import { readIn } from '../../model/read';
import { planSteps } from './generated/plan';
import { generatedParts } from './mirror/generated-parts';
import { editsFollowingRenames } from './mirror/renames';
import { retrace } from './mirror/retrace';
import { documentOf, treeOf } from './read';
import { spellingOfBarnum, withBarnumSpelling } from './spelling';
import { barnumWithoutCarried, carriesTopology, namelessSteps } from './text';

/** Deleting the step that carried the sections and schemas means to delete only that step. */
function withTopologyDataOf(mirror: Topology, edited: Topology): Topology {
  const isNative = ({ key }: { key: string }): boolean => ['entrypoint', 'options', '$schema'].includes(key);
  const whole: Topology = {
    ...mirror,
    nodes: [...edited.nodes, ...planSteps(mirror).absent],
    edges: [...edited.edges, ...mirror.edges.filter(({ from }) => !nodeNamed(mirror, from))],
    sections: [...mirror.sections.filter((section) => !isNative(section)), ...edited.sections.filter(isNative)],
  };
  const entrypoint = textAt(whole.sections, 'entrypoint');
  if (entrypoint === undefined || entryAt(mirror.sections, 'entrypoint')) return whole;
  const implicit = { ...whole, sections: withValue(whole.sections, ['entrypoint'], undefined) };
  return !nodeNamed(whole, entrypoint) || startingNodes(implicit).join() === entrypoint ? implicit : whole;
}

export const BARNUM_EXCHANGE: Exchange = {
  withDefaults: (topology) => topology,
  withoutDefaults: (topology) => topology,
  commentsIn: (reading) => treeOf(reading)?.comments ?? [],
  spellingOf: (reading) => spellingOfBarnum(treeOf(reading), plainNoteComments(reading)),
  withSpelling: withBarnumSpelling,
  namelessIn: (reading) => namelessSteps(treeOf(reading)),
  withoutCarried: ({ source }) => barnumWithoutCarried(source.text),
  generatedIn(reading) {
    const document = documentOf(reading);
    return document ? generatedParts(document) : [];
  },
  intendedBy(edited, converted, original) {
    const typed = documentOf(edited);
    const edits = typed ? editsFollowingRenames(typed) : [];
    const source = { ...edited.source, text: applyEdits(edited.source.text, edits) };
    const document = edits.length > 0 ? documentOf(readIn(edited.topology.language, source, edited)) : typed;
    const traced = document ? retrace(document, original) : edited.topology;
    if ('message' in traced) return { ...traced, offset: offsetBefore(edits, traced.offset) };
    const lostHolder =
      !edited.topology.root && carriesTopology(converted.source.text) && !carriesTopology(edited.source.text);
    return lostHolder ? withTopologyDataOf(converted.topology, traced) : traced;
  },
};
