import { diffArrays } from 'diff';
import { mapVersions, type ThreeVersions } from '../base/three-way';
import { sideThatCounts, type Side } from './sides';

/** Texts that differ in more lines count as wholly changed, since the work grows with the square of this. */
const MOST_CHANGED_LINES = 2000;

/** Lines that two texts have in common. */
export interface SharedRun {
  readonly inFirst: number;
  readonly inSecond: number;
  readonly count: number;
}

export function sharedRuns(first: readonly string[], second: readonly string[]): SharedRun[] {
  const runs: SharedRun[] = [];
  let [inFirst, inSecond] = [0, 0];
  const changes = diffArrays([...first], [...second], { maxEditLength: MOST_CHANGED_LINES }) ?? [];
  for (const { added, removed, count } of changes) {
    if (!added && !removed) runs.push({ inFirst, inSecond, count });
    if (!added) inFirst += count;
    if (!removed) inSecond += count;
  }
  return runs;
}

function whereKept(base: readonly string[], side: readonly string[]): Map<number, number> {
  const places = new Map<number, number>();
  for (const { inFirst, inSecond, count } of sharedRuns(base, side))
    for (let line = 0; line < count; line++) places.set(inFirst + line, inSecond + line);
  return places;
}

/** Merges prose as git does: between two lines that nobody touched, only one side may have changed anything. */
export function mergeLines(versions: ThreeVersions<string>, winner: Side): string {
  const decided = sideThatCounts(versions);
  if (decided) return versions[decided];
  const lines = mapVersions(versions, (text) => text.split('\n'));
  const [inMine, inTheirs] = [whereKept(lines.base, lines.mine), whereKept(lines.base, lines.theirs)];
  inMine.set(lines.base.length, lines.mine.length);
  inTheirs.set(lines.base.length, lines.theirs.length);
  const merged: string[][] = [];
  let done = { base: 0, mine: 0, theirs: 0 };
  for (const [base, mine] of inMine) {
    const theirs = inTheirs.get(base);
    if (theirs === undefined) continue;
    const stretch = {
      base: lines.base.slice(done.base, base),
      mine: lines.mine.slice(done.mine, mine),
      theirs: lines.theirs.slice(done.theirs, theirs),
    };
    merged.push(stretch[sideThatCounts(stretch, JSON.stringify) ?? winner], lines.base.slice(base, base + 1));
    done = { base: base + 1, mine: mine + 1, theirs: theirs + 1 };
  }
  return merged.flat().join('\n');
}
