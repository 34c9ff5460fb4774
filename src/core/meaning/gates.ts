import { memoizeWeak } from '../base/memoize';
import { edgesBetween, edgesInto, groupBy } from '../model/lookup';
import type { Edge, Topology, TopologyNode } from '../model/model';
import { anchoredGate, anchorsOf, isHandOff } from './anchors';
import { startingNodes } from './start';

/** One place at which an anchored gate acts. */
export type GatePlace =
  /** Each time the node completes, before any of its edges is followed. */
  | { readonly kind: 'after'; readonly name: string }
  /** Each time the edge is taken. */
  | { readonly kind: 'edge'; readonly edge: Edge }
  /** Once, before the run starts at the node. */
  | { readonly kind: 'start'; readonly name: string };

/** Where the anchored gates act. Each list is in the order in which its gates run. */
export interface Gates {
  readonly after: (name: string) => readonly TopologyNode[];
  readonly on: (edge: Edge) => readonly TopologyNode[];
  readonly beforeStart: (name: string) => readonly TopologyNode[];
  /** All that work passes between the two ends of an edge: those after its source, then those on it. */
  readonly along: (edge: Edge) => readonly TopologyNode[];
  /** Empty for a gate that never runs, and for one that the flow passes through. */
  readonly placesOf: (gate: TopologyNode) => readonly GatePlace[];
}

/** The places that a gate's own anchors give it. */
function anchoredPlaces(topology: Topology, gate: TopologyNode, starts: ReadonlySet<string>): GatePlace[] {
  const [sources, targets] = [anchorsOf(gate, 'after'), anchorsOf(gate, 'before')];
  const onEdges = (edges: readonly Edge[]): GatePlace[] =>
    edges.filter(isHandOff).map((edge) => ({ kind: 'edge', edge }));
  if (sources.length === 0) {
    return targets.flatMap((name): GatePlace[] => [
      ...(starts.has(name) ? [{ kind: 'start' as const, name }] : []),
      ...onEdges(edgesInto(topology, name)),
    ]);
  }
  return sources.flatMap((name): GatePlace[] => {
    if (anchoredGate(topology, name)) return [];
    const joining = onEdges(targets.flatMap((to) => edgesBetween(topology, name, to)));
    return joining.length > 0 ? joining : [{ kind: 'after', name }];
  });
}

const NO_GATES: readonly TopologyNode[] = [];

export const gatesOf = memoizeWeak((topology: Topology): Gates => {
  const gates = topology.nodes.filter((node) => node.kind === 'gate' && anchoredGate(topology, node.name) === node);
  const starts = new Set(gates.length > 0 ? startingNodes(topology) : []);
  const followers = groupBy(
    gates.flatMap((gate) => anchorsOf(gate, 'after').map((name) => ({ name, gate }))),
    ({ name }) => name,
  );
  const standing = new Map<Edge | string, Set<TopologyNode>>();
  const places = new Map<TopologyNode, GatePlace[]>(gates.map((gate) => [gate, []]));

  function stand(first: TopologyNode, place: GatePlace): void {
    const key = place.kind === 'edge' ? place.edge : `${place.kind} ${place.name}`;
    const here = standing.get(key) ?? new Set();
    standing.set(key, here);
    // A gate that comes after another anchored gate acts wherever that one does.
    const chain = new Set([first]);
    for (const gate of chain) {
      if (here.has(gate)) continue;
      here.add(gate);
      places.get(gate)?.push(place);
      for (const follower of followers.get(gate.name) ?? []) chain.add(follower.gate);
    }
  }
  for (const gate of gates) for (const place of anchoredPlaces(topology, gate, starts)) stand(gate, place);

  const lists = new Map([...standing].map(([key, here]) => [key, [...here]]));
  const at = (key: Edge | string): readonly TopologyNode[] => lists.get(key) ?? NO_GATES;
  return {
    after: (name) => at(`after ${name}`),
    on: at,
    beforeStart: (name) => at(`start ${name}`),
    along: (edge) =>
      lists.size > 0 && isHandOff(edge) ? [...new Set([...at(`after ${edge.from}`), ...at(edge)])] : NO_GATES,
    placesOf: (gate) => places.get(gate) ?? [],
  };
});

export const sourceOf = (place: GatePlace): string => (place.kind === 'edge' ? place.edge.from : place.name);
export const targetOf = (place: GatePlace): string => (place.kind === 'edge' ? place.edge.to : place.name);

/**
 * A gate has one card, however many places it acts at. The flow can run through that card only if all of it comes from
 * one node, or goes to one. Otherwise the card would join ways that the text keeps apart, and it is tied on at the side.
 */
export type Stance = 'leading' | 'trailing' | 'aside';

export function stanceOf(places: readonly GatePlace[]): Stance {
  const areAlike = (of: (place: GatePlace) => string): boolean => new Set(places.map(of)).size === 1;
  if (places.every(({ kind }) => kind !== 'after') && areAlike(targetOf)) return 'trailing';
  return places.every(({ kind }) => kind !== 'start') && areAlike(sourceOf) ? 'leading' : 'aside';
}
