import type { ReaderFinding } from '../../model/finding';
import { isRefusal, refuse, type Command, type Refusal } from '../../model/command';
import { languageOf, otherLanguage } from '../languages';
import { blankSource, read } from '../read';
import { withRecordsRenamed } from '../../languages/at/carried/rewrite';
import { isAtReading } from '../../languages/at/read';
import { planSteps } from '../../languages/barnum/generated/plan';
import { startingNodes } from '../../meaning/start';
import { carriesTopology } from '../../languages/barnum/text';
import type { Reading } from '../../model/reading';
import { lineColumnFinder } from '../../base/text/lines';
import { entryAt, textAt, withValue } from '../../model/entries';
import { edgesFrom, nodeNamed } from '../../model/lookup';
import type { FormatId, Topology } from '../../model/model';
import type { ThreeVersions } from '../../base/three-way';
import { renameNode } from '../../commands/nodes';
import { documentOf, generatedParts, type GeneratedPart } from '../../languages/barnum/mirror/generated-parts';
import { retrace, type UntraceableEdit } from '../../languages/barnum/mirror/retrace';
import { clashesBetween } from './mirror-clashes';
import { convert, whyNotConvertible } from '.';
import { mergeTopologies } from './merge-topologies';
import { byName, pairNamed, renamesIn } from '../../model/pairing';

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
function intended(own: Topology, mirror: Reading, edited: Reading): Topology | UntraceableEdit {
  if (isAtReading(mirror) && isAtReading(edited)) {
    const renames = renamesIn(pairNamed(mirror.plain.nodes, edited.plain.nodes));
    return renames.size === 0
      ? edited.topology
      : read({ ...edited.source, text: withRecordsRenamed(edited, renames) }).topology;
  }
  const document = documentOf(edited);
  const traced = document ? retrace(document, own) : edited.topology;
  if ('message' in traced) return traced;
  const lostHolder =
    !edited.topology.root && carriesTopology(mirror.source.text) && !carriesTopology(edited.source.text);
  return lostHolder ? withTopologyDataOf(mirror.topology, traced) : traced;
}

const STOPPING_RULES = new Set(['syntax', 'limit', 'shape', 'missing-root']);

/** What makes the edited text a draft. A fault of shape that the mirror was generated with does not. */
function faultIn(mirror: Reading, edited: Reading): ReaderFinding | undefined {
  const inherited = new Set(mirror.findings.filter(({ rule }) => rule === 'shape').map(({ message }) => message));
  return edited.findings.find(
    ({ rule, message }) => STOPPING_RULES.has(rule) && (edited.unreadable || !inherited.has(message)),
  );
}

/** The text of a mirror that stands for no text of the source, and what each part comes from. */
export function generatedIn(mirror: Reading): GeneratedPart[] {
  const document = isAtReading(mirror) ? undefined : documentOf(mirror);
  return document ? generatedParts(document) : [];
}

function isReordered(before: readonly string[], after: readonly string[]): boolean {
  const [old, now] = [new Set(before), new Set(after)];
  const kept = [...old].filter((name) => now.has(name));
  return [...now].filter((name) => old.has(name)).some((name, index) => name !== kept[index]);
}

/** What was typed in the mirror that has no counterpart in the source, a sentence for each kind. */
export function unkeptEdits(mirror: Reading, edited: Reading): string[] {
  if (edited.unreadable) return [];
  const comments = isAtReading(edited) ? edited.binding.tree.comments : (documentOf(edited)?.tree.comments ?? []);
  const [before, after] = [mirror.topology, edited.topology];
  const targets = (topology: Topology, name: string): string[] => edgesFrom(topology, name).map(({ to }) => to);
  const hasNewOrder =
    isReordered(before.nodes.map(byName), after.nodes.map(byName)) ||
    after.nodes.some(({ name }) => isReordered(targets(before, name), targets(after, name)));
  return [
    ...(comments.length > 0 ? ['Comments typed here are not kept. Write them in the source.'] : []),
    ...(hasNewOrder ? ['A new order of nodes or edges is not kept. Move them in the source.'] : []),
  ];
}

/** `topology` with the names that the document has given its nodes since. */
function withRenames(topology: Topology, renames: ReadonlyMap<string, string>): Topology {
  return [...renames].reduce((current, [from, to]) => {
    const change = renameNode(nodeNamed(current, from)?.key ?? '', to)(current);
    return isRefusal(change) ? current : change.topology;
  }, topology);
}

/** What the mirror said, what it says as edited, and what the document has become since. */
function versionsOf(
  own: Topology,
  mirror: Reading,
  edited: Reading,
  newer = mirror,
): ThreeVersions<Topology> | Refusal {
  const refuseAt = (offset: number, message: string): Refusal =>
    refuse(`Line ${lineColumnFinder(edited.source.text)(offset).line}: ${message}`);
  const fault = faultIn(mirror, edited);
  if (fault) return refuseAt(fault.span.from, fault.message);
  const mine = intended(own, mirror, edited);
  if ('message' in mine) return refuseAt(mine.offset, mine.message);
  if (newer === mirror) return { base: mirror.topology, mine, theirs: mirror.topology };
  // This mirror is one that was typed in, so it has edits to retrace as well.
  const base = intended(own, mirror, mirror);
  if ('message' in base) return refuseAt(base.offset, base.message);
  const renames = renamesIn(pairNamed(base.nodes, newer.topology.nodes));
  return { base: withRenames(base, renames), mine: withRenames(mine, renames), theirs: newer.topology };
}

/**
 * Makes to the source what was changed in its mirror. If the source has changed since `mirror` stood for it, `newer` is
 * its mirror now. Where both have changed one thing the edit wins, so ask `mirrorClashes` first.
 */
export function mirrorEdit(mirror: Reading, edited: Reading, newer?: Reading): Command {
  return (own) => {
    const versions = versionsOf(own, mirror, edited, newer);
    return 'refusal' in versions ? versions : { topology: mergeTopologies(own, versions.base, versions.mine) };
  };
}

/** The newer changes to the source that `mirrorEdit` would replace. */
export function mirrorClashes(own: Topology, mirror: Reading, edited: Reading, newer: Reading): string[] {
  const versions = versionsOf(own, mirror, edited, newer);
  return 'refusal' in versions ? [] : clashesBetween(versions);
}
