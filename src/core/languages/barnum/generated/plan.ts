import { memoizeWeak } from '../../../base/memoize';
import { isHandOff } from '../../../meaning/anchors';
import { startingNodes } from '../../../meaning/start';
import { entryAt, listAt } from '../../../model/entries';
import { member } from '../../../model/json';
import { edgesFrom, groupBy, isOnFlow, nodeNamed } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { outputOf, resolveSchema } from '../../../model/outputs';
import { placeGates, type GatePlacement, type GateSteps } from './gate-steps';
import { gateCommand } from './script';

/** How a topology is laid out as Barnum steps. */
export interface Plan {
  readonly topology: Topology;
  /** The nodes that become steps. A gate that needs several is followed by its copies. */
  readonly steps: readonly TopologyNode[];
  /** The nodes that no step stands for: a gate that never runs, an orchestrator off the flow. */
  readonly absent: readonly TopologyNode[];
  /** The gate steps that an edge passes through, in order. */
  gatesOn(edge: Edge): readonly TopologyNode[];
  /** The gate steps that come before the run starts at a node. */
  gatesBeforeStart(node: TopologyNode): readonly TopologyNode[];
  /** The gate steps that check a node which hands nothing on. */
  gatesAfterEnd(node: TopologyNode): readonly TopologyNode[];
  gatePlacement(step: TopologyNode): GatePlacement | undefined;
  /** The place of a node among the others. */
  rankOf(name: string): number;
  /** The nodes that a run starts with. */
  readonly roots: readonly string[];
  /** For each root, the step that comes first: its own, or that of a gate before it. */
  readonly firstSteps: readonly string[];
}

export const planSteps = memoizeWeak((topology: Topology): Plan => {
  const roots = startingNodes(topology);
  const ranks = new Map(topology.nodes.map(({ name }, index) => [name, index]));
  const standsAlone = (node: TopologyNode): boolean =>
    (node.kind !== 'gate' && node.kind !== 'orchestrator') ||
    isOnFlow(topology, node) ||
    roots.includes(node.name) ||
    (node.inputLink ?? node.promptLink) !== undefined;
  const gates = placeGates(topology, topology.nodes.filter(standsAlone), roots);
  const copies = groupBy(gates.placements.keys(), (step) => gates.placements.get(step)?.copyOf);
  const isStep = (node: TopologyNode): boolean => standsAlone(node) || gates.placements.has(node);
  const gatesOfNode =
    (byName: GateSteps['afterEnd']) =>
    (node: TopologyNode): readonly TopologyNode[] =>
      byName.size > 0 && nodeNamed(topology, node.name) === node ? (byName.get(node.name) ?? []) : [];
  return {
    topology,
    steps: topology.nodes
      .filter(isStep)
      .flatMap((node) => (gates.placements.has(node) ? [node, ...(copies.get(node.name) ?? [])] : node)),
    absent: topology.nodes.filter((node) => !isStep(node)),
    gatesOn: (edge) => gates.onEdge.get(edge) ?? [],
    gatesBeforeStart: gatesOfNode(gates.beforeStart),
    gatesAfterEnd: gatesOfNode(gates.afterEnd),
    gatePlacement: (step) => gates.placements.get(step),
    rankOf: (name) => ranks.get(name) ?? -1,
    roots,
    firstSteps: roots.map((name) => gates.beforeStart.get(name)?.[0]?.name ?? name),
  };
});

/** The edges that leave a node, in the order in which `next` gives them back. Of two nodes with one name, the first has them. */
export function exitsOf(plan: Plan, node: TopologyNode): readonly Edge[] {
  const { topology } = plan;
  const exits = nodeNamed(topology, node.name) === node ? edgesFrom(topology, node.name) : [];
  if (exits.every((edge) => edge.chosen && isHandOff(edge))) return exits;
  const byEntry = groupBy(exits.filter(isHandOff), (edge) => (edge.chosen ? edge : firstHop(plan, edge)));
  return [...[...byEntry.values()].flat(), ...exits.filter((edge) => !isHandOff(edge))];
}

/** The step that an edge's task goes to first. */
export const firstHop = (plan: Plan, edge: Edge): string => plan.gatesOn(edge)[0]?.name ?? edge.to;

const SATISFIED_BY_EMPTY = new Set(['properties', 'additionalProperties', 'title', 'description', '$schema', '$defs']);

function needsFields(topology: Topology, name: string): boolean {
  const schema = resolveSchema(topology, nodeNamed(topology, name)?.inputSchema) ?? true;
  if (schema === true) return false;
  const isMet = (key: string): boolean =>
    SATISFIED_BY_EMPTY.has(key) || (key === 'type' && member(schema, key) === 'object');
  return typeof schema !== 'object' || !Object.keys(schema).every(isMet);
}

/** The shell commands of a node that a generated script can stand for. Undefined where an agent has to decide. */
export function commandsOf(plan: Plan, node: TopologyNode): readonly string[] | undefined {
  const { topology } = plan;
  const exits = exitsOf(plan, node).filter(isHandOff);
  const commands = listAt(node.entries, node.kind === 'gate' ? 'run' : 'commands');
  if ((node.kind !== 'gate' && node.kind !== 'action') || node.promptLink !== undefined) return undefined;
  if (commands.length === 0)
    return node.kind === 'action' && node.entries.length === 0 && !topology.root ? [] : undefined;
  if (exits.some((edge) => edge.chosen || edge.when !== undefined || edge.max !== undefined)) return undefined;
  if (node.kind === 'gate') return commands.map(gateCommand);
  return outputOf(topology, node) !== undefined || exits.some(({ to }) => needsFields(topology, to))
    ? undefined
    : commands;
}

const runsScript = memoizeWeak((plan: Plan) =>
  memoizeWeak((node: TopologyNode) => !entryAt(node.entries, 'script') && Boolean(commandsOf(plan, node)?.length)),
);

/** Whether an edge is taken by the generated script of an action, which hands over `{}`. */
export function handsOverNothing(plan: Plan, edge: Edge): boolean {
  const source = nodeNamed(plan.topology, edge.from);
  return source?.kind === 'action' && runsScript(plan)(source);
}
