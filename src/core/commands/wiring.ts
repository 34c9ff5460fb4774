// Lines as the user sees them. A gate that its `after` and `before` place has lines that are no edges of the text. So a
// gesture first spells those lines out as edges, then changes one, and then anchors the gate again if that says the same.
import { listed } from '../base/text/wording';
import { anchoredGate, anchorsOf, isHandOff, type GateSide } from '../meaning/anchors';
import { gatesOf, sourceOf, stanceOf, targetOf } from '../meaning/gates';
import { joinOf } from '../meaning/joins';
import { backEdges } from '../meaning/loops';
import { isRefusal, refuse, type Change, type Command, type Refusal } from '../model/command';
import { listAt, textAt, withValue } from '../model/entries';
import { freshKey } from '../model/keys';
import { withRemarks } from '../model/notes';
import { edgeAt, edgesBetween, edgesFrom, edgesInto, isOnFlow, nodeNamed } from '../model/lookup';
import type { Edge, ElementKey, Entry, Topology, TopologyNode } from '../model/model';
import { closesLoop, connect, updateEdge, type EdgeDetails } from './edges';
import { replaceNode } from './nodes';

/** A line by the names on the cards at its ends. `key` tells apart several edges between the same two. */
export interface DrawnLine {
  readonly from: string;
  readonly to: string;
  readonly key?: ElementKey;
}

const LINE_IS_GONE = 'That line is no longer in the file.';

const plainEdge = (from: string, to: string): Edge => ({ key: freshKey(), from, to, entries: [] });
const saysNothing = ({ when, max, entries }: Edge): boolean => !when && max === undefined && entries.length === 0;

function withEdges(topology: Topology, changed: ReadonlyMap<Edge, readonly Edge[]>, added: readonly Edge[]): Topology {
  return { ...topology, edges: [...topology.edges.flatMap((edge) => changed.get(edge) ?? edge), ...added] };
}

/** Names an anchored gate in the flow, with an edge for each of its lines. */
function spellOut(topology: Topology, gate: TopologyNode): Change | Refusal {
  const gates = gatesOf(topology);
  const places = gates.placesOf(gate);
  const [first] = places;
  if (!first) return { topology };
  const { name } = gate;
  const guarded = places.flatMap((place) =>
    place.kind === 'edge'
      ? [place.edge]
      : place.kind === 'after'
        ? edgesFrom(topology, place.name).filter(isHandOff)
        : [],
  );
  const beside = places.flatMap((place) =>
    place.kind === 'after' ? gates.after(place.name) : place.kind === 'start' ? gates.beforeStart(place.name) : [],
  );
  const other = [...beside, ...guarded.flatMap(gates.along)].find((neighbour) => neighbour !== gate);
  const stance = stanceOf(places);
  const byHand = 'Change its After and Before in the inspector.';
  if (other) return refuse(`The gate "${name}" shares its place with "${other.name}". ${byHand}`);
  // Branches that a `join` rule counts would meet at the gate instead.
  if (stance === 'aside' || (stance === 'trailing' && guarded.length > 1 && joinOf(topology, targetOf(first))))
    return refuse(`The gate "${name}" acts at several places. ${byHand}`);

  if (stance === 'leading') {
    const onward = new Map(guarded.map((edge) => [edge, [{ ...edge, from: name }]]));
    return { topology: withEdges(topology, onward, [plainEdge(sourceOf(first), name)]) };
  }
  // A way back keeps its bound where it arrives, or the node there would no longer count as the start.
  const max = places.length === 1 ? guarded[0]?.max : undefined;
  const inward = new Map(
    guarded.map((edge) => [edge, [{ ...edge, to: name, ...(max !== undefined && { max: undefined }) }]]),
  );
  return { topology: withEdges(topology, inward, [{ ...plainEdge(name, targetOf(first)), max }]) };
}

/** Drops the anchors that no edge bears out, since they would place the gate again as soon as it left the flow. */
function withTrueAnchors(topology: Topology, gate: TopologyNode): Topology {
  const isTrue = (side: GateSide, name: string): boolean =>
    !anchorsOf(gate, side).includes(name) ||
    (side === 'after' ? edgesBetween(topology, name, gate.name) : edgesBetween(topology, gate.name, name)).length > 0;
  let { entries } = gate;
  for (const side of ['after', 'before'] as const) {
    const kept = listAt(entries, side).filter((name) => isTrue(side, name));
    if (kept.length < listAt(entries, side).length)
      entries = withValue(entries, [side], kept.length > 1 ? kept : kept[0]);
  }
  return entries === gate.entries ? topology : replaceNode(topology, { ...gate, entries });
}

/** A gate with one way in and one way out stands on an edge between the two, which is how the compilers enforce it. */
export function anchorAgain(change: Change, name: string): Change {
  const gate = nodeNamed(change.topology, name);
  if (gate?.kind !== 'gate') return change;
  const { topology } = change;
  const asItIs = { ...change, topology: withTrueAnchors(topology, gate) };
  const [inward, onward] = [edgesInto(topology, name), edgesFrom(topology, name).filter(isHandOff)];
  const [[wayIn], [wayOut]] = [inward, onward];
  if (!wayIn || !wayOut || inward.length + onward.length > 2 || !isHandOff(wayIn)) return asItIs;
  const [from, to] = [wayIn.from, wayOut.to];
  const direct = edgesBetween(topology, from, to).filter(isHandOff);
  const standsAlone =
    [from, to].every((end) => nodeNamed(topology, end)?.kind !== 'gate') &&
    [wayIn, wayOut].every((edge) => gatesOf(topology).along(edge).length === 0);
  const fitsOneEdge =
    direct.length > 0
      ? saysNothing(wayIn) && saysNothing(wayOut)
      : saysNothing({ ...wayOut, max: undefined }) && (wayIn.max === undefined || wayOut.max === undefined);
  if (!standsAlone || !fitsOneEdge) return asItIs;

  const joined = direct[0] ?? { ...wayIn, to, max: wayIn.max ?? wayOut.max };
  const edges = new Map([
    [wayIn, direct.length > 0 ? [] : [joined]],
    [wayOut, []],
  ]);
  const entries = withValue(withValue(gate.entries, ['after'], from), ['before'], to);
  return { topology: replaceNode(withEdges(topology, edges, []), { ...gate, entries }), select: [joined.key] };
}

/** An agent off the flow is valid only as one that is started by hand. With its first edge, the flow starts it. */
function startedByFlow(before: Topology, names: readonly string[], change: Change): Change {
  const joined = [...new Set(names)]
    .flatMap((name) => nodeNamed(change.topology, name) ?? [])
    .filter((node) => textAt(node.entries, 'invocation') === 'manual')
    .filter((node) => !isOnFlow(before, node) && isOnFlow(change.topology, node));
  if (joined.length === 0) return change;
  return {
    ...change,
    topology: joined.reduce(
      (topology, node) =>
        replaceNode(topology, { ...node, entries: withValue(node.entries, ['invocation'], undefined) }),
      change.topology,
    ),
    notice: `The flow starts ${listed(joined.map(({ name }) => `"${name}"`))} now, so "invocation: manual" was removed.`,
  };
}

/** For a command that may give the nodes of those names their first edge. */
function joining(names: readonly string[], command: Command): Command {
  return (topology) => {
    const result = command(topology);
    return isRefusal(result) ? result : startedByFlow(topology, names, result);
  };
}

/** Runs a command on the edges as they are drawn around the cards of those names. */
export function asDrawn(names: readonly string[], command: Command): Command {
  return (topology) => {
    const gates = [...new Set(names)].filter((name) => nodeNamed(topology, name)?.kind === 'gate');
    let spelt = topology;
    for (const name of gates) {
      const gate = anchoredGate(spelt, name);
      const result = gate ? spellOut(spelt, gate) : { topology: spelt };
      if (isRefusal(result)) return result;
      spelt = result.topology;
    }
    const result = command(spelt);
    // A gate that the flow already passed through stays as its author wrote it.
    const isPassedThrough = (name: string): boolean =>
      edgesInto(topology, name).length > 0 && edgesFrom(topology, name).some(isHandOff);
    return isRefusal(result) ? result : gates.filter((name) => !isPassedThrough(name)).reduce(anchorAgain, result);
  };
}

/** A gate that names one side only guards every edge on that side, and so takes a further line as it stands. */
function pastOpenGate(topology: Topology, from: string, to: string): DrawnLine | undefined {
  const onlyAnchor = (name: string, side: GateSide, other: GateSide): string | undefined => {
    const gate = anchoredGate(topology, name);
    const anchors = gate && listAt(gate.entries, other).length === 0 ? anchorsOf(gate, side) : [];
    return anchors.length === 1 ? anchors[0] : undefined;
  };
  const line = { from: onlyAnchor(from, 'after', 'before') ?? from, to: onlyAnchor(to, 'before', 'after') ?? to };
  const isPast = line.from !== from || line.to !== to;
  const endsOnGate = [line.from, line.to].some((name) => nodeNamed(topology, name)?.kind === 'gate');
  return isPast && !endsOnGate ? line : undefined;
}

/** Afterwards work goes from one card to the other, and along every line that was there before. */
export function drawLine(from: string, to: string, details: EdgeDetails = {}): Command {
  return (topology) => {
    if (from === to && nodeNamed(topology, from)?.kind === 'gate') return refuse('A gate cannot lead to itself.');
    const past = pastOpenGate(topology, from, to);
    if (past && edgesBetween(topology, past.from, past.to).some(isHandOff))
      return refuse(`"${from}" already leads to "${to}".`);
    const draw = past ? connect(past.from, past.to, details) : asDrawn([from, to], connect(from, to, details));
    return joining([from, to], draw)(topology);
  };
}

function edgeOf(topology: Topology, { from, to, key }: DrawnLine): Edge | undefined {
  const edges = edgesBetween(topology, from, to);
  return edges.find((edge) => edge.key === key) ?? edges[0];
}

/** An error edge passes through no gate, so its ends are all there is to it. */
const isErrorEdge = (topology: Topology, { key }: DrawnLine): boolean =>
  edgeAt(topology, key ?? '')?.onError !== undefined;

export function moveLineEnd(line: DrawnLine, end: 'from' | 'to', name: string, details: EdgeDetails = {}): Command {
  const move: Command = (topology) => {
    const edge = edgeOf(topology, line);
    if (!edge) return refuse(LINE_IS_GONE);
    const result = updateEdge(edge.key, { [end]: name, ...details })(topology);
    return isRefusal(result) ? result : { ...result, select: [edge.key] };
  };
  return joining([name], (topology) =>
    (isErrorEdge(topology, line) ? move : asDrawn([line.from, line.to, name], move))(topology),
  );
}

/** The names at which work enters some nodes, and those at which it leaves them. */
export interface Ends {
  readonly first: readonly string[];
  readonly last: readonly string[];
}

/** The attributes that speak of how an edge arrives, and those that belong to its bound. */
const [OF_ARRIVAL, OF_BOUND] = [
  ['finish', 'join'],
  ['per', 'reflection'],
];

/**
 * The two halves of an edge. Its condition decides whether the first is taken, unless it tests the value that arrives.
 * A way back keeps its bound where it arrives, or the node there would no longer count as the start.
 */
function halvesOf(topology: Topology, edge: Edge): [Edge, Edge] {
  const isWayBack = backEdges(topology).has(edge);
  const arrives = ({ key }: Entry): boolean => OF_ARRIVAL.includes(key) || (isWayBack && OF_BOUND.includes(key));
  const { from, to, when, max, chosen, entries } = edge;
  const moved = { ...(isWayBack && { max }), ...(chosen && { when }) };
  return [
    {
      ...edge,
      ...(isWayBack && { max: undefined }),
      ...(chosen && { when: undefined }),
      entries: entries.filter((entry) => !arrives(entry)),
    },
    { ...plainEdge(from, to), ...moved, entries: entries.filter(arrives) },
  ];
}

/** Leads a line through nodes that are there already. */
export function splitLine(line: DrawnLine, { first, last }: Ends): Command {
  const split: Command = (topology) => {
    const edge = edgeOf(topology, line);
    if (!edge) return refuse(LINE_IS_GONE);
    const [inward, onward] = halvesOf(topology, edge);
    const chosen = topology.language.can.chooseSuccessors ? { chosen: true as const } : {};
    const ways = first.map((to, index) =>
      index === 0 ? { ...inward, to } : { ...withRemarks(inward, {}), to, key: freshKey() },
    );
    const added = last.map((from) => ({ ...onward, ...chosen, from, key: freshKey() }));
    return { topology: withEdges(topology, new Map([[edge, ways]]), added) };
  };
  return joining([...first, ...last], (topology) =>
    (isErrorEdge(topology, line) ? split : asDrawn([line.from, line.to], split))(topology),
  );
}

/** Takes away that one line, and leaves the one on the other side of a gate. */
export function eraseLine(line: DrawnLine): Command {
  return asDrawn([line.from, line.to], (topology) => {
    const edge = edgeOf(topology, line);
    return edge ? { topology: withEdges(topology, new Map([[edge, []]]), []), select: [] } : refuse(LINE_IS_GONE);
  });
}

/** Whether the line that a command draws or moves would close a loop that nothing bounds. */
export function needsBound(topology: Topology, command: Command): boolean {
  const result = command(topology);
  const edge = isRefusal(result) ? undefined : edgeAt(result.topology, result.select?.[0] ?? '');
  if (isRefusal(result) || !edge || edge.max !== undefined || topology.edges.includes(edge)) return false;
  return closesLoop(result.topology, edge.from, edge.to, edge.key);
}
