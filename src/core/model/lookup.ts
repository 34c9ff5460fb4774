import { memoizeWeak } from '../base/memoize';
import type { Edge, ElementKey, NamedSchema, TopologyNode, TopologyContent } from './model';

const NONE: readonly never[] = [];

/** Builds an index the first time that it is asked for a list, and keeps it as long as the list lives. */
function indexed<T, V>(
  build: (items: readonly T[]) => Map<string, V>,
): (items: readonly T[], key: string) => V | undefined {
  const indexOf = memoizeWeak(build);
  return (items, key) => indexOf(items).get(key);
}

function firstBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T> {
  const firsts = new Map<string, T>();
  for (const item of items.toReversed()) firsts.set(keyOf(item), item);
  return firsts;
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

/** The items whose key an earlier item has. */
export function repeats<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return [...items].filter((item) => {
    const isRepeat = seen.has(keyOf(item));
    seen.add(keyOf(item));
    return isRepeat;
  });
}

const nodesByKey = indexed((nodes: readonly TopologyNode[]) => firstBy(nodes, ({ key }) => key));
const nodesByName = indexed((nodes: readonly TopologyNode[]) => firstBy(nodes, ({ name }) => name));
const edgesByKey = indexed((edges: readonly Edge[]) => firstBy(edges, ({ key }) => key));
const edgesBySource = indexed((edges: readonly Edge[]) => groupBy(edges, ({ from }) => from));
const edgesByTarget = indexed((edges: readonly Edge[]) => groupBy(edges, ({ to }) => to));
const schemasByKey = indexed((schemas: readonly NamedSchema[]) => firstBy(schemas, ({ key }) => key));
const schemasByName = indexed((schemas: readonly NamedSchema[]) => firstBy(schemas, ({ name }) => name));

export const nodeAt = ({ nodes }: TopologyContent, key: ElementKey): TopologyNode | undefined => nodesByKey(nodes, key);
export const edgeAt = ({ edges }: TopologyContent, key: ElementKey): Edge | undefined => edgesByKey(edges, key);
export const schemaAt = ({ schemas }: TopologyContent, key: ElementKey): NamedSchema | undefined =>
  schemasByKey(schemas, key);

/** Of two with one name, the first. */
export const nodeNamed = ({ nodes }: TopologyContent, name: string): TopologyNode | undefined =>
  nodesByName(nodes, name);
export const schemaNamed = ({ schemas }: TopologyContent, name: string): NamedSchema | undefined =>
  schemasByName(schemas, name);

export const edgesFrom = ({ edges }: TopologyContent, name: string): readonly Edge[] =>
  edgesBySource(edges, name) ?? NONE;
export const edgesInto = ({ edges }: TopologyContent, name: string): readonly Edge[] =>
  edgesByTarget(edges, name) ?? NONE;

export const isOnFlow = (topology: TopologyContent, { name }: TopologyNode): boolean =>
  edgesFrom(topology, name).length + edgesInto(topology, name).length > 0;

const exitsByTarget = indexed((exits: readonly Edge[]) => groupBy(exits, ({ to }) => to));

export const edgesBetween = (topology: TopologyContent, from: string, to: string): readonly Edge[] =>
  exitsByTarget(edgesFrom(topology, from), to) ?? NONE;

/** The names that can be reached from `starts`, these included, over the edges that `follows` lets through. */
export function reachableFrom(
  topology: TopologyContent,
  starts: Iterable<string>,
  follows: (edge: Edge) => boolean = () => true,
): Set<string> {
  const reached = new Set(starts);
  for (const name of reached) for (const edge of edgesFrom(topology, name)) if (follows(edge)) reached.add(edge.to);
  return reached;
}
