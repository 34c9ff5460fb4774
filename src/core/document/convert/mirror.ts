import type { ReaderFinding } from '../../model/finding';
import { refuse, type Command } from '../../model/command';
import { languageOf, otherLanguage } from '../languages';
import { blankSource, read } from '../read';
import { withRecordsRenamed } from '../../languages/at/carried/rewrite';
import { isAtReading } from '../../languages/at/read';
import { planSteps } from '../../languages/barnum/generated/plan';
import { startingNodes } from '../../meaning/start';
import { carriesTopology, unreadParts } from '../../languages/barnum/text';
import type { Reading } from '../../model/reading';
import { lineColumnFinder } from '../../base/text/lines';
import { entryAt, textAt, withValue } from '../../model/entries';
import { nodeNamed } from '../../model/lookup';
import type { FormatId, Topology } from '../../model/model';
import { convert, whyNotConvertible } from '.';
import { mergeTopologies } from './merge-topologies';
import { pairNamed, renamesIn } from '../../model/pairing';

export { mirrorKeys } from '../../model/pairing';

export const otherFormat = (format: FormatId): FormatId => otherLanguage(languageOf(format)).id;

/** The document in the other format. Past a limit it is blank, with a `limit` finding. `earlier` is as for `read`. */
export function mirrorOf(reading: Reading, earlier?: Reading): Reading {
  const format = otherFormat(reading.source.format);
  const message = whyNotConvertible(reading, format);
  if (message === undefined) return read(convert(reading, format).source, earlier);
  const limit: ReaderFinding = { rule: 'limit', code: null, severity: 'error', message, span: { from: 0, to: 0 } };
  return { ...read(blankSource(format)), findings: [limit], unreadable: true };
}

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

/** What the edited mirror says, with carried data that the edit only cut loose put back. */
function intended(mirror: Reading, edited: Reading): Topology {
  if (isAtReading(mirror) && isAtReading(edited)) {
    const renames = renamesIn(pairNamed(mirror.plain.nodes, edited.plain.nodes));
    return renames.size === 0
      ? edited.topology
      : read({ ...edited.source, text: withRecordsRenamed(edited, renames) }).topology;
  }
  const lostHolder =
    !edited.topology.root && carriesTopology(mirror.source.text) && !carriesTopology(edited.source.text);
  return lostHolder ? withTopologyDataOf(mirror.topology, edited.topology) : edited.topology;
}

const STOPPING_RULES = new Set(['syntax', 'limit', 'shape', 'missing-root']);

/** What makes the edited text a draft. A fault of shape that the mirror was generated with does not. */
function faultIn(mirror: Reading, edited: Reading): ReaderFinding | undefined {
  const inherited = new Set(mirror.findings.filter(({ rule }) => rule === 'shape').map(({ message }) => message));
  return edited.findings.find(
    ({ rule, message }) => STOPPING_RULES.has(rule) && (edited.unreadable || !inherited.has(message)),
  );
}

/** Comments have no counterpart in the source. */
export function hasComments(mirror: Reading): boolean {
  return (isAtReading(mirror) ? mirror.binding.tree.comments : unreadParts(mirror.source.text).comments).length > 0;
}

/** Makes to the source what was changed in its mirror. Apply it to the reading that `mirror` was generated from. */
export function mirrorEdit(mirror: Reading, edited: Reading): Command {
  return (own) => {
    const fault = faultIn(mirror, edited);
    if (fault) return refuse(`Line ${lineColumnFinder(edited.source.text)(fault.span.from).line}: ${fault.message}`);
    return { topology: mergeTopologies(own, mirror.topology, intended(mirror, edited)) };
  };
}
