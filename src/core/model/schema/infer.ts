import { objectSchema } from '../fields';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../json';
import { groupBy } from '../lookup';

function typeOf(value: Json): string {
  if (value === null) return 'null';
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'number';
  return isJsonArray(value) ? 'array' : typeof value;
}

/** A schema that all the values fit. A field is required if each object has it; null alone says nothing of a type. */
function schemaFor(values: readonly Json[]): JsonObject {
  const types = new Set(values.map(typeOf));
  if (types.has('number')) types.delete('integer');
  const [only] = types;
  if (only === undefined || (types.size === 1 && only === 'null')) return {};
  const objects = values.filter(isJsonObject);
  const members = groupBy(
    objects.flatMap((object) => Object.entries(object)),
    ([name]) => name,
  );
  const fields = [...members].map(([name, found]) => ({
    name,
    schema: schemaFor(found.map(([, value]) => value)),
    required: found.length === objects.length,
  }));
  const items = values.filter(isJsonArray).flatMap((list) => list);
  return {
    ...(fields.length > 0 && objectSchema(fields)),
    type: types.size === 1 ? only : [...types],
    ...(items.length > 0 && { items: schemaFor(items) }),
  };
}

export const inferSchema = (sample: Json): JsonObject => schemaFor([sample]);
