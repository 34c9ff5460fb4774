export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json;
}

/** A JSON Schema as the user wrote it, so possibly not a valid one: narrow it before use. */
export type JsonSchema = Json;

export function isJsonArray(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

export function isJsonObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An own member of `value`. Names such as `constructor` are ordinary keys in users' files. */
export function member(value: Json | undefined, key: string): Json | undefined {
  return isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export const asObject = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

export const asArray = (value: Json | undefined): readonly Json[] => (isJsonArray(value) ? value : []);

/** A member of an object or an item of an array. `digits` is a number's text, where printing it might give another. */
export type Member = readonly [key: string, value: Json, digits?: string];

type Container = JsonObject | readonly Json[];

/** What JavaScript forgets of JSON: it rounds long numbers, drops the `.0` of `10.0`, and puts keys like "404" first. */
interface AsWritten {
  readonly order?: readonly string[];
  readonly digits: ReadonlyMap<string, string | undefined>;
}

/** A symbol, so that a spread copies it, while `Object.keys`, validators and workers see plain JSON. */
const AS_WRITTEN = Symbol('as written');

const asWritten = (container: object): AsWritten | undefined => (container as { [AS_WRITTEN]?: AsWritten })[AS_WRITTEN];

export const isMoreThanPlainJson = (container: object): boolean => AS_WRITTEN in container;

/** The text of the number under `key`, if that was kept and the number has not changed since. */
export function digitsAt(container: Container, key: string): string | undefined {
  const digits = asWritten(container)?.digits.get(key);
  return digits !== undefined && Number(digits) === (container as JsonObject)[key] ? digits : undefined;
}

/** `Object.entries`, in the order and with the numbers as they were written. */
export function membersOf(container: Container): Member[] {
  const written = asWritten(container);
  if (!written && isJsonArray(container)) return container.map((item, index) => [String(index), item]);
  const entries: [string, Json][] = Object.entries(container);
  if (!written) return entries;
  const ranks = new Map(written.order?.map((key, index) => [key, index]));
  return entries
    .toSorted(([a], [b]) => (ranks.get(a) ?? ranks.size) - (ranks.get(b) ?? ranks.size))
    .map(([key, value]) => [key, value, digitsAt(container, key)]);
}

function remembering<T extends Container>(container: T, members: readonly Member[], order?: readonly string[]): T {
  if (!order && members.every((one) => one[2] === undefined)) return container;
  const digits = new Map(members.map(([key, , text]) => [key, text]));
  return Object.assign(container, { [AS_WRITTEN]: { order, digits } });
}

/** `Object.fromEntries`, which keeps the order and the numbers as they are given. */
export function objectFrom(members: readonly Member[]): JsonObject {
  const object: JsonObject = Object.fromEntries(members);
  if (!members.some(([key]) => /^\d+$/.test(key))) return remembering(object, members);
  const order = [...new Set(members.map(([key]) => key))];
  const isKept = Object.keys(object).every((key, index) => key === order[index]);
  return remembering(object, members, isKept ? undefined : order);
}

/** The values of the members as an array. Their keys do not count. */
export function arrayFrom(members: readonly Member[]): readonly Json[] {
  const items = members.map(([, value]) => value);
  if (members.every((one) => one[2] === undefined)) return items;
  return remembering(
    items,
    members.map(([, value, digits], index) => [String(index), value, digits]),
  );
}

/** Maps the items of an array, each with its digits. A long array costs far less this way than as `membersOf`. */
export function mapItems<T>(items: readonly Json[], change: (item: Json, digits?: string) => T): T[] {
  const isPlain = !isMoreThanPlainJson(items);
  return items.map((item, index) => change(item, isPlain ? undefined : digitsAt(items, String(index))));
}

export function without(object: JsonObject, ...keys: readonly string[]): JsonObject {
  return objectFrom(membersOf(object).filter(([key]) => !keys.includes(key)));
}

/** `{ ...a, ...b }`, which keeps what each was written with. */
export const merged = (...objects: readonly JsonObject[]): JsonObject => objectFrom(objects.flatMap(membersOf));
