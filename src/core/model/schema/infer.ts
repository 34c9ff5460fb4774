import { objectSchema } from '../fields';
import { isJsonArray, isJsonObject, membersOf, type Json, type JsonObject, type Member } from '../json';
import { groupBy } from '../lookup';

/** `10.0` is written as a number that may have a fraction, though this one has none. */
function typeOf([, value, digits = '']: Member): string {
  if (value === null) return 'null';
  if (typeof value === 'number') return Number.isInteger(value) && !digits.includes('.') ? 'integer' : 'number';
  return isJsonArray(value) ? 'array' : typeof value;
}

/** A schema that all the values fit. A field is required if each object has it; null alone says nothing of a type. */
function schemaFor(samples: readonly Member[]): JsonObject {
  const values = samples.map(([, value]) => value);
  const types = new Set(samples.map(typeOf));
  if (types.has('number')) types.delete('integer');
  const [only] = types;
  if (only === undefined || (types.size === 1 && only === 'null')) return {};
  const objects = values.filter(isJsonObject);
  const members = groupBy(objects.flatMap(membersOf), ([name]) => name);
  const fields = [...members].map(([name, found]) => ({
    name,
    schema: schemaFor(found),
    required: found.length === objects.length,
  }));
  const items = values.filter(isJsonArray).flatMap(membersOf);
  return {
    ...(fields.length > 0 && objectSchema(fields)),
    type: types.size === 1 ? only : [...types],
    ...(items.length > 0 && { items: schemaFor(items) }),
  };
}

/** `text` is the sample as it was written, which matters if it is just a number. */
export const inferSchema = (sample: Json, text?: string): JsonObject => schemaFor([['', sample, text]]);
