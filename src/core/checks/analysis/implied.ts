import type { Condition } from '../../model/condition';
import type { JsonObject } from '../../model/json';

/** The widest type that conditions on one undeclared field suggest. An enum would claim more than they say. */
export function impliedSchema(conditions: readonly Condition[]): JsonObject {
  if (conditions.some(({ path }) => path.length > 1)) return { type: 'object' };
  return { type: typeof (conditions[0]?.value ?? '') };
}
