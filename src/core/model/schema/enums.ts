import { memoizeWeak } from '../../base/memoize';
import type { Json } from '../json';

/** The values of an enum and their types. Thousands of conditions may test one enum, so each is gone through once. */
export const enumIndex = memoizeWeak((values: readonly Json[]) => ({
  values: new Set(values) as ReadonlySet<Json>,
  types: [...new Set<string>(values.map((value) => typeof value))] as readonly string[],
}));
