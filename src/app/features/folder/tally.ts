import { linkPath } from '@core/model/reading';
import type { Survey } from '../problems/checks.worker';

export interface Tally {
  readonly errors: number;
  readonly warnings: number;
  /** How many of the folder's documents take this one in. */
  readonly usedBy: number;
  readonly isUnfinished: boolean;
}

/**
 * Counts each fault once, under the document that has it. A fragment that others include has its meaning in those, so
 * it is not judged alone. A fault in a file that is no document counts for each document that links the file.
 */
export function tally(surveys: ReadonlyMap<string, Survey | undefined>): Map<string, Tally> {
  const entries = new Map(
    [...surveys].map(([path, survey]) => [path, { survey, usedBy: 0, faults: new Map<string, boolean>() }]),
  );
  const included = new Set<string>();
  for (const [path, survey] of surveys) {
    for (const link of survey?.links ?? []) {
      const file = linkPath(link, path);
      const entry = file === path ? undefined : entries.get(file);
      if (entry) entry.usedBy++;
      // Of fragments that only include each other, the first stands for the circle.
      if (entry?.survey?.isFragment && !survey?.imports?.includes(link) && !included.has(path)) included.add(file);
    }
  }
  for (const [path, own] of entries) {
    for (const { file, isError, identity } of included.has(path) ? [] : (own.survey?.faults ?? [])) {
      const holder = file === undefined ? own : entries.get(linkPath(file, path));
      (holder ?? own).faults.set(holder ? identity : `${file} ${identity}`, isError);
    }
  }
  return new Map(
    [...entries].map(([path, { survey, usedBy, faults }]) => {
      const errors = [...faults.values()].filter(Boolean).length;
      return [path, { errors, warnings: faults.size - errors, usedBy, isUnfinished: !survey }];
    }),
  );
}
