import {
  arrayFrom,
  asArray,
  asObject,
  member,
  membersOf,
  objectFrom,
  without,
  type Json,
  type JsonObject,
} from '../json';

/** Keys and indexes from the top of a JSON value down to a part of it. */
export type JsonPath = readonly (string | number)[];

/** `items[0].sku`; empty for the top. */
export function printPath(path: JsonPath): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number' || !/^[\p{L}_$][\p{L}\p{N}_$-]*$/u.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}

export function valueAt(root: Json | undefined, path: JsonPath): Json | undefined {
  return path.reduce((value, step) => (typeof step === 'number' ? asArray(value)[step] : member(value, step)), root);
}

/** Sets a member, or with undefined removes it. `digits` is how a number is to be written. */
export function withMember(
  object: Json | undefined,
  key: string,
  value: Json | undefined,
  digits?: string,
): JsonObject {
  const old = asObject(object);
  return value === undefined ? without(old, key) : objectFrom([...membersOf(old), [key, value, digits]]);
}

/** Replaces the part at `path`, making the objects on the way. Undefined removes it. */
export function withValueAt(root: Json | undefined, [step, ...rest]: JsonPath, value: Json | undefined): Json {
  if (step === undefined) return value ?? null;
  const inner = rest.length === 0 ? value : withValueAt(valueAt(root, [step]), rest, value);
  if (typeof step === 'string') return withMember(root, step, inner);
  const items = membersOf(asArray(root));
  return arrayFrom(inner === undefined ? items.toSpliced(step, 1) : items.toSpliced(step, 1, ['', inner]));
}
