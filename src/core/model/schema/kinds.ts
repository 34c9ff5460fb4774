import { asObject, isJsonArray, isJsonObject, member, without, type JsonObject, type JsonSchema } from '../json';
import { enumIndex } from './enums';

/** What the form makes of a schema. It can only show a `custom` one: a union, `false`, a list of types. */
export type Kind =
  'string' | 'number' | 'integer' | 'boolean' | 'enum' | 'list' | 'object' | 'reference' | 'any' | 'custom';

const RANGE = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];

/** The keywords that the form edits for each kind, beside `description` and `title`. */
const KEYWORDS: Record<Kind, readonly string[]> = {
  string: ['type', 'pattern', 'format', 'minLength', 'maxLength'],
  number: ['type', ...RANGE],
  integer: ['type', ...RANGE],
  boolean: ['type'],
  enum: ['type', 'enum'],
  list: ['type', 'items', 'minItems', 'maxItems'],
  object: ['type', 'properties', 'required', 'additionalProperties'],
  reference: ['$ref'],
  any: [],
  custom: [],
};
const SHAPING = ['type', 'const', 'enum', 'oneOf', 'anyOf', 'allOf', 'not', 'if'];

export function kindOf(schema: JsonSchema | undefined): Kind {
  if (schema === undefined || schema === true) return 'any';
  if (!isJsonObject(schema)) return 'custom';
  const { type } = schema;
  if (typeof schema.$ref === 'string') return 'reference';
  if (isJsonArray(schema.enum)) return enumIndex(schema.enum).types.includes('object') ? 'custom' : 'enum';
  if (type === 'string' || type === 'number' || type === 'integer' || type === 'boolean') return type;
  if (type === 'array' || (type === undefined && 'items' in schema)) return 'list';
  if (type === 'object' || (type === undefined && 'properties' in schema)) return 'object';
  return SHAPING.some((keyword) => keyword in schema) ? 'custom' : 'any';
}

/** What decides the type of a schema and its values, apart from the schemas inside it. */
export const typeKeywords = (schema: JsonSchema): unknown[] => [
  kindOf(schema),
  member(schema, 'enum'),
  member(schema, '$ref'),
];

/** The keywords of `schema` that the form has no control for. */
export function otherKeywords(schema: JsonSchema): string[] {
  const edited = KEYWORDS[kindOf(schema)];
  const isEdited = (key: string): boolean => {
    const value = member(schema, key);
    if (key === 'description' || key === 'title') return typeof value === 'string';
    if (key === 'additionalProperties' && isJsonObject(value)) return false;
    if (key === 'items' && isJsonArray(value)) return false;
    if (RANGE.includes(key) && typeof value !== 'number') return false;
    return edited.includes(key);
  };
  return Object.keys(asObject(schema)).filter((key) => !isEdited(key));
}

/** `schema` with the type of `blank`. It loses the keywords of its old type that the new one has no use for. */
export function retyped(schema: JsonSchema, blank: JsonObject): JsonObject {
  const [from, to] = [kindOf(schema), kindOf(blank)];
  const old = from === 'custom' ? SHAPING : KEYWORDS[from];
  const dropped = old.filter((key) => !(key in blank) && (key === 'type' || !KEYWORDS[to].includes(key)));
  return { ...without(asObject(schema), ...dropped), ...blank };
}
