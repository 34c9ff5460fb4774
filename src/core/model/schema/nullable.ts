// The ways in which Pydantic, Zod and their like write a type that may also be null.
import {
  arrayFrom,
  asArray,
  asObject,
  isJsonArray,
  member,
  membersOf,
  merged,
  without,
  type Json,
  type JsonSchema,
} from '../json';
import { withMember, type JsonPath } from './json-path';

const isNullType = (schema: Json): boolean => member(schema, 'type') === 'null';

/** The steps to the one type in `anyOf: [TYPE, null]`, `oneOf: [TYPE, null]` or `allOf: [TYPE]`. Empty for any other schema. */
export function stepsToWrapped(schema: JsonSchema | undefined): JsonPath {
  const keywords = ['anyOf', 'oneOf', 'allOf', 'type', 'properties', 'enum', '$ref'];
  const [keyword, other] = keywords.filter((key) => member(schema, key) !== undefined);
  if (keyword === undefined || other !== undefined || !keyword.endsWith('Of')) return [];
  const branches = asArray(member(schema, keyword));
  const types = [...branches.keys()].filter((index) => !isNullType(branches[index] ?? null));
  const [only] = types;
  const isWrapper = types.length === 1 && branches.length === (keyword === 'allOf' ? 1 : 2);
  return isWrapper && only !== undefined ? [keyword, only] : [];
}

export function isNullable(schema: JsonSchema): boolean {
  const [keyword] = stepsToWrapped(schema);
  if (keyword !== undefined) return keyword !== 'allOf';
  const [type, values] = [member(schema, 'type'), member(schema, 'enum')];
  const hasNullType = isJsonArray(type) && type.length === 2 && type.includes('null');
  return isJsonArray(values) ? values.includes(null) && (type === undefined || hasNullType) : hasNullType;
}

/** The schema of the values other than null. What stood beside a wrapper, such as a description, stays. */
export function withoutNull(schema: JsonSchema): JsonSchema {
  const [keyword, index] = stepsToWrapped(schema);
  const rest = member(schema, 'default') === null ? without(asObject(schema), 'default') : asObject(schema);
  if (typeof keyword === 'string' && typeof index === 'number') {
    const inner = asArray(member(schema, keyword))[index];
    return isNullable(schema) ? merged(asObject(inner), without(rest, keyword)) : schema;
  }
  const [type, values] = [member(schema, 'type'), member(schema, 'enum')];
  const isPair = isJsonArray(type) && type.length === 2 && type.includes('null');
  if (!isPair && !isNullable(schema)) return schema;
  const typed = isPair
    ? withMember(
        rest,
        'type',
        type.find((name) => name !== 'null'),
      )
    : rest;
  return isJsonArray(values)
    ? withMember(typed, 'enum', arrayFrom(membersOf(values).filter(([, value]) => value !== null)))
    : typed;
}

/** The schema with null among its values. One with no type allows that already. */
export function withNull(schema: JsonSchema): JsonSchema {
  if (isNullable(schema)) return schema;
  const object = asObject(schema);
  const { type, enum: values, $ref, allOf } = object;
  const wrapped = $ref === undefined ? (stepsToWrapped(schema).length > 0 ? asArray(allOf)[0] : undefined) : { $ref };
  if (wrapped !== undefined)
    return merged({ anyOf: [wrapped, { type: 'null' }] }, without(object, $ref === undefined ? 'allOf' : '$ref'));
  const typed = typeof type === 'string' ? withMember(object, 'type', [type, 'null']) : object;
  return isJsonArray(values) ? withMember(typed, 'enum', arrayFrom([...membersOf(values), ['', null]])) : typed;
}
