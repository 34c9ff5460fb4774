// Three-way merges of what an element holds. Where the two sides clash, `winner` has its way.
import { mapVersions, mergeByKey, type ThreeVersions } from '../base/three-way';
import { entriesById } from '../model/entries';
import { entriesFingerprint, jsonSchemaFingerprint } from '../model/equal';
import { arrayFrom, asArray, asObject, isJsonArray, isJsonObject, member, membersOf, objectFrom } from '../model/json';
import type { Json, Member } from '../model/json';
import type { Entry, EntryValue } from '../model/model';
import { mergeLines } from './lines';
import { sideThatCounts, type Side } from './sides';

export const mergeWhole = <T>(versions: ThreeVersions<T>, winner: Side): T =>
  versions[sideThatCounts(versions, JSON.stringify) ?? winner];

/** Whether both took the same thing away, and each put something else in its place. */
function isReplacedTwice({ base, mine, theirs }: ThreeVersions<ReadonlyMap<string, unknown>>): boolean {
  const hasOwn = (side: typeof base, ...others: (typeof base)[]): boolean =>
    [...side.keys()].some((key) => others.every((other) => !other.has(key)));
  return hasOwn(base, mine, theirs) && hasOwn(mine, base, theirs) && hasOwn(theirs, base, mine);
}

/** Item by item, as long as the list is a set. One that repeats an item is a sequence, which only its author can change. */
export function mergeList<T>(
  versions: ThreeVersions<readonly T[]>,
  winner: Side,
  print: (item: T) => string,
): readonly T[] {
  const decided = sideThatCounts(versions, (list) => JSON.stringify(list.map(print)));
  if (decided) return versions[decided];
  const sets = mapVersions(versions, (list) => new Map(list.map((item) => [print(item), item])));
  const hasRepeats = (['base', 'mine', 'theirs'] as const).some((one) => sets[one].size < versions[one].length);
  if (hasRepeats || isReplacedTwice(sets)) return versions[winner];
  return mergeByKey(sets, (item) => item[sideThatCounts(item, (one) => one === undefined) ?? winner]);
}

function mergeValue(versions: ThreeVersions<EntryValue | undefined>, winner: Side): EntryValue | undefined {
  const { base, mine, theirs } = versions;
  if (typeof base === 'string' && typeof mine === 'string' && typeof theirs === 'string')
    return mergeLines({ base, mine, theirs }, winner);
  if (typeof base !== 'string' && typeof mine === 'object' && typeof theirs === 'object')
    return mergeList({ base: base ?? [], mine, theirs }, winner, String);
  return mergeWhole(versions, winner);
}

function mergeEntry(versions: ThreeVersions<Entry | undefined>, winner: Side): Entry | undefined {
  const decided = sideThatCounts(versions, (entry) => entry && entriesFingerprint([entry]));
  if (decided) return versions[decided];
  const { base, mine, theirs } = versions;
  // Two new blocks of one name are rivals, and no halves of a whole.
  if (!mine || !theirs || !mine.entries !== !theirs.entries || (!base && mine.name !== undefined))
    return versions[winner];
  const values = mapVersions(versions, (entry) => entry?.value);
  const inner = mapVersions(versions, (entry) => entry?.entries ?? []);
  return {
    ...((sideThatCounts(values, JSON.stringify) ?? winner) === 'mine' ? mine : theirs),
    value: mergeValue(values, winner),
    entries: mine.entries && mergeEntries(inner, winner),
  };
}

export const mergeEntries = (versions: ThreeVersions<readonly Entry[]>, winner: Side): Entry[] =>
  mergeByKey(mapVersions(versions, entriesById), (entry) => mergeEntry(entry, winner));

/** With its key, since the order of `properties` counts and that of `required` does not. */
const printMember = (one: Member | undefined): string => jsonSchemaFingerprint(one && objectFrom([one]));

function mergeMember(versions: ThreeVersions<Member | undefined>, winner: Side): Member | undefined {
  const decided = sideThatCounts(versions, printMember);
  if (decided) return versions[decided];
  const values = mapVersions(versions, (one) => one?.[1]);
  const key = versions.mine?.[0] ?? '';
  if (isJsonArray(values.mine) && isJsonArray(values.theirs)) {
    const items = mapVersions(values, (list) => membersOf(asArray(list)));
    return [key, arrayFrom(mergeList(items, winner, ([, value, digits]) => printMember(['', value, digits])))];
  }
  if (!isJsonObject(values.mine) || !isJsonObject(values.theirs)) return versions[winner];
  const members = mapVersions(values, (object) => new Map(membersOf(asObject(object)).map((one) => [one[0], one])));
  // What one side says of a text need not hold for the number that the other side made of it.
  const hasTwoTypes = JSON.stringify(member(values.mine, 'type')) !== JSON.stringify(member(values.theirs, 'type'));
  if (key === 'properties' ? isReplacedTwice(members) : hasTwoTypes) return versions[winner];
  return [key, objectFrom(mergeByKey(members, (inner) => mergeMember(inner, winner)))];
}

export function mergeSchema(versions: ThreeVersions<Json | undefined>, winner: Side): Json | undefined {
  const members = mapVersions(versions, (schema): Member | undefined =>
    schema === undefined ? undefined : ['', schema],
  );
  return mergeMember(members, winner)?.[1];
}
