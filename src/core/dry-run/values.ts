import { OTHER_TEXT, regionsOf } from '../meaning/regions';
import { meetsCondition, type Condition } from '../model/condition';
import type { Json, JsonSchema } from '../model/json';
import { groupBy } from '../model/lookup';
import type { Topology } from '../model/model';
import { fieldAt } from '../model/outputs';
import { valueAt, withValueAt } from '../model/schema/json-path';
import { sampleOf } from '../model/schema/sample';
import { validateValue } from '../model/schema/validator';
import type { Blank } from './runner';

const MOST_VALUES = 256;

export const blankFor = (name: string, schema: JsonSchema | undefined): Blank => ({
  name,
  schema,
  sample: sampleOf(schema).value,
});

function valuesToTry(schema: JsonSchema, conditions: readonly Condition[]): Json[] {
  const guessed =
    regionsOf(schema, conditions) ??
    conditions.flatMap(({ value }) => regionsOf({ type: typeof value }, conditions) ?? []);
  return guessed.map(({ sample }) => (sample === OTHER_TEXT ? 'something else' : sample));
}

/** Values that fit the schema: one for each way in which the conditions can come out. */
export function distinctValues(
  topology: Topology,
  schema: JsonSchema | undefined,
  conditions: readonly Condition[],
): Json[] {
  const sample = sampleOf(schema).value;
  const fits = (value: Json): boolean => validateValue(schema, value).length === 0;
  let values = [sample];
  for (const own of groupBy(conditions, ({ path }) => path.join('.')).values()) {
    const path = own[0]?.path ?? [];
    const tries = [
      valueAt(sample, path),
      ...valuesToTry(fieldAt(topology, schema, path)?.schema ?? true, own),
      undefined,
    ];
    const fitting = tries.filter((field) => fits(withValueAt(sample, path, field)));
    const byResult = groupBy(fitting, (field) => own.map((condition) => meetsCondition(condition, field)).join());
    const fields = [...byResult.values()].map(([first]) => first);
    const combined = fields.flatMap((field) => values.map((value) => withValueAt(value, path, field)));
    values = combined.slice(0, Math.max(MOST_VALUES, fields.length));
  }
  return values.filter(fits);
}
