import { entriesById } from './entries';
import { fieldsOf } from './fields';
import { isJsonArray, isJsonObject, isMoreThanPlainJson, membersOf, type Json, type JsonSchema } from './json';
import type { Edge, Entry, NamedSchema, TopologyNode, TopologyContent } from './model';
import { exactValueOf, stringifyJson } from './json-numbers';

// A fingerprint is equal for two elements exactly when they mean the same: keys, spelling and order are left out.

const byFirst = ([a]: readonly [string, ...unknown[]], [b]: readonly [string, ...unknown[]]): number =>
  a < b ? -1 : 1;

function entriesMeaning(entries: readonly Entry[]): unknown {
  if (entries.length === 0) return entries;
  return [...entriesById(entries)].toSorted(byFirst).map(([id, entry]) => [id, ...entryMeaning(entry)]);
}

/** The order of `properties` is the user's own and counts; that of other keys and of `required` does not. */
function schemaMeaning(value: Json | undefined, key = ''): unknown {
  if (isJsonArray(value)) {
    return key === 'required'
      ? value.map((item) => JSON.stringify(item)).toSorted()
      : membersOf(value).map((item) => exactValueOf(item) ?? schemaMeaning(item[1]));
  }
  if (!isJsonObject(value)) return value === undefined ? 'absent' : [value];
  if (key === 'properties')
    return { fields: fieldsOf({ properties: value }).map(({ name, schema }) => [name, schemaMeaning(schema)]) };
  return {
    members: membersOf(value)
      .toSorted(byFirst)
      .map((one) => [one[0], exactValueOf(one) ?? schemaMeaning(one[1], one[0])]),
  };
}

export const entriesFingerprint = (entries: readonly Entry[]): string => JSON.stringify(entriesMeaning(entries));
export const jsonSchemaFingerprint = (schema: JsonSchema | undefined): string => JSON.stringify(schemaMeaning(schema));

/**
 * For every field of `T`, what of it counts as meaning. The type demands a line for each field, so a field that is added
 * to the model does not compile until it is listed here.
 */
type Aspects<T> = { readonly [Field in keyof Required<T>]: ((value: T[Field]) => unknown) | typeof NO_MEANING };

const NO_MEANING = null;
const asItIs = (value: unknown): unknown => value;
const ofSchema = (schema: JsonSchema | undefined): unknown => schemaMeaning(schema);

function meaningBy<T>(aspects: Aspects<T>): (element: T) => unknown[] {
  const counted = (Object.keys(aspects) as (keyof T)[]).filter((field) => aspects[field] !== NO_MEANING);
  return (element) => counted.map((field) => aspects[field]?.(element[field]));
}

function fingerprinter<T>(aspects: Aspects<T>): (element: T) => string {
  const meaningOf = meaningBy(aspects);
  return (element) => JSON.stringify(meaningOf(element));
}

/** The key and the name of an entry count through its id. */
const entryMeaning = meaningBy<Entry>({
  key: NO_MEANING,
  name: NO_MEANING,
  value: asItIs,
  entries: (entries) => entries && entriesMeaning(entries),
  quoted: NO_MEANING,
  file: NO_MEANING,
});

export const nodeFingerprint = fingerprinter<TopologyNode>({
  key: NO_MEANING,
  kind: asItIs,
  name: asItIs,
  entries: entriesMeaning,
  outputs: ofSchema,
  outputRef: asItIs,
  outputSchema: ofSchema,
  inputSchema: ofSchema,
  inputLink: asItIs,
  promptLink: asItIs,
  residue: NO_MEANING,
  note: NO_MEANING,
  frame: NO_MEANING,
  file: NO_MEANING,
});

/** Carried data holds hashes of this, so the order of the fields must stay. */
export const edgeFingerprint = fingerprinter<Edge>({
  key: NO_MEANING,
  from: asItIs,
  to: asItIs,
  when: asItIs,
  max: asItIs,
  onError: asItIs,
  chosen: asItIs,
  entries: entriesMeaning,
  note: NO_MEANING,
  file: NO_MEANING,
});

export const schemaFingerprint = fingerprinter<NamedSchema>({
  key: NO_MEANING,
  name: asItIs,
  schema: ofSchema,
  file: NO_MEANING,
});

/** The fields that `firstDifference` compares element by element. */
type ElementList = 'nodes' | 'edges' | 'schemas' | 'sections';

const headerFingerprint = fingerprinter<Omit<TopologyContent, ElementList>>({
  root: asItIs,
  name: asItIs,
  patterns: asItIs,
  notes: NO_MEANING,
  spelling: NO_MEANING,
  residue: NO_MEANING,
});

const keysOf = (data: Record<string, unknown>): string[] => Object.keys(data).filter((key) => data[key] !== undefined);

/** Equal as JSON, the order of keys included. Far cheaper than two fingerprints, and it implies that they match. */
export function isIdentical(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (isMoreThanPlainJson(a) || isMoreThanPlainJson(b)) return stringifyJson(a as Json) === stringifyJson(b as Json);
  if (Array.isArray(a) || Array.isArray(b)) {
    return (
      Array.isArray(a) &&
      Array.isArray(b) &&
      a.length === b.length &&
      a.every((item, index) => isIdentical(item, b[index]))
    );
  }
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  const [keys, others] = [keysOf(left), keysOf(right)];
  return (
    keys.length === others.length &&
    keys.every((key, index) => key === others[index] && isIdentical(left[key], right[key]))
  );
}

/** Both lists without the elements that the other has too, under the same key. After an edit few are left. */
export function withoutShared<T extends { readonly key: string }>(a: readonly T[], b: readonly T[]): [T[], T[]] {
  const rest = new Map(b.map((element) => [element.key, element]));
  if (rest.size < b.length) return [[...a], [...b]];
  const own = a.filter((element) => !(isIdentical(element, rest.get(element.key)) && rest.delete(element.key)));
  return [own, [...rest.values()]];
}

function firstUnmatched<T>(a: readonly T[], b: readonly T[], fingerprint: (item: T) => string): T | undefined {
  const counts = new Map<string, number>();
  const [left, right] = [a.map(fingerprint), b.map(fingerprint)];
  for (const print of left) counts.set(print, (counts.get(print) ?? 0) + 1);
  for (const print of right) counts.set(print, (counts.get(print) ?? 0) - 1);
  const isUnmatched = (print: string): boolean => counts.get(print) !== 0;
  return a[left.findIndex(isUnmatched)] ?? b[right.findIndex(isUnmatched)];
}

/** Names an element in which the two differ, or gives undefined when they are equal. */
export function firstDifference(a: TopologyContent, b: TopologyContent): string | undefined {
  const node = firstUnmatched(...withoutShared(a.nodes, b.nodes), nodeFingerprint);
  if (node) return `${node.kind} ${node.name}`;
  const edge = firstUnmatched(...withoutShared(a.edges, b.edges), edgeFingerprint);
  if (edge) return `edge ${edge.from} -> ${edge.to}`;
  const schema = firstUnmatched(...withoutShared(a.schemas, b.schemas), schemaFingerprint);
  if (schema) return `schema ${schema.name}`;
  const section = firstUnmatched(a.sections, b.sections, (entry) => entriesFingerprint([entry]));
  if (section) return `section ${section.key}`;
  return headerFingerprint(a) === headerFingerprint(b) ? undefined : 'the header';
}
