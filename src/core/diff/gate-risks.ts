import { fallbacksOf } from '../meaning/failure';
import { flowOf, type Flow } from '../meaning/flow';
import { gatesOf } from '../meaning/gates';
import { startingNodes } from '../meaning/start';
import { quoted } from '../base/text/wording';
import { edgesInto, groupBy, nodeNamed } from '../model/lookup';
import type { Edge, Topology, TopologyNode } from '../model/model';

/** No node has this name. */
const START = '';

/** A gate, or a person whose approval the flow waits for. */
export const isGuard = (node: TopologyNode | undefined): boolean => node?.kind === 'gate' || node?.kind === 'human';

/** The flow with each gate as a stop on it. */
interface Stops {
  readonly topology: Topology;
  readonly flow: Flow;
  /** The same without error edges. */
  readonly onSuccess: Flow;
  readonly starts: ReadonlySet<string>;
  /** The stop from which an edge arrives at its target. */
  lastBefore(edge: Edge): string;
}

function stopsOf(original: Topology): Stops {
  const gates = gatesOf(original);
  const stopsOn = (edge: Edge): string[] => [edge.from, ...gates.along(edge).map(({ name }) => name)];
  const hop = (from: string, to: string): Edge => ({ key: '', from, to, entries: [] });
  const starts = new Set(startingNodes(original));
  const hops = original.edges.flatMap((edge) =>
    stopsOn(edge).map((name, index, names) => ({ ...hop(name, names[index + 1] ?? edge.to), onError: edge.onError })),
  );
  const drawn = { ...original, edges: [...[...starts].map((name) => hop(START, name)), ...hops] };
  // A guard that falls back has not been passed, so its fallback is reached from whatever stands before it.
  const fallbacks = original.nodes.flatMap((node) =>
    fallbacksOf(node).flatMap((to) =>
      (isGuard(node) ? edgesInto(drawn, node.name).map(({ from }) => from) : [node.name]).map((from) => ({
        ...hop(from, to),
        onError: '',
      })),
    ),
  );
  const topology = { ...drawn, edges: [...drawn.edges, ...fallbacks] };
  const successes = topology.edges.filter(({ onError }) => onError === undefined);
  const flow = flowOf(topology);
  const onSuccess = successes.length === topology.edges.length ? flow : flowOf({ ...topology, edges: successes });
  return { topology, flow, onSuccess, starts, lastBefore: (edge) => stopsOn(edge).at(-1) ?? edge.from };
}

/** Gives the last guard that every path to a stop passes. What is behind it is behind the earlier ones too. */
function lastGuardIn(flow: Flow, guards: (name: string) => boolean): (name: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  return (name) => {
    const walked = [name];
    let above = flow.dominatorOf(name);
    for (; above !== undefined && !guards(above) && !known.has(above); above = flow.dominatorOf(above))
      walked.push(above);
    const guard = above === undefined || guards(above) ? above : known.get(above);
    for (const step of walked) known.set(step, guard);
    return guard;
  };
}

/** For each stop, the nearest guarded one that it leads to without passing a guard: itself, if it is guarded. */
function guardedAhead({ topology }: Stops, isGuarded: (name: string) => boolean): ReadonlyMap<string, string> {
  const nearest = new Map(topology.nodes.flatMap(({ name }) => (isGuarded(name) ? [[name, name] as const] : [])));
  for (const [name, guarded] of nearest) {
    for (const { from, onError } of edgesInto(topology, name)) {
      if (onError === undefined && !nearest.has(from) && !isGuard(nodeNamed(topology, from)))
        nearest.set(from, guarded);
    }
  }
  return nearest;
}

export interface GateRisks {
  ofNewEdge(edge: Edge): string[];
  /** For an edge whose condition changed. */
  ofOpenedEdge(edge: Edge): string[];
  /** For a change after which a run may start at `name`. */
  ofStart(name: string): string[];
  /** For a new way to `to` that is no edge, such as a fallback. Without `from`, it may be taken from anywhere. */
  ofJump(to: string, from?: string): string[];
}

const NO_RISKS: GateRisks = { ofNewEdge: () => [], ofOpenedEdge: () => [], ofStart: () => [], ofJump: () => [] };

/** Finds the ways around a gate. The elements of `before` have the names of their partners. */
export function gateRisks(before: Topology, after: Topology): GateRisks {
  if (!before.nodes.some(isGuard)) return NO_RISKS;
  const [old, now] = [stopsOf(before), stopsOf(after)];
  const stillGuards = (name: string): boolean => isGuard(nodeNamed(before, name)) && isGuard(nodeNamed(after, name));
  const title = (name: string): string => `${nodeNamed(after, name)?.kind} ${quoted(name)}`;

  const [lastGuard, lastGuardOnSuccess] = [lastGuardIn(old.flow, stillGuards), lastGuardIn(old.onSuccess, stillGuards)];

  const doors = groupBy(
    old.topology.edges.filter(({ from, to }) => stillGuards(from) && !old.flow.dominates(to, from)),
    ({ to }) => to,
  );
  /** Those that lead straight to `name`, other than by sending work back. */
  const guardsAtDoor = (name: string): string[] => [...new Set(doors.get(name)?.map(({ from }) => from))];

  const skipped = (guards: readonly (string | undefined)[], from: string, to: string): string[] =>
    now.flow.dominates(to, from)
      ? []
      : guards
          .filter((guard) => guard !== undefined)
          .filter((guard) => !old.flow.dominates(guard, from) && !now.flow.dominates(guard, from));

  /** That a failure could already lead around a guard does not excuse a way around it for work that went well. */
  function guardOnSuccess(edge: Edge): string | undefined {
    const [guard, from] = [lastGuardOnSuccess(edge.to), now.lastBefore(edge)];
    if (guard === undefined || edge.onError !== undefined) return undefined;
    return now.onSuccess.dominates(guard, from) || now.onSuccess.dominates(edge.to, from) ? undefined : guard;
  }

  const guardsOf = (name: string): string[] => [
    ...new Set([lastGuard(name) ?? lastGuardOnSuccess(name) ?? [], guardsAtDoor(name)].flat()),
  ];
  const ahead = guardedAhead(now, (name) => guardsOf(name).length > 0);

  function ofJump(to: string, from = START): string[] {
    const reached = ahead.get(to);
    if (reached === undefined || now.flow.dominates(to, from)) return [];
    const isPassed = (guard: string): boolean =>
      guard !== from && [old.flow, old.onSuccess, now.flow].some((flow) => flow.dominates(guard, from));
    return guardsOf(reached)
      .filter((guard) => !isPassed(guard))
      .map((guard) => `It bypasses ${title(guard)}: ${quoted(reached)} can now be reached without it.`);
  }

  return {
    ofJump,
    ofNewEdge: (edge) =>
      skipped(
        [lastGuard(edge.to) ?? guardOnSuccess(edge), ...guardsAtDoor(edge.to)],
        now.lastBefore(edge),
        edge.to,
      ).map((guard) => `It bypasses ${title(guard)}: ${quoted(edge.to)} can now be reached without it.`),
    ofOpenedEdge: (edge) =>
      skipped(guardsAtDoor(edge.to), now.lastBefore(edge), edge.to).map(
        (guard) => `This edge bypasses ${title(guard)}, and is now taken in other cases.`,
      ),
    ofStart: (name) =>
      (now.starts.has(name) && !old.starts.has(name) ? skipped([lastGuard(name)], START, name) : []).map(
        (guard) => `It bypasses ${title(guard)}: a run now starts at ${quoted(name)}.`,
      ),
  };
}
