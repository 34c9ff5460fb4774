import type { Edge, ElementKey, NamedSchema, Topology, TopologyNode } from './model';

const NONE: readonly never[] = [];

/** Builds an index the first time that it is asked for a list, and keeps it as long as the list lives. */
function indexBy<T>(keyOf: (item: T) => string): (items: readonly T[], key: string) => readonly T[] {
  const cache = new WeakMap<readonly T[], Map<string, T[]>>();
  return (items, key) => {
    let index = cache.get(items);
    if (!index) cache.set(items, (index = groupBy(items, keyOf)));
    return index.get(key) ?? NONE;
  };
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

const nodesByKey = indexBy<TopologyNode>((node) => node.key);
const nodesByName = indexBy<TopologyNode>((node) => node.name);
const edgesByKey = indexBy<Edge>((edge) => edge.key);
const edgesBySource = indexBy<Edge>((edge) => edge.from);
const edgesByTarget = indexBy<Edge>((edge) => edge.to);
const schemasByKey = indexBy<NamedSchema>((schema) => schema.key);
const schemasByName = indexBy<NamedSchema>((schema) => schema.name);

export const nodeAt = ({ nodes }: Topology, key: ElementKey): TopologyNode | undefined => nodesByKey(nodes, key)[0];
export const edgeAt = ({ edges }: Topology, key: ElementKey): Edge | undefined => edgesByKey(edges, key)[0];
export const schemaAt = ({ schemas }: Topology, key: ElementKey): NamedSchema | undefined =>
  schemasByKey(schemas, key)[0];

/** Of two with one name, the first. */
export const nodeNamed = ({ nodes }: Topology, name: string): TopologyNode | undefined => nodesByName(nodes, name)[0];
export const schemaNamed = ({ schemas }: Topology, name: string): NamedSchema | undefined =>
  schemasByName(schemas, name)[0];

export const edgesFrom = ({ edges }: Topology, name: string): readonly Edge[] => edgesBySource(edges, name);
export const edgesInto = ({ edges }: Topology, name: string): readonly Edge[] => edgesByTarget(edges, name);

export const isOnFlow = (topology: Topology, { name }: TopologyNode): boolean =>
  edgesFrom(topology, name).length + edgesInto(topology, name).length > 0;

/** The names that can be reached from `starts`, these included, over the edges that `follows` lets through. */
export function reachableFrom(
  topology: Topology,
  starts: Iterable<string>,
  follows: (edge: Edge) => boolean = () => true,
): Set<string> {
  const reached = new Set(starts);
  for (const name of reached) for (const edge of edgesFrom(topology, name)) if (follows(edge)) reached.add(edge.to);
  return reached;
}
