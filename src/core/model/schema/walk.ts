import {
  isJsonArray,
  isJsonObject,
  membersOf,
  objectFrom,
  type Json,
  type JsonObject,
  type JsonSchema,
  type Member,
} from '../json';
import type { JsonPath } from './json-path';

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
  const entries = membersOf(object).map(([key, value, digits]): Member => [key, change(value, key), digits]);
  return entries.every(([key, value]) => object[key] === value) ? object : objectFrom(entries);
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
