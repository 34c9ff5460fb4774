import { listed } from '../../base/text/wording';
import { anchoredGate, isHandOff } from '../../meaning/anchors';
import { edgesBetween, nodeNamed } from '../../model/lookup';
import type { Edge, Topology } from '../../model/model';
import { isLoggedVisit, resultAt, type LoggedTask, type RunLog } from './log';

/** Why the log cannot be laid over the design, if it cannot. A gate or an orchestrator need not have been a step. */
export function whyNotMatching(design: Topology, { steps }: RunLog): string | undefined {
  const names = new Set(steps.map(({ name }) => name));
  const strangers = steps.filter(({ name, isGenerated }) => !isGenerated && !nodeNamed(design, name));
  const absent = design.nodes.filter(
    ({ kind, name }) => kind !== 'gate' && kind !== 'orchestrator' && !names.has(name),
  );
  const only = (where: string, nodes: readonly { readonly name: string }[]): string[] =>
    nodes.length > 0
      ? [
          `Only the ${where} has ${listed(
            nodes.map(({ name }) => name),
            'and',
            4,
          )}.`,
        ]
      : [];
  return [...only('log', strangers), ...only('design', absent)].join(' ') || undefined;
}

export interface HandOffs {
  /** How often each edge was taken. */
  readonly counts: ReadonlyMap<Edge, number>;
  /** Edges that share both ends with another, so that the log cannot tell which of them the count is for. */
  readonly ambiguous: ReadonlySet<Edge>;
  /** Hand-offs for which the design has no edge, as `a -> b`. A hook may make them. */
  readonly undrawn: readonly string[];
}

/** A task that a script routed names where it came from. In a config a gate is a step, so there the edge is the gate's. */
const originsOf = (design: Topology, { from, node }: LoggedTask, source: LoggedTask): readonly string[] =>
  from?.map((name) => (edgesBetween(design, name, node).length > 0 ? name : source.node)) ?? [source.node];

/** The hand-offs among the first `played` tasks to complete, as edges of the design. */
export function handOffsIn(design: Topology, { tasks }: RunLog, played: number): HandOffs {
  const isOnTheWay = ({ node }: LoggedTask): boolean => !nodeNamed(design, node) || !!anchoredGate(design, node);
  const sources = new Map<LoggedTask, LoggedTask | undefined>();
  const pairs = new Map<string, Map<string, number>>();
  for (const task of tasks) {
    if (task.submittedAt > played) break;
    const { sender } = task;
    // Work that passes a gate on an edge is still on that edge.
    const source = sender && sources.has(sender) ? sources.get(sender) : sender;
    if (isOnTheWay(task)) sources.set(task, source);
    else if (source && isLoggedVisit(task) && resultAt(source, played)) {
      for (const from of originsOf(design, task, source)) {
        const targets = pairs.get(from) ?? new Map<string, number>();
        pairs.set(from, targets.set(task.node, (targets.get(task.node) ?? 0) + 1));
      }
    }
  }
  const counts = new Map<Edge, number>();
  const ambiguous = new Set<Edge>();
  const undrawn: string[] = [];
  for (const [from, targets] of pairs) {
    for (const [to, count] of targets) {
      const between = edgesBetween(design, from, to);
      const edges = between.some(isHandOff) ? between.filter(isHandOff) : between;
      if (edges.length === 0) undrawn.push(`${from} -> ${to}`);
      for (const edge of edges) counts.set(edge, count);
      if (edges.length > 1) for (const edge of edges) ambiguous.add(edge);
    }
  }
  return { counts, ambiguous, undrawn };
}
