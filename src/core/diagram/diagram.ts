import { anchoredGate, type GateSide } from '../commands/edges';
import { asList, listAt } from '../model/entries';
import { edgesBetween, groupBy, nodeNamed } from '../model/lookup';
import type { Edge, ElementKey, NodeKind, Topology, TopologyNode } from '../model/model';
import type { Size } from './geometry';

/** What stands around the flow and is no step of it. */
export const SATELLITE_KINDS = [
  'trigger',
  'schedule',
  'interface',
  'store',
  'server',
  'skill',
  'tool',
  'file',
  'hook',
] as const;
export type SatelliteKind = (typeof SATELLITE_KINDS)[number];
export type CardKind = NodeKind | 'missing' | SatelliteKind;

export const isSatellite = (kind: CardKind): kind is SatelliteKind => SATELLITE_KINDS.some((known) => known === kind);

/** A small sign on a card, for a fact that has no line of its own. It takes no room, so it moves nothing. */
export interface Badge {
  readonly icon: CardKind | 'failure';
  /** What it stands for, in a few words: `Uses the stores docs and notes`. */
  readonly text: string;
}

export interface Card extends Size {
  /** The node's key, or `missing:NAME` for a name that the flow uses and nothing declares. */
  readonly key: ElementKey;
  readonly kind: CardKind;
  readonly name: string;
  /** What says most about it after its name, such as a schedule's times. */
  readonly detail?: string;
  readonly badges?: readonly Badge[];
}

/** What a line that is not flow says of its two cards. */
export type Relation = 'starts' | 'uses' | 'controls' | 'fails' | 'hooks';

/** A named outline around some cards. */
export interface Frame {
  readonly key: ElementKey;
  readonly title: string;
  readonly members: readonly ElementKey[];
}

export interface Label extends Size {
  readonly rows: readonly string[];
}

export interface Line {
  /** The edge's key, or one of its own for a line that places a gate. */
  readonly key: ElementKey;
  readonly source: ElementKey;
  readonly target: ElementKey;
  /** `passage` carries edges on from the gate that they run into; `anchor` ties a gate to a node where no edge runs. */
  readonly kind: 'flow' | 'error' | 'passage' | 'anchor' | 'relation';
  /** Present when `kind` is `relation`. */
  readonly relation?: Relation;
  /** It leads back to where the flow has already been. */
  readonly back: boolean;
  readonly label?: Label;
  /** The field of a gate that a passage or an anchor stands for. */
  readonly anchor?: { readonly gate: ElementKey; readonly side: GateSide; readonly name: string };
}

/** What is drawn for a topology, before anything has a position. */
export interface Diagram {
  readonly cards: readonly Card[];
  readonly lines: readonly Line[];
  readonly frames?: readonly Frame[];
}

const CARD: Size = { width: 200, height: 76 };
const SMALL_CARD: Size = { width: 176, height: 48 };
export const cardSize = (kind: Card['kind']): Size =>
  kind === 'gate' || kind === 'missing' || isSatellite(kind) ? SMALL_CARD : CARD;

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

export function labelRowsOf(edge: Edge): string[] {
  const { when, from } = edge;
  const condition = when?.startsWith(`${from}.`) ? when.slice(from.length + 1) : when;
  return [condition ?? '', edgeDetails(edge).join(' · ')];
}

export function labelWith(texts: readonly string[]): Label | undefined {
  const rows = texts
    .filter(Boolean)
    .map((row) => (row.length > LABEL.longest ? `${row.slice(0, LABEL.longest - 1)}…` : row));
  if (rows.length === 0) return undefined;
  const width = Math.ceil(Math.max(...rows.map((row) => row.length)) * LABEL.characterWidth) + 2 * LABEL.paddingX;
  return { rows, width, height: rows.length * LABEL.lineHeight + 2 * LABEL.paddingY };
}

type Draft = Omit<Line, 'back'> & { readonly bounded?: boolean; back: boolean };

/**
 * A depth-first search from the roots finds the lines that close a cycle. Unbounded lines are followed first, so that
 * in a bounded loop it is the line with the `max` that leads back.
 */
function markBackLines(cards: readonly Card[], drafts: readonly Draft[], entry: ElementKey | undefined): void {
  const unbounded = drafts.filter(({ bounded }) => !bounded);
  const leaving = groupBy([...unbounded, ...drafts.filter(({ bounded }) => bounded)], (line) => line.source);
  const entered = new Set(unbounded.filter(({ source, target }) => source !== target).map(({ target }) => target));
  const isOpen = new Map<ElementKey, boolean>();
  const stack: { key: ElementKey; lines: readonly Draft[]; next: number }[] = [];
  function enter(key: ElementKey): void {
    isOpen.set(key, true);
    stack.push({ key, lines: leaving.get(key) ?? [], next: 0 });
  }
  const roots = drafts.map(({ source }) => source).filter((key) => !entered.has(key));
  for (const start of [...(entry ? [entry] : []), ...roots, ...cards.map(({ key }) => key)]) {
    if (!isOpen.has(start)) enter(start);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const line = top.lines[top.next++];
      if (!line) {
        isOpen.set(top.key, false);
        stack.pop();
      } else if (isOpen.has(line.target)) line.back = isOpen.get(line.target) === true;
      else enter(line.target);
    }
  }
}

function cardOf(key: ElementKey, kind: Card['kind'], name: string): Card {
  const { width, height } = cardSize(kind);
  return { key, kind, name, width, height };
}

export const satelliteCard = (key: ElementKey, kind: SatelliteKind, name: string, detail?: string): Card => ({
  ...cardOf(key, kind, name),
  detail,
});

export const relationLine = (
  key: ElementKey,
  relation: Relation,
  source: ElementKey,
  target: ElementKey,
  text?: string,
): Line => ({ key, kind: 'relation', relation, source, target, back: false, label: labelWith([text ?? '']) });

const pairOf = (from: string, to: string): string => `${from}\n${to}`;
const anchorsOf = (gate: TopologyNode, side: GateSide): string[] =>
  listAt(gate.entries, side).filter((name) => !/^write\s/.test(name));

export function diagramOf(topology: Topology): Diagram {
  const missing = new Set<string>();
  const cardKey = (name: string): ElementKey =>
    nodeNamed(topology, name)?.key ?? (missing.add(name) && `missing:${name}`);
  const anchorLine = (gate: TopologyNode, side: GateSide, name: string): Draft => ({
    key: `anchor:${gate.key} ${side} ${name}`,
    kind: 'anchor',
    source: side === 'after' ? cardKey(name) : gate.key,
    target: side === 'after' ? gate.key : cardKey(name),
    anchor: { gate: gate.key, side, name },
    back: false,
  });

  const gateLines: Draft[] = [];
  const firstGateOn = new Map<string, ElementKey>();
  for (const gate of topology.nodes
    .filter((node) => node.kind === 'gate' && anchoredGate(topology, node.name) === node)
    .toReversed()) {
    const [afters, befores] = [anchorsOf(gate, 'after'), anchorsOf(gate, 'before')];
    const [after = '', before = ''] = [afters[0], befores[0]];
    const hasEdge = edgesBetween(topology, after, before).some((edge) => edge.onError === undefined);
    if (afters.length === 1 && befores.length === 1 && hasEdge) {
      const line = anchorLine(gate, 'before', before);
      gateLines.push({ ...line, kind: 'passage', target: firstGateOn.get(pairOf(after, before)) ?? line.target });
      firstGateOn.set(pairOf(after, before), gate.key);
    } else {
      for (const name of new Set(afters)) gateLines.push(anchorLine(gate, 'after', name));
      for (const name of new Set(befores)) gateLines.push(anchorLine(gate, 'before', name));
    }
  }
  const gateOn = ({ from, to, onError }: Edge): ElementKey | undefined =>
    firstGateOn.size > 0 && onError === undefined ? firstGateOn.get(pairOf(from, to)) : undefined;
  const edgeLines = topology.edges.map((edge): Draft => ({
    key: edge.key,
    kind: edge.onError === undefined ? 'flow' : 'error',
    source: cardKey(edge.from),
    target: gateOn(edge) ?? cardKey(edge.to),
    label: isBare(edge) ? undefined : labelWith(labelRowsOf(edge)),
    bounded: edge.max !== undefined,
    back: false,
  }));
  const cards = [
    ...topology.nodes.map(({ key, kind, name }) => cardOf(key, kind, name)),
    ...[...missing].map((name) => cardOf(`missing:${name}`, 'missing', name)),
  ];
  const entry = nodeNamed(topology, listAt(topology.sections, 'entrypoint')[0] ?? '')?.key;
  const lines = [...edgeLines, ...gateLines];
  markBackLines(cards, lines, entry);
  return { cards, lines };
}
