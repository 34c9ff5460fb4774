import { isHandOff } from '../../../meaning/anchors';
import { gatesOf } from '../../../meaning/gates';
import { entryAt } from '../../../model/entries';
import { edgesFrom, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { extraStepKey, stepNamer } from './extra-steps';

/** What the step of an anchored gate takes, and where it sends it. */
export interface GatePlacement {
  readonly edges: readonly Edge[];
  /** Absent when the gate checks the end of a branch. */
  readonly forwardsTo?: string;
  /** Set on each step of a gate but its first: the gate's name. */
  readonly copyOf?: string;
}

/** Each list of gate steps is in the order in which they run. */
export interface GateSteps {
  /** Every gate step, the copies included. */
  readonly placements: ReadonlyMap<TopologyNode, GatePlacement>;
  readonly onEdge: ReadonlyMap<Edge, readonly TopologyNode[]>;
  /** By the name of a node that the run starts with. */
  readonly beforeStart: ReadonlyMap<string, readonly TopologyNode[]>;
  /** By the name of a node that hands nothing on. */
  readonly afterEnd: ReadonlyMap<string, readonly TopologyNode[]>;
}

/**
 * Gives each anchored gate a step wherever it acts. A script cannot tell where its task was bound, so a gate that
 * stands before several steps gets a copy for each.
 */
export function placeGates(topology: Topology, sources: readonly TopologyNode[], roots: readonly string[]): GateSteps {
  const gates = gatesOf(topology);
  const freeName = stepNamer(topology);
  const placements = new Map<TopologyNode, GatePlacement & { edges: Edge[] }>();
  const stepsByTarget = new Map<TopologyNode, Map<string | undefined, TopologyNode>>();

  function stepFor(gate: TopologyNode, forwardsTo: string | undefined): TopologyNode {
    const steps = stepsByTarget.get(gate) ?? new Map<string | undefined, TopologyNode>();
    stepsByTarget.set(gate, steps);
    const known = steps.get(forwardsTo);
    if (known) return known;
    const isCopy = steps.size > 0;
    const name = isCopy ? freeName(`${gate.name}.${steps.size + 1}`) : gate.name;
    const step = isCopy ? { ...gate, key: extraStepKey(name), name } : gate;
    steps.set(forwardsTo, step);
    placements.set(step, { edges: [], forwardsTo, copyOf: isCopy ? gate.name : undefined });
    return step;
  }

  function chain(checks: readonly TopologyNode[], target: string | undefined, edge?: Edge): TopologyNode[] {
    const steps: TopologyNode[] = [];
    for (const gate of checks.toReversed()) {
      const step = stepFor(gate, steps.at(-1)?.name ?? target);
      if (edge) placements.get(step)?.edges.push(edge);
      steps.push(step);
    }
    return steps.toReversed();
  }

  const onEdge = new Map<Edge, TopologyNode[]>();
  const beforeStart = new Map<string, TopologyNode[]>();
  const afterEnd = new Map<string, TopologyNode[]>();
  if (!topology.nodes.some(({ kind }) => kind === 'gate')) return { placements, onEdge, beforeStart, afterEnd };
  // An `entrypoint` of the user's own names the first step, so nothing can be put before it.
  for (const name of entryAt(topology.sections, 'entrypoint') ? [] : roots) {
    beforeStart.set(name, chain(gates.beforeStart(name), name));
  }
  for (const { name } of sources.filter((node) => nodeNamed(topology, node.name) === node)) {
    const exits = edgesFrom(topology, name).filter(isHandOff);
    for (const edge of exits) onEdge.set(edge, chain(gates.along(edge), edge.to, edge));
    if (exits.length === 0) afterEnd.set(name, chain(gates.after(name), undefined));
  }
  return { placements, onEdge, beforeStart, afterEnd };
}
