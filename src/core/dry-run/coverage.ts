import { edgesInto, groupBy } from '../model/lookup';
import type { Edge, ElementKey, Topology } from '../model/model';
import type { Attempt } from './attempt';
import type { Run } from './run';
import { visitsIn } from './scenario';

/** How often each edge was taken. */
export function edgeCounts(attempts: readonly Attempt[]): Map<ElementKey, number> {
  const taken = attempts.flatMap(({ edges }) => edges.filter((edge) => edge.taken));
  return new Map([...groupBy(taken, ({ key }) => key)].map(([key, times]) => [key, times.length]));
}

export function uncoveredEdges({ edges }: Topology, runs: readonly Run[]): Edge[] {
  const counts = edgeCounts(runs.flatMap(({ attempts }) => attempts));
  return edges.filter(({ key }) => !counts.has(key));
}

/** An orchestrator that no edge leads to conducts the run, so it is not missed when it has no turn. */
export function neverRan(topology: Topology, attempts: readonly Attempt[]): string[] {
  const visited = new Set(visitsIn(attempts));
  return topology.nodes
    .filter(({ kind, name }) => !visited.has(name) && (kind !== 'orchestrator' || edgesInto(topology, name).length > 0))
    .map(({ name }) => name);
}

export function describeEdge({ from, to, when, onError }: Edge): string {
  const arrow = onError === undefined ? '->' : `-x${onError && `[${onError}]`}->`;
  return `${from} ${arrow} ${to}${when === undefined ? '' : ` [when ${when}]`}`;
}
