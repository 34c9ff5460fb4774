import type { Condition } from '../../model/condition';
import type { JsonObject } from '../../model/json';
import { groupBy } from '../../model/lookup';

/** No more than the tests show: one value, or one that is ruled out, does not tell what the others are. */
function typeOf(tests: readonly Condition[]): JsonObject {
  const values = [...new Set(tests.map(({ value }) => value))];
  const types = new Set(values.map((value) => typeof value));
  const areAllListed = values.length > 1 && types.has('string') && tests.every(({ operator }) => operator === '==');
  return areAllListed || types.size > 1 ? { enum: values } : { type: typeof values[0] };
}

/** The output that a node must have for these conditions to test it. */
export function outputTestedBy(tests: readonly Condition[], depth = 0): JsonObject {
  const inner = tests.filter(({ path }) => path.length > depth);
  if (inner.length === 0) return typeOf(tests);
  const fields = [...groupBy(inner, ({ path }) => path[depth] ?? '')];
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(([name, own]) => [name, outputTestedBy(own, depth + 1)])),
    required: fields.map(([name]) => name),
  };
}
