import { printLiteral } from '../model/condition';
import { fieldsOf, referredName, type SchemaField } from '../model/fields';
import {
  arrayFrom,
  digitsAt,
  mapItems,
  isJsonArray,
  isJsonObject,
  member,
  membersOf,
  without,
  type Json,
  type JsonSchema,
} from '../model/json';
import { mapSchemas } from '../model/schema/walk';
import { exactValueOf, stringifyJson } from '../model/json-numbers';

const SETS = ['required', 'enum', 'type', 'anyOf', 'oneOf', 'allOf'];

/** A text for the value of a member, whatever the order of its keys and the spelling of its numbers. */
function sortedJson(value: Json, digits?: string): string {
  if (isJsonArray(value)) return `[${mapItems(value, sortedJson).join()}]`;
  if (!isJsonObject(value)) return exactValueOf(['', value, digits]) ?? JSON.stringify(value);
  const members = membersOf(value).map(
    ([key, inner, written]) => `${JSON.stringify(key)}:${sortedJson(inner, written)}`,
  );
  return `{${members.toSorted().join()}}`;
}

/** Equal for two schemas that differ only in the order of fields, keywords, allowed values or branches. */
export function schemaMeaning(schema: JsonSchema | undefined): string {
  const sorted = mapSchemas(schema ?? null, (inner) => {
    const sets = SETS.flatMap((key) => {
      const items = member(inner, key);
      if (!isJsonArray(items)) return [];
      const texts = mapItems(items, sortedJson);
      const order = [...texts.keys()].toSorted((a, b) => ((texts[a] ?? '') < (texts[b] ?? '') ? -1 : 1));
      return [
        [key, arrayFrom(order.map((index) => ['', items[index] ?? null, digitsAt(items, String(index))]))] as const,
      ];
    });
    return { ...inner, ...Object.fromEntries(sets) };
  });
  return sortedJson(sorted);
}

/** A type in one line: `list of string`, `approve | revise`, `{ id: string, note?: string }`, `number (minimum: 0)`. */
export function printType(schema: JsonSchema): string {
  if (!isJsonObject(schema)) return schema === true ? 'any' : JSON.stringify(schema);
  const { type, items, enum: values } = schema;
  const fields = fieldsOf(schema);
  const withRest = (text: string, ...said: string[]): string => {
    const rest = membersOf(without(schema, ...said)).map(
      ([key, value, digits]) => `${key}: ${digits ?? stringifyJson(value)}`,
    );
    return rest.length === 0 ? text : `${text} (${rest.join(', ')})`;
  };
  const reference = referredName(schema);
  if (reference !== undefined) return withRest(reference, '$ref');
  if (isJsonArray(values)) {
    const words = mapItems(
      values,
      (value, digits) => digits ?? (typeof value === 'object' ? stringifyJson(value) : printLiteral(value)),
    );
    return withRest(words.join(' | '), 'enum', ...(type === 'string' ? ['type'] : []));
  }
  if (type === 'array' && isJsonObject(items)) return withRest(`list of ${printType(items)}`, 'type', 'items');
  if (type === 'object' && fields.length > 0) {
    const members = fields.map((field) => `${field.name}${field.required ? '' : '?'}: ${printType(field.schema)}`);
    return withRest(`{ ${members.join(', ')} }`, 'type', 'properties', 'required');
  }
  return typeof type === 'string' ? withRest(type, 'type') : withRest('any');
}

export const printField = (field: SchemaField | undefined): string | null =>
  field ? `${field.required ? '' : 'optional '}${printType(field.schema)}` : null;

export interface SchemaChange {
  /** Field names, with `[]` for the items of a list. */
  readonly path: readonly string[];
  readonly before?: SchemaField;
  readonly after?: SchemaField;
}

/** What a schema says apart from its fields and items. A name that is required but is no field stays. */
function shellOf(field: SchemaField, nested: readonly string[]): SchemaField {
  const { schema } = field;
  if (!isJsonObject(schema) || nested.length === 0) return field;
  const names = new Set<Json>(fieldsOf(schema).map(({ name }) => name));
  const required = (isJsonArray(schema.required) ? schema.required : []).filter((name) => !names.has(name));
  return { ...field, schema: { ...without(schema, ...nested, 'required'), ...(required.length > 0 && { required }) } };
}

const asField = (schema: JsonSchema | undefined): SchemaField | undefined =>
  schema === undefined ? undefined : { name: '', schema, required: true };

function changesAt(path: readonly string[], before?: SchemaField, after?: SchemaField): SchemaChange[] {
  if (!before || !after) return before || after ? [{ path, before, after }] : [];
  const nested = ['properties', 'items'].filter((key) =>
    [before, after].every(({ schema }) => isJsonObject(member(schema, key))),
  );
  const [old, now] = [shellOf(before, nested), shellOf(after, nested)];
  const isSame = old.required === now.required && schemaMeaning(old.schema) === schemaMeaning(now.schema);
  const parts = ({ schema }: SchemaField): Map<string, SchemaField | undefined> =>
    new Map([
      ...(nested.includes('properties') ? fieldsOf(schema).map((field) => [field.name, field] as const) : []),
      ...(nested.includes('items') ? [['[]', asField(member(schema, 'items'))] as const] : []),
    ]);
  const [olds, news] = [parts(before), parts(after)];
  return [
    ...(isSame ? [] : [{ path, before: old, after: now }]),
    ...[...new Set([...news.keys(), ...olds.keys()])].flatMap((name) =>
      changesAt([...path, name], olds.get(name), news.get(name)),
    ),
  ];
}

/** The fields in which two schemas differ, as deep as both have them. */
export const schemaChanges = (before: JsonSchema | undefined, after: JsonSchema | undefined): SchemaChange[] =>
  changesAt([], asField(before), asField(after));
