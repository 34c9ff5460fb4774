import { memoizeWeak } from '../../base/memoize';
import { HANDED_VALUE, parseCondition, type Condition } from '../condition';
import { textAt } from '../entries';
import { referredName } from '../fields';
import { groupBy, nodeNamed, schemaNamed } from '../lookup';
import type { Edge, ElementKey, Topology, TopologyNode } from '../model';
import { hasField } from './edit';
import { namesUsedBy } from './references';
import {
  allTargets,
  describeTarget,
  partAt,
  sameTarget,
  schemaIn,
  type SchemaAddress,
  type SchemaTarget,
} from './targets';
import { stepsToWrapped } from './nullable';

/** Something that depends on a schema. */
export interface Use {
  readonly key: ElementKey;
  readonly label: string;
}

/** The `when` of an edge, or the `skip` of a node. */
export interface ConditionUse extends Use {
  readonly condition: Condition;
  /** Where each name of the condition's path is declared, as far as they are. */
  readonly fields: readonly SchemaAddress[];
  /** The schema of the tested value, with references followed. */
  readonly tested?: SchemaAddress;
}

/** Follows references from `address`, also those of a nullable type. Undefined if one leads nowhere. */
export function resolveAddress(topology: Topology, address: SchemaAddress): SchemaAddress | undefined {
  const seen = new Set<string>();
  for (let current = address; ;) {
    current = { ...current, path: [...current.path, ...stepsToWrapped(partAt(topology, current))] };
    const name = referredName(partAt(topology, current));
    if (name === undefined) return current;
    if (seen.has(name)) return undefined;
    seen.add(name);
    const local: SchemaAddress = { ...current, path: ['$defs', name] };
    const named = schemaNamed(topology, name);
    if (partAt(topology, local) !== undefined) current = local;
    else if (named) current = { key: named.key, path: [] };
    else return undefined;
  }
}

/** The schemas that may declare a field of the node's output; the first that does has the last word. */
export function outputTargets(topology: Topology, { key, outputRef }: TopologyNode): SchemaTarget[] {
  const named = outputRef === undefined ? undefined : schemaNamed(topology, outputRef);
  return [{ key, slot: 'outputs' }, { key, slot: 'outputSchema' }, ...(named ? [{ key: named.key }] : [])];
}

/** The compiler wants a tested field in both `outputs` and `output-schema`. This is the other one, if it is there. */
export function twinOf(topology: Topology, address: SchemaAddress): SchemaAddress | undefined {
  if ((address.slot !== 'outputs' && address.slot !== 'outputSchema') || address.path.length === 0) return undefined;
  const twin: SchemaAddress = { ...address, slot: address.slot === 'outputs' ? 'outputSchema' : 'outputs' };
  return partAt(topology, twin) === undefined ? undefined : twin;
}

function subjectTargets(topology: Topology, { node: subject }: Condition, edge?: Edge): SchemaTarget[] {
  const isHanded = edge?.chosen && subject === HANDED_VALUE;
  const node = nodeNamed(topology, isHanded ? edge.to : subject);
  if (!node) return [];
  return isHanded ? [{ key: node.key, slot: 'inputSchema' }] : outputTargets(topology, node);
}

export function traceCondition(
  topology: Topology,
  condition: Condition,
  edge?: Edge,
): Pick<ConditionUse, 'fields' | 'tested'> {
  const fields: SchemaAddress[] = [];
  let owners = subjectTargets(topology, condition, edge).map((target) =>
    resolveAddress(topology, { ...target, path: [] }),
  );
  for (const name of condition.path) {
    const owner = owners.find((candidate) => candidate && hasField(partAt(topology, candidate), name));
    if (!owner) return { fields };
    const field = { ...owner, path: [...owner.path, 'properties', name] };
    fields.push(field);
    owners = [resolveAddress(topology, field)];
  }
  return { fields, tested: owners[0] };
}

export const allConditions = memoizeWeak((topology: Topology): readonly ConditionUse[] => {
  const use = (key: ElementKey, owner: string, text = '', edge?: Edge): ConditionUse[] => {
    const condition = parseCondition(text);
    return condition
      ? [{ key, label: `${owner} when ${text}`, condition, ...traceCondition(topology, condition, edge) }]
      : [];
  };
  return [
    ...topology.edges
      .filter(({ when }) => when)
      .flatMap((edge) => use(edge.key, `${edge.from} → ${edge.to}`, edge.when, edge)),
    ...topology.nodes.flatMap((node) => use(node.key, `skip ${node.name}`, textAt(node.entries, 'skip'))),
  ];
});

const isWithin = (inner: SchemaAddress, outer: SchemaAddress): boolean =>
  sameTarget(inner, outer) && outer.path.every((step, index) => inner.path[index] === step);

export const sameAddress = (a: SchemaAddress, b: SchemaAddress): boolean =>
  a.path.length === b.path.length && isWithin(a, b);

/** The conditions that test the schema at `address` or a field inside it. */
export function conditionsOn(topology: Topology, address: SchemaAddress): ConditionUse[] {
  return allConditions(topology).filter(({ fields }) => fields.some((field) => isWithin(field, address)));
}

const usersByName = memoizeWeak((topology: Topology) => {
  const givers = topology.nodes.flatMap(({ key, name, outputRef }) =>
    outputRef === undefined ? [] : [{ name: outputRef, use: { key, label: `output of ${name}` } }],
  );
  const referrers = allTargets(topology).flatMap((target) =>
    [...namesUsedBy(schemaIn(topology, target))].map((name) => ({
      name,
      use: { key: target.key, label: describeTarget(topology, target) },
    })),
  );
  return groupBy([...givers, ...referrers], ({ name }) => name);
});

/** The nodes and the other schemas that name a named schema. */
export const usersOfSchema = (topology: Topology, name: string): Use[] =>
  usersByName(topology)
    .get(name)
    ?.map(({ use }) => use) ?? [];
