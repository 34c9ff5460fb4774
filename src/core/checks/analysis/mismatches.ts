import { fieldsOf } from '../../model/fields';
import { member, type JsonSchema } from '../../model/json';
import type { Topology } from '../../model/model';
import { resolveSchema } from '../../model/outputs';
import { typesOf, valuesOf } from '../../meaning/regions';

/** One way in which what is given can fail what is taken. */
export interface Mismatch {
  /** Field names; `[]` stands for the items of a list. */
  readonly path: readonly string[];
  readonly kind: 'missing' | 'optional' | 'type' | 'wider';
  readonly given?: JsonSchema;
  readonly taken: JsonSchema;
}

function compareScalars(given: JsonSchema, taken: JsonSchema): 'type' | 'wider' | undefined {
  const [gives, takes] = [typesOf(given), typesOf(taken)];
  if (!gives || !takes) return undefined;
  const [values, allowed] = [valuesOf(given), valuesOf(taken)];
  const hasType = (value: unknown): boolean =>
    takes.includes(typeof value) || (takes.includes('integer') && Number.isInteger(value));
  if (values) {
    const allowedSet = allowed && new Set(allowed);
    const fitting = values.filter((value) => allowedSet?.has(value) ?? hasType(value));
    return fitting.length === values.length ? undefined : fitting.length === 0 ? 'type' : 'wider';
  }
  const fits = (type: string): boolean => takes.includes(type) || (type === 'integer' && takes.includes('number'));
  if (gives.every(fits)) return allowed ? 'wider' : undefined;
  return gives.some((type) => fits(type) || (type === 'number' && takes.includes('integer'))) ? 'wider' : 'type';
}

/** How values of `output` can fail `input`. What either side leaves unsaid, such as the fields of `object`, passes. */
export function mismatches(topology: Topology, output: JsonSchema, input: JsonSchema): Mismatch[] {
  const found: Mismatch[] = [];
  const seen = new Map<JsonSchema, Set<JsonSchema>>();
  const pending: [JsonSchema | undefined, JsonSchema | undefined, string[]][] = [[output, input, []]];
  for (const [offered, wanted, path] of pending) {
    const [given, taken] = [resolveSchema(topology, offered, output), resolveSchema(topology, wanted, input)];
    if (given === undefined || taken === undefined || given === taken || seen.get(given)?.has(taken)) continue;
    seen.set(given, (seen.get(given) ?? new Set<JsonSchema>()).add(taken));
    const kind = compareScalars(given, taken);
    if (kind) found.push({ path, kind, given, taken });
    if (kind === 'type') continue;
    pending.push([member(given, 'items'), member(taken, 'items'), [...path, '[]']]);
    if (member(given, 'properties') === undefined) continue;
    const fields = new Map(fieldsOf(given).map((field) => [field.name, field]));
    for (const { name, schema, required } of fieldsOf(taken)) {
      const field = fields.get(name);
      if (field) pending.push([field.schema, schema, [...path, name]]);
      if (required && !field?.required)
        found.push({ path: [...path, name], kind: field ? 'optional' : 'missing', taken: schema });
    }
  }
  return found;
}
