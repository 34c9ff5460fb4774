import { memoizeWeak } from '../../../base/memoize';
import { anchorsOf, isHandOff } from '../../../meaning/anchors';
import { fallbacksOf } from '../../../meaning/failure';
import { gatesOf } from '../../../meaning/gates';
import { firstNodes } from '../../../meaning/start';
import { listAt, textAt } from '../../../model/entries';
import { fieldsOf } from '../../../model/fields';
import { edgesFrom, groupBy, nodeNamed } from '../../../model/lookup';
import type { Topology, TopologyNode } from '../../../model/model';
import { outputOf } from '../../../model/outputs';
import { allConditions } from '../../../model/schema/usage';
import { stepNamer } from '../generated/extra-steps';
import { gateCommand } from '../generated/script';

/** Who does a node's work. */
export interface Job {
  readonly by: 'agent' | 'script' | 'person';
  readonly commands: readonly string[];
  /** The nodes whose output it may have to give: those that it stands in for, then itself. */
  readonly repliesFor: readonly TopologyNode[];
}

/**
 * How a design is laid out as the steps of a folder export. Barnum checks an answer only against the schema of a next
 * step, so a node gives its output as a task for an output step, and its failure as one for a failed step. Neither
 * ever runs: the routing script puts the tasks that are really due in their place.
 */
export interface FolderPlan {
  readonly topology: Topology;
  /** Of two nodes with one name, the first. */
  readonly nodes: readonly TopologyNode[];
  readonly start: readonly string[];
  readonly extras: {
    readonly start: string;
    readonly dispatch: string;
    /** The failed step of the nodes that name no way on from a failure. */
    readonly failed: string;
    readonly skip?: string;
  };
  readonly outputSteps: ReadonlyMap<TopologyNode, string>;
  failedStepOf(node: TopologyNode): string;
  jobOf(node: TopologyNode): Job;
  /** Whether it declares an output, or a condition tests one. */
  needsOutput(node: TopologyNode): boolean;
  /** The dotted paths that its output must have. */
  fieldsNeededOf(node: TopologyNode): string[];
  isAnsweredByPerson(node: TopologyNode): boolean;
  /** The nodes that may come next when it succeeds, or with no node, when the run starts. */
  successorsOf(node?: TopologyNode): string[];
  /** The nodes that it names for when it fails. */
  rescuersOf(node: TopologyNode): string[];
}

const SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

export function secondsOf({ entries }: TopologyNode): number | undefined {
  const [, amount, unit = ''] = /^(\d{1,9})([smhd])$/.exec(textAt(entries, 'timeout') ?? '') ?? [];
  return Number(amount) * (SECONDS[unit] ?? 0) || undefined;
}

/** For each fallback with no edges of its own, the nodes whose place it may take. */
function standIns(topology: Topology, nodes: readonly TopologyNode[]): Map<TopologyNode, TopologyNode[]> {
  const owners = new Map<TopologyNode, TopologyNode[]>();
  for (const owner of nodes) {
    const chain = new Set([owner]);
    for (const failing of chain) {
      for (const name of fallbacksOf(failing)) {
        const fallback = nodeNamed(topology, name);
        if (!fallback || chain.has(fallback) || edgesFrom(topology, name).length > 0) continue;
        chain.add(fallback);
        owners
          .set(fallback, owners.get(fallback) ?? [])
          .get(fallback)
          ?.push(owner);
      }
    }
  }
  return owners;
}

/** Each way that work takes when all goes well, as pairs of names with the gates in between. The start has no name. */
function hopsOf(topology: Topology, start: readonly string[]): { from?: string; to: string }[] {
  const gates = gatesOf(topology);
  const hops = (from: string | undefined, checks: readonly TopologyNode[], ...end: string[]) =>
    [...checks.map(({ name }) => name), ...end].map((to, index, path) => ({ from: path[index - 1] ?? from, to }));
  return [
    ...start.flatMap((name) => hops(undefined, gates.beforeStart(name), name)),
    ...topology.edges.filter(isHandOff).flatMap((edge) => hops(edge.from, gates.along(edge), edge.to)),
    ...topology.nodes.flatMap(({ name }) => hops(name, gates.after(name))),
  ];
}

export function planFolder(topology: Topology): FolderPlan {
  const nodes = topology.nodes.filter((node) => nodeNamed(topology, node.name) === node);
  const declared = (names: readonly string[]): string[] =>
    [...new Set(names)].filter((name) => nodeNamed(topology, name));
  const start = declared(firstNodes(topology));
  const tests = groupBy(allConditions(topology), ({ condition }) => condition.node);
  const needsOutput = (node: TopologyNode): boolean => tests.has(node.name) || outputOf(topology, node) !== undefined;
  const owners = standIns(topology, nodes);
  const hops = groupBy(hopsOf(topology, start), ({ from }) => from);

  const jobOf = memoizeWeak((node: TopologyNode): Job => {
    const speakers = [...(owners.get(node) ?? []), node];
    const hasToReply = speakers.some(needsOutput);
    if (node.kind === 'human') return { by: 'person', commands: [], repliesFor: hasToReply ? speakers : [] };
    const commands =
      node.kind === 'gate'
        ? listAt(node.entries, 'run').map(gateCommand)
        : listAt(node.kind === 'action' ? node.entries : [], 'commands');
    const isScript = commands.length > 0 ? !hasToReply : textAt(node.entries, 'script') !== undefined;
    return isScript ? { by: 'script', commands, repliesFor: [] } : { by: 'agent', commands, repliesFor: speakers };
  });

  function rescuersOf(node: TopologyNode): string[] {
    const bouncedTo = gatesOf(topology)
      .placesOf(node)
      .flatMap((place) => (place.kind === 'edge' ? place.edge.from : place.kind === 'after' ? place.name : []));
    const bounces = textAt(node.entries, 'on-fail') === 'bounce-back';
    return declared([
      ...edgesFrom(topology, node.name).flatMap((edge) => (isHandOff(edge) ? [] : edge.to)),
      ...fallbacksOf(node),
      ...(!bounces ? [] : bouncedTo.length > 0 ? bouncedTo : anchorsOf(node, 'after').slice(0, 1)),
    ]);
  }

  const freeName = stepNamer(topology);
  const namedAfter = (some: readonly TopologyNode[], ending: string): Map<TopologyNode, string> =>
    new Map(some.map((node) => [node, freeName(`${node.name}.${ending}`)]));
  const extras = {
    start: freeName('start'),
    dispatch: freeName('dispatch'),
    failed: freeName('failed'),
    skip: nodes.some(({ entries }) => textAt(entries, 'skip') !== undefined) ? freeName('skip') : undefined,
  };
  const failedSteps = namedAfter(
    nodes.filter((node) => rescuersOf(node).length > 0),
    'failed',
  );
  const answeredByPerson = new Set(nodes.flatMap((node) => (node.kind === 'human' ? jobOf(node).repliesFor : [])));
  return {
    topology,
    nodes,
    start,
    extras,
    outputSteps: namedAfter([...new Set(nodes.flatMap((node) => jobOf(node).repliesFor))], 'output'),
    failedStepOf: (node) => failedSteps.get(node) ?? extras.failed,
    jobOf,
    needsOutput,
    fieldsNeededOf: (node) => [
      ...new Set([
        ...fieldsOf(outputOf(topology, node)).flatMap(({ name, required }) => (required ? name : [])),
        ...(tests.get(node.name) ?? []).map(({ condition }) => condition.path.join('.')),
      ]),
    ],
    isAnsweredByPerson: (node) => answeredByPerson.has(node),
    successorsOf: (node) => declared((hops.get(node?.name) ?? []).map(({ to }) => to)),
    rescuersOf,
  };
}
