import { applyCommand } from '../document/apply-command';
import { applyFix } from '../document/apply-fix';
import { isRefusal } from '../model/command';
import { edgeFingerprint, firstDifference } from '../model/equal';
import { isFoundBy, type Finding } from '../model/finding';
import { freshKey } from '../model/keys';
import type { Topology, TopologyNode } from '../model/model';
import { firstNoteDifference, freeNotesOf } from '../model/notes';
import { byName, pairBy } from '../model/pairing';
import { allReaderFindings, hasSyntaxError, type Reading } from '../model/reading';
import { endsOf } from './meaning';

/** Where both sides wrote comments, the text has more than either's note, and all of it is to stay. */
function holds(written: string | undefined, note: string | undefined): boolean {
  const lines = new Set(written?.split('\n'));
  return note?.split('\n').every((line) => lines.has(line)) ?? true;
}

/** `wanted` in the order and with the keys of what the text has, which is how a writer finds their places. */
function inPlaceOf<T extends Pick<TopologyNode, 'key' | 'residue' | 'note'>>(
  present: readonly T[],
  wanted: readonly T[],
  ...identities: readonly ((element: T) => string)[]
): T[] {
  const pairs = pairBy(present, wanted, ...identities);
  const placed = new Set(pairs.values());
  return [
    ...present.flatMap((old) => {
      const next = pairs.get(old);
      if (!next) return [];
      return [{ ...next, key: old.key, residue: old.residue, note: holds(old.note, next.note) ? old.note : next.note }];
    }),
    ...wanted.filter((element) => !placed.has(element)).map((element) => ({ ...element, key: freshKey() })),
  ];
}

/** The reading, with the smallest edits that make it say `meaning`. Undefined if no edit does. */
export function correctedTo(reading: Reading, meaning: Topology): Reading | undefined {
  if (hasSyntaxError(reading)) return undefined;
  const present = reading.topology;
  const freeLines = freeNotesOf(present)
    .map(({ text }) => text)
    .join('\n');
  const missingNotes = freeNotesOf(meaning).filter(({ text }) => !holds(freeLines, text));
  const topology = {
    ...meaning,
    residue: present.residue,
    spelling: present.spelling,
    nodes: inPlaceOf(present.nodes, meaning.nodes, byName),
    edges: inPlaceOf(present.edges, meaning.edges, edgeFingerprint, endsOf),
    schemas: inPlaceOf(present.schemas, meaning.schemas, byName),
    notes: [...freeNotesOf(present), ...missingNotes.map(({ text }) => ({ key: freshKey(), text }))],
  };
  if ((firstDifference(present, topology) ?? firstNoteDifference(present, topology)) === undefined) return reading;
  const result = applyCommand(reading, () => ({ topology }));
  return isRefusal(result) ? undefined : result.reading;
}

export const outdatedPart = (reading: Reading): Finding | undefined =>
  allReaderFindings(reading).find((finding) => isFoundBy(finding, 'generated-out-of-date'));

/** Each side generated its instructions and schemas for its own edges, and the merge has those of both. */
export function regenerated(reading: Reading): Reading {
  const fix = outdatedPart(reading)?.fixes?.[0];
  const result = fix && applyFix(reading, fix);
  return result && !isRefusal(result) ? result.reading : reading;
}
