// The records of a review, placed on the topology or the comparison that is being looked at.
import { memoizeWeak } from '../base/memoize';
import { hashOf } from '../carried/hash';
import type { Change, Comparison } from '../diff';
import { edgeFingerprint, entriesFingerprint, nodeFingerprint, schemaFingerprint } from '../model/equal';
import { groupBy } from '../model/lookup';
import { DOCUMENT, type ElementKey, type Topology } from '../model/model';
import { anchorTo, elementsNamed, keyIn, likeliest, titleOf, WHOLE_TOPOLOGY } from './anchors';
import { isTick, type Anchor, type ReviewRecord, type Tick, type Verdict } from './records';
import { anchorRenamed } from './renames';
import { threadsIn, verdictsIn, type Thread } from './threads';

export type Side = 'old' | 'now';

export interface PlacedThread extends Thread {
  /** What it is about: `agent writer: tools`. */
  readonly title: string;
  /** Absent if the element is gone. */
  readonly key?: ElementKey;
  /** Absent if it is about no change, or about one that this comparison lacks. */
  readonly change?: Change;
}

export interface PlacedVerdict extends Verdict {
  /** The meaning has changed since it was given. */
  readonly isOutdated: boolean;
}

export interface Discussion {
  readonly threads: readonly PlacedThread[];
  readonly verdicts: readonly PlacedVerdict[];
}

/** The same for two texts that differ only in order, spacing, quotes and comments. */
export const meaningHash = memoizeWeak(({ nodes, edges, schemas, sections }: Topology): string => {
  const elements = [...nodes.map(nodeFingerprint), ...edges.map(edgeFingerprint), ...schemas.map(schemaFingerprint)];
  return hashOf(elements.toSorted().join().replaceAll('\\r\\n', '\\n') + entriesFingerprint(sections));
});

export const valuesHash = ({ before, after }: Change): string =>
  hashOf(JSON.stringify([before, after]).replaceAll('\\r\\n', '\\n'));

/** With the names of the `own` side, whose side file will hold it. */
export function anchorToElement({ alignment }: Comparison, own: Side, key: ElementKey): Anchor | undefined {
  const anchor = anchorTo(alignment.after, key) ?? anchorTo(alignment.before, key);
  if (!anchor || own === 'now') return anchor;
  return anchorRenamed(anchor, new Map([...alignment.renames].map(([old, name]) => [name, old])));
}

const SECTION = 'section ';

export function anchorToChange(comparison: Comparison, own: Side, { key, element, change, field }: Change): Anchor {
  const anchor: Anchor = element.startsWith(SECTION)
    ? { sort: 'section', names: [element.slice(SECTION.length)] }
    : (anchorToElement(comparison, own, key) ?? WHOLE_TOPOLOGY);
  return { ...anchor, change, ...(field !== null && { field }) };
}

function keyInBoth({ alignment: { before, after, renames } }: Comparison, given: Anchor): ElementKey | undefined {
  const anchor = anchorRenamed(given, renames);
  const named = [after, before].flatMap((topology) => elementsNamed(topology, anchor, anchor.names));
  return likeliest(named, anchor) ?? keyIn(after, anchor) ?? keyIn(before, anchor);
}

export const plainTitle = ({ sort, names }: Anchor): string => `${sort} ${names.join(' -> ')}`.trimEnd();
const changesByKey = memoizeWeak(({ changes }: Comparison) => groupBy(changes, ({ key }) => key));

/** The kind of change does not count, since what was added is removed once the sides are swapped. */
function changeAt(comparison: Comparison, anchor: Anchor, key = keyInBoth(comparison, anchor)): Change | undefined {
  if (anchor.change === undefined || key === undefined) return undefined;
  return changesByKey(comparison)
    .get(key)
    ?.find(
      ({ field, element }) => field === (anchor.field ?? null) && (key !== DOCUMENT || element === plainTitle(anchor)),
    );
}

function placed(thread: Thread, key: ElementKey | undefined, topologies: readonly Topology[]): PlacedThread {
  const element = topologies.map((topology) => titleOf(topology, key ?? '')).find(Boolean) ?? plainTitle(thread.on);
  return { ...thread, key, title: thread.on.field === undefined ? element : `${element}: ${thread.on.field}` };
}

const verdictsOn = (records: readonly ReviewRecord[], ...versions: readonly Topology[]): PlacedVerdict[] =>
  verdictsIn(records).map((one) => ({ ...one, isOutdated: !versions.some((other) => meaningHash(other) === one.of) }));

export const discussionOfTopology = (records: readonly ReviewRecord[], topology: Topology): Discussion => ({
  threads: threadsIn(records).map((thread) => placed(thread, keyIn(topology, thread.on), [topology])),
  verdicts: verdictsOn(records, topology),
});

export function discussionOfComparison(records: readonly ReviewRecord[], comparison: Comparison): Discussion {
  const { before, after } = comparison.alignment;
  const threads = threadsIn(records).map((thread) => {
    const key = keyInBoth(comparison, thread.on);
    return { ...placed(thread, key, [after, before]), change: changeAt(comparison, thread.on, key) };
  });
  return { threads, verdicts: verdictsOn(records, comparison.now.reading.topology) };
}

/** A person's ticks, with those made before any name was given. */
export const ticksOf = (records: readonly ReviewRecord[], name: string): Tick[] =>
  records.filter(isTick).filter(({ by }) => by === name || by === '');

export function seenChanges(ticks: readonly Tick[], comparison: Comparison): Set<Change> {
  const seen = new Set<Change>();
  for (const { type, on, of } of ticks) {
    const change = changeAt(comparison, on);
    if (!change || valuesHash(change) !== of) continue;
    if (type === 'seen') seen.add(change);
    else seen.delete(change);
  }
  return seen;
}
