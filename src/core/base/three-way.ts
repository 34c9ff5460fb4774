/** Two lines of change from one starting point: the user's draft, and what the document has become since. */
export interface ThreeVersions<T> {
  readonly base: T;
  readonly mine: T;
  readonly theirs: T;
}

export interface Merged<T> {
  /** Both changes. Where they clash, it has mine. */
  readonly value: T;
  /** Names each part that the two changed in different ways. */
  readonly clashes: readonly string[];
}

/** `leading` in its order, with each key that only `other` has after the key that it follows there. */
function interleaved(leading: readonly string[], other: readonly string[]): string[] {
  const followers = new Map<string | undefined, string[]>([undefined, ...leading].map((key) => [key, []]));
  let run = followers.get(undefined);
  for (const key of other) {
    if (followers.has(key)) run = followers.get(key);
    else run?.push(key);
  }
  return [...followers].flatMap(([key, after]) => (key === undefined ? after : [key, ...after]));
}

/** Merges part by part, in the order of the side that reordered them. A part for which `merge` gives undefined is gone. */
export function mergeByKey<T, Result = T>(
  { base, mine, theirs }: ThreeVersions<ReadonlyMap<string, T>>,
  merge: (parts: ThreeVersions<T | undefined>, key: string) => Result | undefined,
): Result[] {
  const [myKeys, theirKeys] = [[...mine.keys()], [...theirs.keys()]];
  const kept = [...base.keys()].filter((key) => mine.has(key));
  const hasMyOrderChanged = myKeys.filter((key) => base.has(key)).some((key, index) => key !== kept[index]);
  return (hasMyOrderChanged ? interleaved(myKeys, theirKeys) : interleaved(theirKeys, myKeys)).flatMap((key) => {
    const part = merge({ base: base.get(key), mine: mine.get(key), theirs: theirs.get(key) }, key);
    return part === undefined ? [] : [part];
  });
}

export const mapVersions = <T, U>({ base, mine, theirs }: ThreeVersions<T>, map: (one: T) => U): ThreeVersions<U> => ({
  base: map(base),
  mine: map(mine),
  theirs: map(theirs),
});

/** The side whose version counts, or undefined if both changed it, and differently. */
export function changedSide<T>({ base, mine, theirs }: ThreeVersions<T>): 'mine' | 'theirs' | undefined {
  if (mine === base) return 'theirs';
  return theirs === base || theirs === mine ? 'mine' : undefined;
}
