import { isJsonArray, isJsonObject, type Json, type JsonObject, type JsonSchema } from '../topology/json';

/** Keys and indexes from the top of a JSON value down to a part of it. */
export type JsonPath = readonly (string | number)[];

const HOLDS_SCHEMAS = new Set([
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
]);
const HOLDS_NAMED_SCHEMAS = new Set([
  'properties',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  '$defs',
  'definitions',
]);

function mapMembers(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  const entries = Object.entries(object).map(([key, value]): [string, Json] => [key, change(value, key)]);
  return entries.every(([key, value]) => object[key] === value) ? object : Object.fromEntries(entries);
}

/**
 * Rebuilds `schema` and each schema inside it, innermost first. Data (`const`, `default`, a field's name) is never
 * taken for a schema, and what `change` leaves alone keeps its identity.
 */
export function mapSchemas(
  schema: JsonSchema,
  change: (schema: JsonObject, path: JsonPath) => JsonSchema,
  path: JsonPath = [],
): JsonSchema {
  if (!isJsonObject(schema)) return schema;
  const rebuilt = mapMembers(schema, (value, key) => {
    if (HOLDS_NAMED_SCHEMAS.has(key) && isJsonObject(value)) {
      return mapMembers(value, (inner, name) => mapSchemas(inner, change, [...path, key, name]));
    }
    if (!HOLDS_SCHEMAS.has(key)) return value;
    if (!isJsonArray(value)) return mapSchemas(value, change, [...path, key]);
    const items = value.map((inner, index) => mapSchemas(inner, change, [...path, key, index]));
    return items.every((item, index) => item === value[index]) ? value : items;
  });
  return change(rebuilt, path);
}

/** Visits what `mapSchemas` would, in the same order. */
export function eachSchema(
  schema: JsonSchema | undefined,
  visit: (schema: JsonObject, path: JsonPath) => void,
  path: JsonPath = [],
): void {
  if (!isJsonObject(schema)) return;
  for (const key of Object.keys(schema)) {
    const value = schema[key];
    if (typeof value !== 'object') continue;
    if (HOLDS_NAMED_SCHEMAS.has(key) && isJsonObject(value)) {
      for (const name of Object.keys(value)) eachSchema(value[name], visit, [...path, key, name]);
    } else if (HOLDS_SCHEMAS.has(key)) {
      if (isJsonArray(value)) value.forEach((inner, index) => eachSchema(inner, visit, [...path, key, index]));
      else eachSchema(value, visit, [...path, key]);
    }
  }
  visit(schema, path);
}

export function without(object: JsonObject, ...keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** `items[0].sku`; empty for the top. */
export function printPath(path: JsonPath): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number' || !/^[\p{L}_$][\p{L}\p{N}_$-]*$/u.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}
