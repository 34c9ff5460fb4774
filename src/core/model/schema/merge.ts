import { changedSide, mapVersions, mergeByKey, type Merged, type ThreeVersions } from '../../base/three-way';
import {
  arrayFrom,
  isJsonArray,
  isJsonObject,
  membersOf,
  objectFrom,
  type Json,
  type JsonSchema,
  type Member,
} from '../json';
import { stringifyJson } from '../json-numbers';
import { printPath } from './json-path';

const textOf = (one: Member | undefined): string | undefined => one && (one[2] ?? stringifyJson(one[1]));

/** A list of names or values, such as `required` or `enum`, whose items are told apart by what they are. */
const isSet = (value: Json | undefined): boolean =>
  isJsonArray(value) && value.every((item) => typeof item !== 'object' || item === null);

function partsOf(one: Member | undefined): Map<string, Member> {
  const value = one?.[1];
  if (isJsonObject(value)) return new Map(membersOf(value).map((part) => [part[0], part]));
  return new Map(isJsonArray(value) ? membersOf(value).map((item) => [textOf(item) ?? '', item]) : []);
}

/** Merges two edits of a schema keyword by keyword and field by field. */
export function mergeSchemas(schemas: ThreeVersions<JsonSchema>): Merged<JsonSchema> {
  const clashes: string[] = [];
  function merge(versions: ThreeVersions<Member | undefined>, path: readonly string[]): Member | undefined {
    const side = changedSide(mapVersions(versions, textOf));
    if (side) return versions[side];
    const key = path.at(-1) ?? '';
    // `required` goes with its last name, so a missing one is an empty one.
    const isRequired = key === 'required' && Object.values(versions).every((one?: Member) => !one || isSet(one[1]));
    const values = [versions.mine?.[1], versions.theirs?.[1]];
    const parts = (): Member[] =>
      mergeByKey(mapVersions(versions, partsOf), (part, name) => merge(part, [...path, name]));
    if (values.every(isJsonObject)) return [key, objectFrom(parts())];
    if (isRequired || values.every(isSet)) return [key, arrayFrom(parts())];
    clashes.push(printPath(path.filter((step) => step !== 'properties')) || 'the whole schema');
    return versions.mine;
  }
  const whole = merge(
    mapVersions(schemas, (schema): Member => ['', schema]),
    [],
  );
  return { value: whole ? whole[1] : schemas.mine, clashes };
}
