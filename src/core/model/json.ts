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

export function without(object: JsonObject, ...keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}
