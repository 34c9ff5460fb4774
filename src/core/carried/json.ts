import { isJsonArray, isJsonObject, member, membersOf, objectFrom, type Json, type JsonObject } from '../model/json';

/** The version of the carried data that this release writes and understands, in both formats. */
export const CARRIED_VERSION = 1;

type Members = Readonly<Record<string, Json | undefined>>;

/** Leaves out the members that are undefined. */
export function defined(members: Members): JsonObject {
  return objectFrom(membersOf(members as JsonObject).filter((one) => one[1] !== undefined));
}

export function unlessEmpty<T extends JsonObject | readonly Json[]>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

// Carried data can be edited by hand, so a member of the wrong type counts as absent.

export function stringIn(value: Json | undefined, key: string): string | undefined {
  const found = member(value, key);
  return typeof found === 'string' ? found : undefined;
}

export function objectIn(value: Json | undefined, key: string): JsonObject | undefined {
  const found = member(value, key);
  return isJsonObject(found) ? found : undefined;
}

export function itemsIn(value: Json | undefined, key: string): readonly Json[] {
  const found = member(value, key);
  return isJsonArray(found) ? found : [];
}

export const stringsIn = (value: Json | undefined, key: string): string[] =>
  itemsIn(value, key).filter((item) => typeof item === 'string');
