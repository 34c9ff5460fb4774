import { textAt } from '../model/entries';
import { edgesInto, nodeNamed } from '../model/lookup';
import type { Edge, Topology } from '../model/model';
import { isHandOff } from './anchors';
import { flowOf } from './flow';

/** The `join` of a node as written: on the node or, as the manual also has it, on an edge into it. */
export function joinOf(topology: Topology, name: string): string | undefined {
  const own = textAt(nodeNamed(topology, name)?.entries ?? [], 'join');
  if (own !== undefined) return own;
  for (const edge of edgesInto(topology, name)) {
    const join = isHandOff(edge) ? textAt(edge.entries, 'join') : undefined;
    if (join !== undefined) return join;
  }
  return undefined;
}

/** How many arrivals start a node with `join: any` or `join: 2-of-3`. The other joins wait for every branch that can still come. */
export const quorumOf = (join = ''): number | undefined =>
  join === 'any' ? 1 : Number(/^(\d+)-of-\d+$/.exec(join)?.[1]) || undefined;

/** The edges that a node waits for: not those that close a loop or have a bound, and not error edges. */
export const awaitedEdges = (topology: Topology, name: string): readonly Edge[] =>
  flowOf(topology)
    .waysInto(name)
    .filter((edge) => isHandOff(edge) && edge.max === undefined);

/** The nodes whose branches meet at a node. With two or more, the node is a join. */
export const joinedSources = (topology: Topology, name: string): string[] =>
  edgesInto(topology, name).length < 2 ? [] : [...new Set(awaitedEdges(topology, name).map(({ from }) => from))];
