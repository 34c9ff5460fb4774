import { listAt } from '../model/entries';
import { edgesFrom, edgesInto, nodeNamed } from '../model/lookup';
import type { Edge, Topology, TopologyNode } from '../model/model';

export type GateSide = 'after' | 'before';

/** Whether an edge hands on work that went well, as opposed to a failure. */
export const isHandOff = (edge: Edge): boolean => edge.onError === undefined;

/**
 * The gate of that name, if its `after` and `before` place it. A gate that the flow passes through is an ordinary stop
 * instead. An error edge from a gate only says what follows its failure, so it leaves the gate anchored.
 */
export function anchoredGate(topology: Topology, name: string): TopologyNode | undefined {
  const node = nodeNamed(topology, name);
  if (node?.kind !== 'gate') return undefined;
  return edgesInto(topology, name).length === 0 && !edgesFrom(topology, name).some(isHandOff) ? node : undefined;
}

/** Whether an anchor names files and no node, as `before: write "src/**"` does. */
export const isFileAnchor = (anchor: string): boolean => /^write\s/.test(anchor);

/** The names on one side of a gate. */
export const anchorsOf = (gate: TopologyNode, side: GateSide): string[] =>
  [...new Set(listAt(gate.entries, side))].filter((name) => !isFileAnchor(name));
