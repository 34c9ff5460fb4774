import { edgesFrom, edgesInto } from '../model/lookup';
import type { Edge, Topology } from '../model/model';
import { memoizeWeak } from '../base/memoize';
import { search } from '../base/graph-search';
import { sourcesOf, startingNodes } from './start';

/** What the edges say about the order in which names run. */
export interface Flow {
  /** Whether some path of edges leads from one name to the other. A name reaches itself. */
  reaches(from: string, to: string): boolean;
  /** The last name that every path to `name` passes through. */
  dominatorOf(name: string): string | undefined;
  /** Whether every path to `name` passes through `by`. */
  dominates(by: string, name: string): boolean;
  /** Equal for the names that can all reach each other. */
  loopOf(name: string): number | undefined;
  /** The edges by which `name` can first be reached: all but those that come back to it. */
  waysInto(name: string): readonly Edge[];
}

/** The starts first, so that a search meets a loop where a run would; then what nothing leads to; then every other source. */
export const searchOrder = memoizeWeak((topology: Topology): readonly string[] => {
  const sources = sourcesOf(topology);
  const isEntered = (name: string): boolean => edgesInto(topology, name).some(({ max }) => max === undefined);
  return [
    ...startingNodes(topology),
    ...sources.filter((name) => edgesInto(topology, name).length === 0),
    ...sources.filter((name) => !isEntered(name)),
    ...sources,
  ];
});

/** Cooper, Harvey and Kennedy's iteration. Names are numbered in reverse post-order, and 0 stands above all starts. */
function immediateDominators(predecessors: readonly (readonly number[])[]): number[] {
  const above = predecessors.map((_, index): number => (index === 0 ? 0 : -1));
  const meet = (a: number, b: number): number => {
    while (a !== b) {
      if (a > b) a = above[a] ?? 0;
      else b = above[b] ?? 0;
    }
    return a;
  };
  for (let changed = true; changed;) {
    changed = false;
    for (let index = 1; index < predecessors.length; index++) {
      // Latest first: the meeting point then climbs the tree only once.
      const known = (predecessors[index] ?? []).filter((other) => above[other] !== -1).toSorted((a, b) => b - a);
      const dominator = known.some((other) => other < index) ? known.reduce(meet) : 0;
      changed ||= dominator !== above[index];
      above[index] = dominator;
    }
  }
  return above;
}

/** Numbers a tree whose parents come before their children, so that each subtree is a range. */
function subtreeRanges(parents: readonly number[]): { first: number; size: number }[] {
  const ranges = parents.map(() => ({ first: 0, size: 1, free: 1 }));
  const pairs = ranges.map((range, index) => [range, ranges[parents[index] ?? 0] ?? range] as const).slice(1);
  for (const [range, parent] of pairs.toReversed()) parent.size += range.size;
  for (const [range, parent] of pairs) {
    range.first = parent.free;
    range.free = range.first + 1;
    parent.free += range.size;
  }
  return ranges;
}

/** Kosaraju's second pass: a rank that never falls along an edge, and is shared exactly by the names on one loop. */
function ranksOf(topology: Topology, order: readonly string[]): Map<string, number> {
  const ranks = new Map<string, number>();
  for (const [rank, start] of order.entries()) {
    if (ranks.has(start)) continue;
    const loop = new Set([start]);
    for (const name of loop) {
      ranks.set(name, rank);
      for (const { from } of edgesInto(topology, name)) if (!ranks.has(from)) loop.add(from);
    }
  }
  return ranks;
}

export const flowOf = memoizeWeak((topology: Topology): Flow => {
  const order = search(searchOrder(topology), (name) => edgesFrom(topology, name)).postOrder.toReversed();
  const numbers = new Map(order.map((name, index) => [name, index + 1]));
  const predecessors = order.map((name) => edgesInto(topology, name).map(({ from }) => numbers.get(from) ?? 0));
  const above = immediateDominators([[], ...predecessors]);
  const ranges = subtreeRanges(above);
  const ranks = ranksOf(topology, order);
  const ways = new Map<string, readonly Edge[]>();

  function dominates(by: string, name: string): boolean {
    const [outer, inner] = [ranges[numbers.get(by) ?? -1], ranges[numbers.get(name) ?? -1]];
    return !!outer && !!inner && inner.first >= outer.first && inner.first < outer.first + outer.size;
  }

  function reaches(from: string, to: string): boolean {
    const goal = ranks.get(to) ?? -1;
    const reached = new Set([from]);
    for (const name of reached) {
      const rank = ranks.get(name) ?? Infinity;
      if (rank === goal || dominates(name, to)) return true;
      if (rank < goal) for (const edge of edgesFrom(topology, name)) reached.add(edge.to);
    }
    return false;
  }

  function waysInto(name: string): readonly Edge[] {
    const found = ways.get(name) ?? edgesInto(topology, name).filter(({ from }) => !dominates(name, from));
    ways.set(name, found);
    return found;
  }

  return {
    reaches,
    dominates,
    waysInto,
    loopOf: (name) => ranks.get(name),
    dominatorOf: (name) => order[(above[numbers.get(name) ?? 0] ?? 0) - 1],
  };
});

const FEW_EDGES = 16;

/** `Flow.reaches`. Most questions are about neighbours, which need no analysis of the whole flow. */
export function leadsTo(topology: Topology, from: string, to: string): boolean {
  if (from === to) return true;
  const incoming = edgesInto(topology, to);
  const isNeighbour = incoming.length <= FEW_EDGES && incoming.some((edge) => edge.from === from);
  return isNeighbour || flowOf(topology).reaches(from, to);
}
