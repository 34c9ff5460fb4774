import type { ReaderFinding, ReaderRuleId } from '../../model/finding';
import { isRefusal, refuse, type Command, type Refusal } from '../../model/command';
import { languageOf, otherLanguage } from '../languages';
import { blankSource, read } from '../read';
import type { GeneratedPart } from '../../model/exchange';
import type { Reading } from '../../model/reading';
import { memoizeWeak } from '../../base/memoize';
import { slice } from '../../base/text/edit';
import { lineColumnFinder } from '../../base/text/lines';
import { edgesFrom, nodeNamed } from '../../model/lookup';
import type { FormatId, Topology } from '../../model/model';
import type { ThreeVersions } from '../../base/three-way';
import { renameNode } from '../../commands/nodes';
import { noteCommentsIn } from '../../model/notes/read';
import { clashesBetween } from './mirror-clashes';
import { convert, whyNotConvertible } from '.';
import { mergeTopologies } from './merge-topologies';
import { byName, pairNodes, renamesIn } from '../../model/pairing';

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

const STOPPING_RULES = new Set<ReaderRuleId>(['syntax', 'limit', 'shape', 'missing-root']);

/** What makes the edited text a draft. A fault of shape that the mirror was generated with does not. */
function faultIn(mirror: Reading, edited: Reading): ReaderFinding | undefined {
  const inherited = new Set(mirror.findings.filter(({ rule }) => rule === 'shape').map(({ message }) => message));
  return edited.findings.find(
    ({ rule, message }) => STOPPING_RULES.has(rule) && (edited.unreadable || !inherited.has(message)),
  );
}

/** The text of a mirror that stands for no text of the source, and what each part comes from. */
export const generatedIn = (mirror: Reading): GeneratedPart[] => mirror.topology.language.exchange.generatedIn(mirror);

const commentsIn = memoizeWeak((reading: Reading): readonly string[] =>
  reading.topology.language.exchange.commentsIn(reading).map((span) => slice(reading.source.text, span)),
);

function isReordered(before: readonly string[], after: readonly string[]): boolean {
  const [old, now] = [new Set(before), new Set(after)];
  const kept = [...old].filter((name) => now.has(name));
  return [...now].filter((name) => old.has(name)).some((name, index) => name !== kept[index]);
}

/** What was typed in the mirror that has no counterpart in the source, a sentence for each kind. */
export function unkeptEdits(mirror: Reading, edited: Reading): string[] {
  if (edited.unreadable) return [];
  const notes = noteCommentsIn(edited).map((span) => slice(edited.source.text, span));
  const known = new Set([...commentsIn(mirror), ...notes]);
  const [before, after] = [mirror.topology, edited.topology];
  const targets = (topology: Topology, name: string): string[] => edgesFrom(topology, name).map(({ to }) => to);
  const hasNewOrder =
    isReordered(before.nodes.map(byName), after.nodes.map(byName)) ||
    after.nodes.some(({ name }) => isReordered(targets(before, name), targets(after, name)));
  return [
    ...(commentsIn(edited).some((comment) => !known.has(comment))
      ? ['Comments typed here are not kept, unless they are notes. Write them in the source.']
      : []),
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
  const nameless = nodeNamed(mirror.topology, '') ? undefined : nodeNamed(edited.topology, '');
  if (nameless) return refuseAt(edited.locate({ key: nameless.key }).from, 'A name cannot be empty.');
  const { exchange } = mirror.topology.language;
  const mine = exchange.intendedBy(edited, mirror, own);
  if ('message' in mine) return refuseAt(mine.offset, mine.message);
  if (newer === mirror) return { base: mirror.topology, mine, theirs: mirror.topology };
  // This mirror is one that was typed in, so it has edits to retrace as well.
  const base = exchange.intendedBy(mirror, mirror, own);
  if ('message' in base) return refuseAt(base.offset, base.message);
  const renames = renamesIn(pairNodes(base, newer.topology));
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
