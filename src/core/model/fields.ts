import { isJsonArray, isJsonObject, member, membersOf, objectFrom, type JsonObject, type JsonSchema } from './json';

export interface SchemaField {
  readonly name: string;
  readonly schema: JsonSchema;
  readonly required: boolean;
}

export const REFERENCE_PREFIX = '#/$defs/';

export function referenceTo(name: string): JsonObject {
  return { $ref: REFERENCE_PREFIX + name };
}

/** The name that `schema` refers to, if it is a reference to a named schema. */
export function referredName(schema: JsonSchema | undefined): string | undefined {
  const reference = member(schema, '$ref');
  return typeof reference === 'string' && reference.startsWith(REFERENCE_PREFIX)
    ? reference.slice(REFERENCE_PREFIX.length)
    : undefined;
}

export function fieldsOf(schema: JsonSchema | undefined): SchemaField[] {
  const properties = member(schema, 'properties');
  const listed = member(schema, 'required');
  const required = new Set(isJsonArray(listed) ? listed : []);
  if (!isJsonObject(properties)) return [];
  return membersOf(properties).map(([name, field]) => ({ name, schema: field, required: required.has(name) }));
}

/** The schema that a DSL block with these fields stands for. */
export function objectSchema(fields: readonly SchemaField[]): JsonObject {
  const unique = fields.length > 1 ? [...new Map(fields.map((field) => [field.name, field])).values()] : fields;
  const required = unique.filter((field) => field.required).map((field) => field.name);
  return {
    type: 'object',
    ...(required.length > 0 && { required }),
    properties: objectFrom(unique.map((field) => [field.name, field.schema])),
  };
}
