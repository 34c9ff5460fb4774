// What was renamed between two versions, for whatever follows a rename without being part of the topology.
// A name that is gone and one that is new in its place are a rename, whoever made the change: a command, typing or undo.
import type { Literal } from '../../model/condition';
import { isIdentical } from '../../model/equal';
import { asObject, isJsonArray, isJsonObject, member, type Json, type JsonSchema } from '../../model/json';
import { nodeAt, nodeNamed, schemaAt } from '../../model/lookup';
import type { ElementKey, Topology } from '../../model/model';
import { kindOf } from '../../model/schema/kinds';
import { allTargets, below, schemaIn, type SchemaAddress } from '../../model/schema/targets';
import { listedValues, partId, shapeInside, type Shape } from './shapes';

export interface SchemaRename {
  readonly kind: 'field' | 'value';
  /** The schema that had the field or listed the value, in the earlier version. */
  readonly owner: SchemaAddress;
  readonly from: Literal;
  readonly to: Literal;
}

/** The one item that went and the one that came, if there is no other difference. */
function replacement<T>(before: readonly T[], after: readonly T[]): [T, T] | undefined {
  const [old, now] = [new Set(before), new Set(after)];
  const [gone, added] = [before.filter((item) => !now.has(item)), after.filter((item) => !old.has(item))];
  return gone.length === 1 && added.length === 1 && gone[0] !== undefined && added[0] !== undefined
    ? [gone[0], added[0]]
    : undefined;
}

/** The key that an element of `before` has in `after`. A command keeps keys, and reading a renamed element changes its key. */
function keysFollowing(before: Topology, after: Topology): (key: ElementKey) => ElementKey {
  const keysOf = (elements: readonly { key: ElementKey }[]): ElementKey[] => elements.map(({ key }) => key);
  const pairs = (['nodes', 'schemas'] as const).map((sort) => replacement(keysOf(before[sort]), keysOf(after[sort])));
  const replaced = new Map(pairs.filter((pair) => pair !== undefined));
  return (key) => replaced.get(key) ?? key;
}

export function renamedNodes(before: Topology, after: Topology): Map<string, string> {
  const follow = keysFollowing(before, after);
  return new Map(
    before.nodes.flatMap(({ key, kind, name }) => {
      const partner = nodeAt(after, follow(key));
      // Of two nodes with one name, the uses stay with the one that keeps it.
      const isRenamed = partner?.kind === kind && partner.name !== name && !nodeNamed(after, name);
      return isRenamed ? [[name, partner.name] as const] : [];
    }),
  );
}

const DATA_KEYWORDS = new Set(['const', 'default', 'enum', 'examples']);

function* renamesInside(
  owner: SchemaAddress,
  before: JsonSchema,
  after: JsonSchema | undefined,
): Iterable<SchemaRename> {
  if (before === after) return;
  if (isJsonArray(before) && isJsonArray(after))
    for (const [index, inner] of before.entries()) yield* renamesInside(below(owner, index), inner, after[index]);
  if (!isJsonObject(before) || !isJsonObject(after)) return;
  const [from, to] = replacement(listedValues(before), listedValues(after)) ?? [null, null];
  if (typeof from !== 'object' && typeof to !== 'object') yield { kind: 'value', owner, from, to };

  const [old, now] = [asObject(before.properties), asObject(after.properties)];
  const field = replacement(Object.keys(old), Object.keys(now));
  const isRenamed = field && kindOf(old[field[0]]) === kindOf(now[field[1]]);
  if (isRenamed) yield { kind: 'field', owner, from: field[0], to: field[1] };
  for (const [name, inner] of Object.entries(old)) {
    const partner = member(now, isRenamed && name === field[0] ? field[1] : name);
    yield* renamesInside(below(owner, 'properties', name), inner, partner);
  }
  for (const [keyword, inner] of Object.entries(before)) {
    if (keyword !== 'properties' && !DATA_KEYWORDS.has(keyword))
      yield* renamesInside(below(owner, keyword), inner, member(after, keyword));
  }
}

export function renamesInSchemas(before: Topology, after: Topology): SchemaRename[] {
  const follow = keysFollowing(before, after);
  return allTargets(before).flatMap((target) => {
    const key = follow(target.key);
    const [old, now] = [schemaIn(before, target) ?? true, schemaIn(after, { ...target, key })];
    const isKept = (nodeAt(after, key) ?? schemaAt(after, key)) !== undefined;
    return isKept && !isIdentical(old, now) ? [...renamesInside({ ...target, path: [] }, old, now)] : [];
  });
}

/** Gives a function that makes the renames in a value, such as a recorded response, which has a shape of `before`. */
export function valueRenamer(before: Topology, renames: readonly SchemaRename[]): (value: Json, shape: Shape) => Json {
  const idOf = (kind: string, part: string, name: Json): string => `${kind} ${part} ${JSON.stringify(name)}`;
  const known = new Map(renames.map(({ kind, owner, from, to }) => [idOf(kind, partId(before, owner), from), to]));
  /** While any schema of the value still has the old name, the name is not gone. */
  function renamed(kind: SchemaRename['kind'], name: Literal, shape: Shape): Literal {
    const names = shape
      .filter(({ schema }) =>
        kind === 'value' ? listedValues(schema).includes(name) : member(schema.properties, String(name)) !== undefined,
      )
      .map(({ id }) => known.get(idOf(kind, id, name)));
    return names.includes(undefined) ? name : (names[0] ?? name);
  }
  return function rename(value, shape): Json {
    if (value === null || shape.length === 0 || known.size === 0) return value;
    if (typeof value !== 'object') return renamed('value', value, shape);
    if (isJsonArray(value)) return value.map((item, index) => rename(item, shapeInside(before, shape, index)));
    return Object.fromEntries(
      Object.entries(value).map(([name, field]) => {
        const key = String(renamed('field', name, shape));
        return [Object.hasOwn(value, key) ? name : key, rename(field, shapeInside(before, shape, name))];
      }),
    );
  };
}
