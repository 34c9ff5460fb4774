import { memoizeWeak } from '../base/memoize';
import { mismatches } from '../checks/analysis/mismatches';
import { breakage } from '../model/schema/breakage';
import { namesUsedBy } from '../model/schema/references';
import { allConditions } from '../model/schema/usage';
import { quoted } from '../base/text/wording';
import { member, type JsonSchema } from '../model/json';
import { edgeAt, groupBy, nodeNamed, schemaNamed } from '../model/lookup';
import type { Edge, ElementKey, Topology, TopologyNode } from '../model/model';
import { outputOf } from '../model/outputs';
import type { SchemaChange } from './schemas';

export type Role = 'gives' | 'takes' | 'named';

/** A consumer that worked and no longer does. */
interface Break {
  /** The schemas whose change may be the cause. */
  readonly owners: readonly string[];
  readonly path: readonly string[];
  readonly reason: string;
}

const ownerId = (key: ElementKey, role: Role): string => `${role} ${key}`;

function findOwners(topology: Topology, node: TopologyNode, role: 'gives' | 'takes'): string[] {
  const names = new Set(namesUsedBy(role === 'gives' ? outputOf(topology, node) : node.inputSchema));
  if (role === 'gives' && node.outputRef !== undefined) names.add(node.outputRef);
  const owners = [ownerId(node.key, role)];
  for (const name of names) {
    const named = schemaNamed(topology, name);
    if (named) owners.push(ownerId(named.key, 'named'));
    for (const inner of namesUsedBy(named?.schema)) names.add(inner);
  }
  return owners;
}

const ownersIn = memoizeWeak((topology: Topology) =>
  memoizeWeak((node: TopologyNode) => ({
    gives: findOwners(topology, node, 'gives'),
    takes: findOwners(topology, node, 'takes'),
  })),
);

/** The node's own schema, and each named one that it needs. */
const ownersOf = (topology: Topology, node: TopologyNode | undefined, role: 'gives' | 'takes'): string[] =>
  node ? ownersIn(topology)(node)[role] : [];

function brokenConditions(before: Topology, after: Topology): Break[] {
  const uses = new Map(allConditions(before).map((use) => [use.key, use]));
  const present = new Map(allConditions(after).map((use) => [use.key, use]));
  return breakage(before, after).flatMap(({ key, label }) => {
    const [use, now] = [uses.get(key), present.get(key)];
    if (!use || !now || !label.startsWith(now.label)) return [];
    const edge = edgeAt(before, key);
    const owners = [
      ...ownersOf(before, nodeNamed(before, use.condition.node), 'gives'),
      ...(edge?.chosen ? ownersOf(before, nodeNamed(before, edge.to), 'takes') : []),
    ];
    return [{ owners, path: use.condition.path, reason: `It breaks the condition of ${label}.` }];
  });
}

function misfits(topology: Topology, { from, to }: Edge): Map<string, readonly string[]> {
  const [source, input] = [nodeNamed(topology, from), nodeNamed(topology, to)?.inputSchema];
  const output = source && input !== undefined ? outputOf(topology, source) : undefined;
  const found = output === undefined || input === undefined ? [] : mismatches(topology, output, input);
  return new Map(found.map(({ kind, path }) => [[kind, ...path].join('.'), path]));
}

function brokenHandOffs(before: Topology, after: Topology): Break[] {
  return after.edges.flatMap((edge) => {
    const found = edgeAt(before, edge.key) && edge.onError === undefined ? [...misfits(after, edge)] : [];
    if (found.length === 0) return [];
    const known = misfits(before, edge);
    const owners = [
      ...ownersOf(after, nodeNamed(after, edge.from), 'gives'),
      ...ownersOf(after, nodeNamed(after, edge.to), 'takes'),
    ];
    const reason = `What ${quoted(edge.from)} gives no longer fits what ${quoted(edge.to)} takes.`;
    return found.filter(([id]) => !known.has(id)).map(([, path]) => ({ owners, path, reason }));
  });
}

function isTighter(before: JsonSchema, after: JsonSchema): boolean {
  const bound = (schema: JsonSchema, key: string, unset: number): number => Number(member(schema, key) ?? unset);
  const isNew = (key: string): boolean =>
    member(after, key) !== undefined && member(after, key) !== member(before, key);
  return (
    ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'].some(
      (key) => bound(after, key, -Infinity) > bound(before, key, -Infinity),
    ) ||
    ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'].some(
      (key) => bound(after, key, Infinity) < bound(before, key, Infinity),
    ) ||
    ['pattern', 'format', 'multipleOf'].some(isNew) ||
    (isNew('additionalProperties') && member(after, 'additionalProperties') === false)
  );
}

function refusesMore(topology: Topology, { before, after }: SchemaChange): boolean {
  if (!after) return false;
  if (!before) return after.required;
  return (
    (after.required && !before.required) ||
    isTighter(before.schema, after.schema) ||
    mismatches(topology, before.schema, after.schema).length > 0
  );
}

export type SchemaRisks = (key: ElementKey, role: Role, change: SchemaChange) => string[];

/** Says whom a change of a schema breaks. The elements of `before` have the keys and names of their partners. */
export function schemaRisks(before: Topology, after: Topology): SchemaRisks {
  const breaks = [...brokenConditions(before, after), ...brokenHandOffs(before, after)];
  // Each break is filed under its schemas, and under each field of its path in them.
  const placeId = (owner: string, field?: string): string => JSON.stringify([owner, field]);
  const byPlace = groupBy(
    breaks.flatMap(({ owners, path, reason }) =>
      owners.flatMap((owner) => [undefined, ...path].map((field) => ({ place: placeId(owner, field), reason }))),
    ),
    ({ place }) => place,
  );
  return (key, role, change) => {
    const reasons = byPlace.get(placeId(ownerId(key, role), change.path.at(-1)))?.map(({ reason }) => reason) ?? [];
    return reasons.length === 0 && role === 'takes' && refusesMore(after, change)
      ? ['It now refuses input that it took before.']
      : reasons;
  };
}
