import { mapVersions, type ThreeVersions } from '../base/three-way';
import { pairBy } from '../model/pairing';

export type Side = 'mine' | 'theirs';

export const SIDES: readonly Side[] = ['mine', 'theirs'];
export const otherSide = (side: Side): Side => (side === 'mine' ? 'theirs' : 'mine');

/** The side whose version counts, or undefined if both changed it, and differently. A tie goes to mine. */
export function sideThatCounts<T>(
  versions: ThreeVersions<T>,
  print: (one: T) => unknown = (one) => one,
): Side | undefined {
  const { base, mine, theirs } = mapVersions(versions, print);
  if (theirs === base || theirs === mine) return 'mine';
  return mine === base ? 'theirs' : undefined;
}

/** Gives one key to the items that are the same thing in the three lists. Later identities pair what is left. */
export function keyedAlike<T extends object>(
  { base, mine, theirs }: ThreeVersions<readonly T[]>,
  ...identities: readonly ((item: T) => string)[]
): ThreeVersions<Map<string, T>> {
  const inBase = new Map(base.map((item, index) => [item, `base ${index}`]));
  const [myOrigins, theirOrigins] = [pairBy(mine, base, ...identities), pairBy(theirs, base, ...identities)];
  const inMine = new Map(mine.map((item, index) => [item, inBase.get(myOrigins.get(item) ?? item) ?? `mine ${index}`]));
  const twins = pairBy(
    theirs.filter((item) => !theirOrigins.has(item)),
    mine.filter((item) => !myOrigins.has(item)),
    ...identities,
  );
  const theirKey = (item: T, index: number): string =>
    inBase.get(theirOrigins.get(item) ?? item) ?? inMine.get(twins.get(item) ?? item) ?? `theirs ${index}`;
  return {
    base: new Map([...inBase].map(([item, key]) => [key, item])),
    mine: new Map([...inMine].map(([item, key]) => [key, item])),
    theirs: new Map(theirs.map((item, index) => [theirKey(item, index), item])),
  };
}
