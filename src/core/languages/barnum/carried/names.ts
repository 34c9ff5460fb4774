import type { Json } from '../../../model/json';
import { itemsIn, stringIn, stringsIn } from '../../../carried/json';
import type { Step } from '../config';

/** The step names that the carried data of a step holds, and that its generated text may therefore mention. */
export function namesIn(carried: Json | undefined): string[] {
  const ends = itemsIn(carried, 'edges').flatMap((edge) => [...stringsIn(edge, 'via'), stringIn(edge, 'to')]);
  return [stringIn(carried, 'forwardsTo'), ...ends, ...stringsIn(carried, 'checkedLast')].filter(
    (name) => name !== undefined,
  );
}

/** Old name to new, for each step that was renamed by hand: its carried data still has the name that it was written with. */
export function handRenames(steps: readonly Step[]): Map<string, string> {
  const unchanged = new Set(
    steps.filter(({ name, carried }) => (stringIn(carried, 'name') ?? name) === name).map(({ name }) => name),
  );
  const renames = new Map<string, string>();
  for (const { name, carried } of steps) {
    const old = stringIn(carried, 'name');
    // A copy of a step has its carried name too, and takes nothing over from it.
    if (old !== undefined && !unchanged.has(old) && !renames.has(old)) renames.set(old, name);
  }
  return renames;
}
