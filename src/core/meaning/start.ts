import { memoizeWeak } from '../base/memoize';
import { entryAt, listAt, textAt } from '../model/entries';
import { edgesFrom, edgesInto, nodeNamed, reachableFrom } from '../model/lookup';
import type { Edge, Topology } from '../model/model';
import { allConditions } from '../model/schema/usage';
import { anchoredGate, isHandOff } from './anchors';
import { errorHandler, fallbacksOf } from './failure';

/** Whether taking the edge ends the run. Its target does not run. */
export const endsRun = (edge: Edge): boolean => entryAt(edge.entries, 'finish') !== undefined;

/** The names that have outgoing edges, in the order of their first. */
export const sourcesOf = memoizeWeak(({ edges }: Topology): readonly string[] => [
  ...new Set(edges.map(({ from }) => from)),
]);

/** The node that the text names as its entry: by `entrypoint`, else in `meta`, else in `interface`. */
export function declaredEntry(topology: Topology): string | undefined {
  const { sections } = topology;
  const entries = [textAt(sections, 'meta', 'entry'), textAt(sections, 'interface', 'entry')];
  return textAt(sections, 'entrypoint') ?? entries.find((name) => name !== undefined && nodeNamed(topology, name));
}

/** The names that no earlier one leads to. */
function withoutThoseReached(topology: Topology, names: readonly string[]): string[] {
  const reached = new Set<string>();
  return names.filter((name) => {
    if (reached.has(name)) return false;
    for (const later of reachableFrom(topology, [name], ({ to }) => !reached.has(to))) reached.add(later);
    return true;
  });
}

/** The nodes that have outgoing edges and no unbounded incoming one; failing that, the first edge's source. */
function rootsOfFlow(topology: Topology): string[] {
  const sources = sourcesOf(topology).filter((name) => nodeNamed(topology, name) && !anchoredGate(topology, name));
  const candidates = sources.filter((name) => edgesInto(topology, name).every(({ max }) => max !== undefined));
  // A bounded edge is usually a way back. Where it is a way in, its target is reached without being started.
  const roots = withoutThoseReached(topology, withoutThoseReached(topology, candidates).toReversed());
  // A fallback or an error handler waits to be called.
  const standby = new Set([...topology.nodes.flatMap(fallbacksOf), errorHandler(topology)]);
  const willing = roots.filter((name) => !standby.has(name));
  const chosen = new Set([willing, roots].find((names) => names.length > 0) ?? sources.slice(0, 1));
  return [...new Set(topology.nodes.map(({ name }) => name))].filter((name) => chosen.has(name));
}

/** The nodes that a run starts with: the declared entry, else the roots of the flow, else the first agent. */
export const startingNodes = memoizeWeak((topology: Topology): readonly string[] => {
  const entry = declaredEntry(topology);
  // Where every step chooses for itself, as in a plain Barnum config, the edges imply no start.
  const roots = (): string[] => (topology.edges.every(({ chosen }) => chosen) ? [] : rootsOfFlow(topology));
  if (entry !== undefined) {
    const standsAside = edgesFrom(topology, entry).length === 0 && edgesInto(topology, entry).every(endsRun);
    // An entry agent beside the flow is the one that sets the flow going.
    return standsAside && !entryAt(topology.sections, 'entrypoint') ? [entry, ...roots()] : [entry];
  }
  if (topology.edges.length > 0 || topology.root === undefined) return roots();
  const first = topology.nodes.find(({ kind }) => kind === 'agent');
  return first ? [first.name] : [];
});

/** An orchestrator that conditions test but no edge leads to decides before anything else runs. */
export function leadingOrchestrator(topology: Topology): string | undefined {
  const name = topology.nodes.find(({ kind }) => kind === 'orchestrator')?.name;
  if (name === undefined || edgesInto(topology, name).length > 0) return undefined;
  return allConditions(topology).some(({ condition }) => condition.node === name) ? name : undefined;
}

/** The starting nodes, after a leading orchestrator that stands off the flow. */
export function firstNodes(topology: Topology, starts = startingNodes(topology)): readonly string[] {
  const leader = leadingOrchestrator(topology);
  const leads = leader !== undefined && edgesFrom(topology, leader).length === 0 && !starts.includes(leader);
  return leads ? [leader, ...starts] : starts;
}

/** The nodes at which a run ends: those declared as `exit` or `outpoints`, else those that the flow leads to and not from. */
export const endingNodes = memoizeWeak((topology: Topology): readonly string[] => {
  const { sections, nodes } = topology;
  const declared = [...listAt(sections, 'interface', 'exit'), ...listAt(sections, 'meta', 'outpoints')].filter((name) =>
    nodeNamed(topology, name),
  );
  const isLast = (name: string): boolean =>
    edgesInto(topology, name).some((edge) => isHandOff(edge) && !endsRun(edge)) &&
    edgesFrom(topology, name).filter(isHandOff).every(endsRun);
  return [...new Set(declared.length > 0 ? declared : nodes.map(({ name }) => name).filter(isLast))];
});
