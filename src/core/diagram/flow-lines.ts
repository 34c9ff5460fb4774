import { anchoredGate, anchorsOf, type GateSide } from '../meaning/anchors';
import { gatesOf, sourceOf, stanceOf, type Stance } from '../meaning/gates';
import { backEdges } from '../meaning/loops';
import { startingNodes } from '../meaning/start';
import type { Edge, ElementKey, Topology, TopologyNode } from '../model/model';
import type { Line } from './diagram';
import { edgeLabel } from './labels';

const ANCHOR_PREFIX = 'anchor:';

/** Whether a key is that of a line between a gate and the node that it stands after or before. */
export const isAnchorKey = (key: string): boolean => key.startsWith(ANCHOR_PREFIX);

/**
 * A line for each edge, and those that lead through the gates. A leading gate comes before the edge's own line and its
 * label, and a trailing one after. `cardKey` gives the card of a name.
 */
export function flowLines(topology: Topology, cardKey: (name: string) => ElementKey): Line[] {
  const [gates, loops] = [gatesOf(topology), backEdges(topology)];
  const stances = new Map(
    topology.nodes
      .filter((node) => node.kind === 'gate' && anchoredGate(topology, node.name) === node)
      .map((gate) => [gate, stanceOf(gates.placesOf(gate))]),
  );
  const gateLines = new Map<string, Line>();
  const usedKeys = new Set<ElementKey>();

  function addGateLine(
    kind: 'passage' | 'anchor',
    gate: TopologyNode,
    side: GateSide,
    name: string,
    other = cardKey(name),
    back = false,
  ): void {
    const [source, target] = side === 'after' ? [other, gate.key] : [gate.key, other];
    const known = gateLines.get(`${source}\n${target}`);
    const plainKey = `${ANCHOR_PREFIX}${gate.key} ${side} ${name}`;
    const key = known?.key ?? (usedKeys.has(plainKey) ? `${plainKey} by ${other}` : plainKey);
    usedKeys.add(key);
    const anchor = { gate: gate.key, side, name };
    gateLines.set(`${source}\n${target}`, { key, kind, source, target, anchor, back: back && (known?.back ?? true) });
  }

  /** Leads from a node through the gates, and gives the last card of them. */
  const leadFrom = (name: string, chain: readonly TopologyNode[]): ElementKey =>
    chain.reduce((last, gate) => {
      addGateLine('passage', gate, 'after', name, last);
      return gate.key;
    }, cardKey(name));

  /** Leads through the gates to a node, and gives the first card of them. */
  const leadTo = (name: string, chain: readonly TopologyNode[], back = false): ElementKey =>
    chain.reduceRight((next, gate) => {
      addGateLine('passage', gate, 'before', name, next, back);
      return gate.key;
    }, cardKey(name));

  const standing = (chain: readonly TopologyNode[], stance: Stance): TopologyNode[] =>
    chain.filter((gate) => stances.get(gate) === stance);

  function edgeLine(edge: Edge): Line {
    const [along, back] = [gates.along(edge), loops.has(edge)];
    const source = along.length > 0 ? leadFrom(edge.from, standing(along, 'leading')) : cardKey(edge.from);
    const target = along.length > 0 ? leadTo(edge.to, standing(along, 'trailing'), back) : cardKey(edge.to);
    const kind = edge.onError === undefined ? 'flow' : 'error';
    // On its way from a node back to the same node, a line first goes forward to its gate.
    return {
      key: edge.key,
      kind,
      source,
      target,
      label: edgeLabel(topology, edge),
      back: back && !(edge.from === edge.to && source !== target),
    };
  }

  const lines = topology.edges.map(edgeLine);
  for (const name of stances.size > 0 ? startingNodes(topology) : [])
    leadTo(name, standing(gates.beforeStart(name), 'trailing'));
  for (const [gate, stance] of stances) {
    const places = gates.placesOf(gate);
    for (const place of places) {
      if (stance === 'aside') addGateLine('anchor', gate, place.kind === 'start' ? 'before' : 'after', sourceOf(place));
      else if (place.kind === 'after') leadFrom(place.name, standing(gates.after(place.name), 'leading'));
    }
    // A gate that acts nowhere yet is tied to the one side that it names.
    const side = anchorsOf(gate, 'after').length > 0 ? 'after' : 'before';
    if (places.length === 0) for (const name of anchorsOf(gate, side)) addGateLine('anchor', gate, side, name);
  }
  return [...lines, ...gateLines.values()];
}
