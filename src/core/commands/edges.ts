import type { GateSide } from '../meaning/anchors';
import { listAt, withValue } from '../model/entries';
import { freshKey } from '../model/keys';
import { edgeAt, edgesFrom, nodeAt, nodeNamed, reachableFrom } from '../model/lookup';
import type { Edge, ElementKey, Topology } from '../model/model';
import { refuse, type Command, type Refusal } from '../model/command';
import { NODE_IS_GONE, replaceNode } from './nodes';

const EDGE_IS_GONE = 'That edge is no longer in the file.';

const alreadyListed = (from: string, to: string): Refusal =>
  refuse(`"${from}" already lists "${to}" in its next steps.`);

export type EdgeDetails = Partial<Pick<Edge, 'when' | 'max' | 'onError'>>;

/** Whether an edge from `from` to `to` would close a loop that nothing bounds. */
export function closesLoop(topology: Topology, from: string, to: string, ignored?: ElementKey): boolean {
  if (!topology.language.can.boundLoops) return false;
  return reachableFrom(topology, [to], (edge) => edge.max === undefined && edge.key !== ignored).has(from);
}

/** Sets where a gate stands. `replaces` is the anchor that gives way, which matters in a list of several. */
export function anchorGate(key: ElementKey, side: GateSide, name: string | undefined, replaces?: string): Command {
  return (topology) => {
    const gate = nodeAt(topology, key);
    if (!gate) return refuse(NODE_IS_GONE);
    if (name === gate.name) return refuse(`A gate cannot stand ${side} itself.`);
    const anchors = listAt(gate.entries, side);
    const others = anchors.length > 1 ? anchors.filter((anchor) => anchor !== replaces && anchor !== name) : [];
    const all = name === undefined ? others : [...others, name];
    return {
      topology: replaceNode(topology, {
        ...gate,
        entries: withValue(gate.entries, [side], all.length > 1 ? all : all[0]),
      }),
    };
  };
}

export function placeGateOnEdge(gateKey: ElementKey, edgeKey: ElementKey): Command {
  return (topology) => {
    const [gate, edge] = [nodeAt(topology, gateKey), edgeAt(topology, edgeKey)];
    if (!gate || !edge) return refuse(gate ? EDGE_IS_GONE : NODE_IS_GONE);
    const entries = withValue(withValue(gate.entries, ['after'], edge.from), ['before'], edge.to);
    return { topology: replaceNode(topology, { ...gate, entries }), select: [gateKey] };
  };
}

/** Adds an edge. A line that is drawn on the canvas goes through `drawLine`, which knows of gates. */
export function connect(from: string, to: string, details: EdgeDetails = {}): Command {
  return (topology) => {
    const isListed = topology.language.can.chooseSuccessors;
    if (isListed && !nodeNamed(topology, from)) return refuse(`There is no step named "${from}" to hold this edge.`);
    if (isListed && edgesFrom(topology, from).some((edge) => edge.to === to)) return alreadyListed(from, to);
    const edge: Edge = { key: freshKey(), from, to, entries: [], ...details, ...(isListed && { chosen: true }) };
    return { topology: { ...topology, edges: [...topology.edges, edge] }, select: [edge.key] };
  };
}

/** Moves an end or changes a detail. A detail that is given as undefined is removed. */
export function updateEdge(
  key: ElementKey,
  change: EdgeDetails & Partial<Pick<Edge, 'from' | 'to' | 'entries'>>,
): Command {
  return (topology) => {
    const old = edgeAt(topology, key);
    if (!old) return refuse(EDGE_IS_GONE);
    const { max, from } = change;
    if (max !== undefined && !(Number.isSafeInteger(max) && max >= 0))
      return refuse('The bound must be a whole number.');
    if (topology.language.can.chooseSuccessors && from !== undefined && !nodeNamed(topology, from)) {
      return refuse(`There is no step named "${from}" to hold this edge.`);
    }
    const ends = { from: from ?? old.from, to: change.to ?? old.to };
    const isMoved = ends.from !== old.from || ends.to !== old.to;
    if (old.chosen && isMoved && edgesFrom(topology, ends.from).some(({ to }) => to === ends.to))
      return alreadyListed(ends.from, ends.to);
    const edge = { ...old, ...change, ...('when' in change && { when: change.when?.trim() || undefined }) };
    return { topology: { ...topology, edges: topology.edges.map((other) => (other === old ? edge : other)) } };
  };
}
