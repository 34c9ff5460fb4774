import { search, type Cycle } from '../base/graph-search';
import { memoizeWeak } from '../base/memoize';
import { textAt } from '../model/entries';
import { edgesFrom, nodeNamed } from '../model/lookup';
import type { Edge, Topology } from '../model/model';
import { searchOrder } from './flow';
import { endsRun } from './start';

/**
 * The edges that lead back to where a run has already been. Without them the flow has no cycle. Unbounded edges are
 * followed first, so that in a bounded loop it is the edge with the `max` that leads back.
 */
export const backEdges = memoizeWeak((topology: Topology): ReadonlySet<Edge> => {
  const unboundedFirst = (name: string): Edge[] =>
    edgesFrom(topology, name).toSorted((a, b) => Number(a.max !== undefined) - Number(b.max !== undefined));
  return new Set(search(searchOrder(topology), unboundedFirst).cycles.map(({ closedBy }) => closedBy));
});

/** Whether an edge could be taken any number of times. Two sessions may talk back and forth as long as they like. */
export function isUnbounded(topology: Topology, edge: Edge): boolean {
  const isSession = (name: string): boolean => textAt(nodeNamed(topology, name)?.entries ?? [], 'runs') === 'session';
  return edge.max === undefined && !endsRun(edge) && !(isSession(edge.from) && isSession(edge.to));
}

/** The loops that could go on for ever, one for each edge that closes one. */
export const unboundedLoops = memoizeWeak(
  (topology: Topology): readonly Cycle<Edge>[] =>
    search(searchOrder(topology), (name) => edgesFrom(topology, name).filter((edge) => isUnbounded(topology, edge)))
      .cycles,
);
