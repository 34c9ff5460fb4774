import { memoizeWeak } from '../base/memoize';
import type { GateSide } from '../meaning/anchors';
import { nodeNamed } from '../model/lookup';
import type { ElementKey, NodeKind, Topology } from '../model/model';
import { measureCard, type Flag } from './card-face';
import { flowLines } from './flow-lines';
import type { Size } from './geometry';
import { labelTypeOf, labelWith, type Label } from './labels';
import { nodeCards } from './node-cards';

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
/** A `note` is a free note, and a `frame` a named frame that is folded. */
export type CardKind = NodeKind | 'missing' | 'note' | 'frame' | SatelliteKind;

export const isSatellite = (kind: CardKind): kind is SatelliteKind => SATELLITE_KINDS.some((known) => known === kind);

/** A small sign on a card, for a fact that has no line of its own. It takes no room, so it moves nothing. */
export interface Badge {
  readonly icon: CardKind | 'failure' | 'writes' | 'runs';
  /** What it stands for, in a few words: `Uses the stores docs and notes`. */
  readonly text: string;
}

export interface Card extends Size {
  /** The node's key, or `missing:NAME` for a name that the flow uses and nothing declares. */
  readonly key: ElementKey;
  readonly kind: CardKind;
  readonly name: string;
  /** The whole name, in rows that fit the card. */
  readonly nameRows: readonly string[];
  /** What says most about it after its name: a node's kind and model, or a schedule's times. */
  readonly subtitle?: string;
  readonly flags?: readonly Flag[];
  readonly badges?: readonly Badge[];
  /** The whole note. The card has a row for its first words. */
  readonly note?: string;
  /** The cards that a folded frame stands for. */
  readonly members?: readonly Card[];
}

/** What a line that is not flow says of its two cards. */
export type Relation = 'starts' | 'uses' | 'controls' | 'fails' | 'hooks';

/** A named outline around some cards. */
export interface Frame {
  readonly key: ElementKey;
  readonly title: string;
  readonly members: readonly ElementKey[];
}

export interface Line {
  /** The edge's key, or one of its own for a line that places a gate. */
  readonly key: ElementKey;
  readonly source: ElementKey;
  readonly target: ElementKey;
  /** A `passage` carries the flow into or out of a gate. An `anchor` ties on a gate that the flow cannot be drawn through. */
  readonly kind: 'flow' | 'error' | 'passage' | 'anchor' | 'relation';
  /** Present when `kind` is `relation`. */
  readonly relation?: Relation;
  /** It leads back to where the flow has already been. */
  readonly back: boolean;
  readonly label?: Label;
  readonly note?: string;
  /** The field of a gate that a passage or an anchor stands for. */
  readonly anchor?: { readonly gate: ElementKey; readonly side: GateSide; readonly name: string };
}

/** What is drawn for a topology, before anything has a position. */
export interface Diagram {
  readonly cards: readonly Card[];
  readonly lines: readonly Line[];
  readonly frames?: readonly Frame[];
}

const isSameLine = (a: Line, b: Line | undefined): boolean =>
  a.key === b?.key &&
  a.source === b.source &&
  a.target === b.target &&
  a.kind === b.kind &&
  a.back === b.back &&
  a.label?.rows.join('\n') === b.label?.rows.join('\n');

/** Whether everything in the two would be in the same place, as after most keystrokes. */
export const hasSameShape = (a: Diagram, b: Diagram): boolean =>
  a.cards.length === b.cards.length &&
  a.lines.length === b.lines.length &&
  a.cards.every(({ key, width, height }, index) => {
    const other = b.cards[index];
    return key === other?.key && width === other.width && height === other.height;
  }) &&
  a.lines.every((line, index) => isSameLine(line, b.lines[index]));

/** The size of a new card, whose name is short. */
export function cardSize(kind: CardKind): Size {
  const { width, height } = measureCard(kind, kind, kind === 'gate' || isSatellite(kind) ? undefined : kind);
  return { width, height };
}

const plainCard = (key: ElementKey, kind: CardKind, name: string, subtitle?: string): Card => ({
  key,
  kind,
  name,
  subtitle,
  ...measureCard(kind, name, subtitle),
});

export const satelliteCard: (key: ElementKey, kind: SatelliteKind, name: string, subtitle?: string) => Card = plainCard;

export const relationLine = (
  key: ElementKey,
  relation: Relation,
  source: ElementKey,
  target: ElementKey,
  text?: string,
): Line => ({
  key,
  kind: 'relation',
  relation,
  source,
  target,
  back: false,
  label: labelWith([text ?? ''], labelTypeOf({ kind: 'relation' })),
});

/** The nodes and the flow. Layers add to it. */
export const diagramOf = memoizeWeak((topology: Topology): Diagram => {
  const missing = new Set<string>();
  const lines = flowLines(topology, (name) => {
    const key = nodeNamed(topology, name)?.key;
    if (key === undefined) missing.add(name);
    return key ?? `missing:${name}`;
  });
  const undeclared = [...missing].map((name) => plainCard(`missing:${name}`, 'missing', name, 'Not declared'));
  return { cards: [...nodeCards(topology), ...undeclared], lines };
});
