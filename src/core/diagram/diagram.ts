import { anchoredGate, type GateSide } from '../commands/edges';
import { asList, listAt } from '../model/entries';
import { edgesBetween, groupBy, nodeNamed } from '../model/lookup';
import type { Edge, ElementKey, NodeKind, Topology, TopologyNode } from '../model/model';
import type { Size } from './geometry';

export interface Card extends Size {
  /** The node's key, or `missing:NAME` for a name that the flow uses and nothing declares. */
  readonly key: ElementKey;
  readonly kind: NodeKind | 'missing';
  readonly name: string;
}

export interface Label extends Size {
  readonly lines: readonly string[];
}

export interface Link {
  /** The edge's key, or one of its own for a link that places a gate. */
  readonly key: ElementKey;
  readonly source: ElementKey;
  readonly target: ElementKey;
  /** `passage` carries edges on from the gate that they run into; `anchor` ties a gate to a node where no edge runs. */
  readonly kind: 'flow' | 'error' | 'passage' | 'anchor';
  /** It leads back to where the flow has already been. */
  readonly back: boolean;
  readonly label?: Label;
  /** The field of a gate that a passage or an anchor stands for. */
  readonly anchor?: { readonly gate: ElementKey; readonly side: GateSide; readonly name: string };
}

/** What is drawn for a topology, before anything has a position. */
export interface Diagram {
  readonly cards: readonly Card[];
  readonly links: readonly Link[];
}

const CARD: Size = { width: 200, height: 76 };
const SMALL_CARD: Size = { width: 176, height: 48 };
export const cardSize = (kind: Card['kind']): Size => (kind === 'gate' || kind === 'missing' ? SMALL_CARD : CARD);

/** Labels are set in an 11px monospaced face, so their size is known without measuring. */
const LABEL = { characterWidth: 6.6, lineHeight: 15, paddingX: 8, paddingY: 3, longest: 32 };

/** What there is to say of an edge beside its ends and its condition. */
export function edgeDetails({ max, onError, entries }: Edge): string[] {
  return [
    ...(onError === undefined ? [] : [`on ${onError || 'error'}`]),
    ...(max === undefined ? [] : [`max ${max}`]),
    ...entries.map(({ key, value }) => [key, ...asList(value)].join(' ')),
  ];
}

const isBare = ({ when, max, onError, entries }: Edge): boolean =>
  (when ?? max ?? onError) === undefined && entries.length === 0;

export function labelLinesOf(edge: Edge): string[] {
  const { when, from } = edge;
  const condition = when?.startsWith(`${from}.`) ? when.slice(from.length + 1) : when;
  return [condition ?? '', edgeDetails(edge).join(' · ')];
}

export function labelWith(texts: readonly string[]): Label | undefined {
  const lines = texts
    .filter(Boolean)
    .map((line) => (line.length > LABEL.longest ? `${line.slice(0, LABEL.longest - 1)}…` : line));
  if (lines.length === 0) return undefined;
  const width = Math.ceil(Math.max(...lines.map((line) => line.length)) * LABEL.characterWidth) + 2 * LABEL.paddingX;
  return { lines, width, height: lines.length * LABEL.lineHeight + 2 * LABEL.paddingY };
}

type Draft = Omit<Link, 'back'> & { readonly bounded?: boolean; back: boolean };

/**
 * A depth-first search from the roots finds the links that close a cycle. Unbounded links are followed first, so that
 * in a bounded loop it is the link with the `max` that leads back.
 */
function markBackLinks(cards: readonly Card[], drafts: readonly Draft[], entry: ElementKey | undefined): void {
  const unbounded = drafts.filter(({ bounded }) => !bounded);
  const leaving = groupBy([...unbounded, ...drafts.filter(({ bounded }) => bounded)], (link) => link.source);
  const entered = new Set(unbounded.filter(({ source, target }) => source !== target).map(({ target }) => target));
  const isOpen = new Map<ElementKey, boolean>();
  const stack: { key: ElementKey; links: readonly Draft[]; next: number }[] = [];
  function enter(key: ElementKey): void {
    isOpen.set(key, true);
    stack.push({ key, links: leaving.get(key) ?? [], next: 0 });
  }
  const roots = drafts.map(({ source }) => source).filter((key) => !entered.has(key));
  for (const start of [...(entry ? [entry] : []), ...roots, ...cards.map(({ key }) => key)]) {
    if (!isOpen.has(start)) enter(start);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const link = top.links[top.next++];
      if (!link) {
        isOpen.set(top.key, false);
        stack.pop();
      } else if (isOpen.has(link.target)) link.back = isOpen.get(link.target) === true;
      else enter(link.target);
    }
  }
}

function cardOf(key: ElementKey, kind: Card['kind'], name: string): Card {
  const { width, height } = cardSize(kind);
  return { key, kind, name, width, height };
}

const pairOf = (from: string, to: string): string => `${from}\n${to}`;
const anchorsOf = (gate: TopologyNode, side: GateSide): string[] =>
  listAt(gate.entries, side).filter((name) => !/^write\s/.test(name));

export function diagramOf(topology: Topology): Diagram {
  const missing = new Set<string>();
  const cardKey = (name: string): ElementKey =>
    nodeNamed(topology, name)?.key ?? (missing.add(name) && `missing:${name}`);
  const anchorLink = (gate: TopologyNode, side: GateSide, name: string): Draft => ({
    key: `anchor:${gate.key} ${side} ${name}`,
    kind: 'anchor',
    source: side === 'after' ? cardKey(name) : gate.key,
    target: side === 'after' ? gate.key : cardKey(name),
    anchor: { gate: gate.key, side, name },
    back: false,
  });

  const gateLinks: Draft[] = [];
  const firstGateOn = new Map<string, ElementKey>();
  for (const gate of topology.nodes
    .filter((node) => node.kind === 'gate' && anchoredGate(topology, node.name) === node)
    .toReversed()) {
    const [afters, befores] = [anchorsOf(gate, 'after'), anchorsOf(gate, 'before')];
    const [after = '', before = ''] = [afters[0], befores[0]];
    const hasEdge = edgesBetween(topology, after, before).some((edge) => edge.onError === undefined);
    if (afters.length === 1 && befores.length === 1 && hasEdge) {
      const link = anchorLink(gate, 'before', before);
      gateLinks.push({ ...link, kind: 'passage', target: firstGateOn.get(pairOf(after, before)) ?? link.target });
      firstGateOn.set(pairOf(after, before), gate.key);
    } else {
      for (const name of new Set(afters)) gateLinks.push(anchorLink(gate, 'after', name));
      for (const name of new Set(befores)) gateLinks.push(anchorLink(gate, 'before', name));
    }
  }
  const gateOn = ({ from, to, onError }: Edge): ElementKey | undefined =>
    firstGateOn.size > 0 && onError === undefined ? firstGateOn.get(pairOf(from, to)) : undefined;
  const edgeLinks = topology.edges.map((edge): Draft => ({
    key: edge.key,
    kind: edge.onError === undefined ? 'flow' : 'error',
    source: cardKey(edge.from),
    target: gateOn(edge) ?? cardKey(edge.to),
    label: isBare(edge) ? undefined : labelWith(labelLinesOf(edge)),
    bounded: edge.max !== undefined,
    back: false,
  }));
  const cards = [
    ...topology.nodes.map(({ key, kind, name }) => cardOf(key, kind, name)),
    ...[...missing].map((name) => cardOf(`missing:${name}`, 'missing', name)),
  ];
  const entry = nodeNamed(topology, listAt(topology.sections, 'entrypoint')[0] ?? '')?.key;
  const links = [...edgeLinks, ...gateLinks];
  markBackLinks(cards, links, entry);
  return { cards, links };
}
