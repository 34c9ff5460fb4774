// Each edit changes what it names and leaves every other keyword as it was, in its place.
import { longDigitsIn, parseLiteral } from '../condition';
import {
  arrayFrom,
  asArray,
  asObject,
  isJsonArray,
  member,
  membersOf,
  objectFrom,
  without,
  type Json,
  type JsonObject,
  type JsonSchema,
  type Member,
} from '../json';
import { exactValueOf } from '../json-numbers';
import { withMember, withValueAt } from './json-path';
import { groupBy } from '../lookup';

function withProperties(object: JsonSchema, properties: readonly Member[]): JsonObject {
  return withMember(object, 'properties', objectFrom(properties));
}

const propertiesOf = (object: JsonSchema): Member[] => membersOf(asObject(member(object, 'properties')));

export function withRequired(object: JsonSchema, name: string, required: boolean): JsonObject {
  const listed = asArray(member(object, 'required'));
  if (listed.includes(name) === required) return asObject(object);
  const names = required ? [...listed, name] : listed.filter((other) => other !== name);
  if (listed.length > 0) return withMember(object, 'required', names.length > 0 ? names : undefined);
  const entries = membersOf(without(asObject(object), 'required'));
  const beforeProperties = entries.findIndex(([key]) => key === 'properties');
  return objectFrom(
    entries.toSpliced(beforeProperties < 0 ? entries.length : beforeProperties, 0, ['required', names]),
  );
}

export function withField(object: JsonSchema, name: string, schema: JsonSchema, required: boolean): JsonObject {
  return withRequired(withValueAt(object, ['properties', name], schema), name, required);
}

export function withoutField(object: JsonSchema, name: string): JsonObject {
  return withRequired(withValueAt(object, ['properties', name], undefined), name, false);
}

export function withFieldRenamed(object: JsonSchema, from: string, to: string): JsonObject {
  const properties = propertiesOf(object).map(([name, schema]) => [name === from ? to : name, schema] as const);
  const renamed = withProperties(object, properties);
  if (!isJsonArray(renamed.required)) return renamed;
  return { ...renamed, required: [...new Set(renamed.required.map((name) => (name === from ? to : name)))] };
}

export function withFieldMoved(object: JsonSchema, name: string, index: number): JsonObject {
  const moved = propertiesOf(object).filter(([other]) => other === name);
  const others = propertiesOf(object).filter(([other]) => other !== name);
  return withProperties(object, others.toSpliced(index, 0, ...moved));
}

export const hasField = (object: JsonSchema | undefined, name: string): boolean =>
  member(member(object, 'properties'), name) !== undefined;

/** The values of an enum, and then those of the typed `words` that it lacks. A long number keeps every digit. */
export function withWordsAdded(values: readonly Json[], words: readonly string[]): readonly Json[] {
  const identity = (one: Member): string => exactValueOf(one) ?? JSON.stringify(one[1]);
  const known = new Set(membersOf(values).map(identity));
  const typed = words.map((word): Member => ['', parseLiteral(word), longDigitsIn(word)]);
  const added = [...new Map(typed.map((one) => [identity(one), one]))].filter(([id]) => !known.has(id));
  return arrayFrom([...membersOf(values), ...added.map(([, one]) => one)]);
}

/** A `type` that would shut one of the values out is dropped. */
export function withEnumValues(schema: JsonSchema, values: readonly Json[]): JsonObject {
  const types = [member(schema, 'type')].flat();
  const fits = (value: Json): boolean =>
    types.includes(value === null ? 'null' : typeof value) || (types.includes('integer') && Number.isInteger(value));
  // A value that stays is written as it was.
  const old = groupBy(membersOf(asArray(member(schema, 'enum'))), ([, value]) => value);
  const members = membersOf(values).map((one) => (one[2] === undefined && old.get(one[1])?.shift()) || one);
  const next = withMember(schema, 'enum', arrayFrom(members));
  return values.every(fits) ? next : without(next, 'type');
}
