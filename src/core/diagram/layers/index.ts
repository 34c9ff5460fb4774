// The flow's diagram with what stands around it. A layer that is on adds cards and lines; one that is off leaves marks.
import { memoizeWeak } from '../../base/memoize';
import { listedClauses } from '../../base/text/wording';
import { groupBy, nodeAt } from '../../model/lookup';
import type { ElementKey, Topology } from '../../model/model';
import { diagramOf, relationLine, satelliteCard, type Badge, type Card, type Diagram, type Line } from '../diagram';
import { withNotesDrawn } from '../notes';
import { framesOf, titlesOf } from './frames';
import { LAYERS, RELATION_OF, type Layer } from './layer';
import { otherEnd, satelliteAt, systemOf, tiesOf } from './system';
import type { Tie } from './ties';

export { LAYERS, LAYER_TEXTS, parseLayers, withLayerToggled, type Layer } from './layer';
export { followSatellites } from './follow';
export type { Satellite } from './satellites';
export { drawsPaths, MOST_NODES_WITH_PATHS, otherEnd, satelliteAt, tieAt, tiesOf } from './system';
export type { Cause, Tie } from './ties';

export const cardName = (topology: Topology, key: ElementKey): string =>
  (nodeAt(topology, key) ?? satelliteAt(topology, key))?.name ?? '';

/** `writer uses notes` */
export const describeTie = (topology: Topology, { source, verb, target }: Tie): string =>
  `${cardName(topology, source)} ${verb} ${cardName(topology, target)}`;

const isShown = (topology: Topology, { layer, source, target }: Tie, layers: readonly Layer[]): boolean =>
  [layer, satelliteAt(topology, source)?.layer, satelliteAt(topology, target)?.layer].every(
    (needed) => needed === undefined || layers.includes(needed),
  );

/** One mark for each kind of thing that the card's hidden ties lead to. */
function withMarks(topology: Topology, card: Card, layers: readonly Layer[]): Card {
  const hidden = tiesOf(topology, card.key).filter((tie) => !isShown(topology, tie, layers));
  const node = layers.includes('frames') ? undefined : nodeAt(topology, card.key);
  // The card's flag names the file that it comes from.
  const frames = node ? titlesOf({ ...node, file: undefined }) : [];
  if (hidden.length + frames.length === 0) return card;
  function iconOf(tie: Tie): Badge['icon'] {
    if (tie.layer === 'failure') return 'failure';
    const controller = nodeAt(topology, tie.source)?.kind === 'group' ? 'group' : 'orchestrator';
    return satelliteAt(topology, otherEnd(tie, card.key))?.kind ?? controller;
  }
  const marks = [...groupBy(hidden, iconOf)].map(([icon, ties]) => ({
    icon,
    text: listedClauses(ties.map((tie) => describeTie(topology, tie))),
  }));
  if (frames.length > 0) marks.push({ icon: 'frame', text: frames.join(', ') });
  return { ...card, badges: [...(card.badges ?? []), ...marks] };
}

/** Lines that leave or reach one card with the same words say them once. */
function linesOf(ties: readonly Tie[]): Line[] {
  const said = new Set<string>();
  return ties.map(({ key, layer, source, target, label }) => {
    const sayings = [`${label} from ${source}`, `${label} to ${target}`];
    const isSaid = sayings.some((saying) => said.has(saying));
    for (const saying of sayings) said.add(saying);
    return relationLine(key, RELATION_OF[layer], source, target, isSaid ? undefined : label);
  });
}

function layered(topology: Topology, layers: readonly Layer[]): Diagram {
  const [flow, { satellites, ties }] = [diagramOf(topology), systemOf(topology)];
  const around = [...satellites.values()]
    .filter(({ layer }) => layers.includes(layer))
    .map(({ key, kind, name, subtitle }) => satelliteCard(key, kind, name, subtitle));
  return {
    cards: [...flow.cards.map((card) => withMarks(topology, card, layers)), ...around],
    lines: [...flow.lines, ...linesOf([...ties.values()].filter((tie) => isShown(topology, tie, layers)))],
    frames: layers.includes('frames') ? framesOf(topology) : undefined,
  };
}

const diagramsOf = memoizeWeak<Topology, Map<string, Diagram>>(() => new Map());

export function layeredDiagram(topology: Topology, layers: readonly Layer[]): Diagram {
  const [known, key] = [diagramsOf(topology), layers.join()];
  const diagram = known.get(key) ?? withNotesDrawn(topology, layered(topology, layers));
  known.set(key, diagram);
  return diagram;
}

export interface LayerSize {
  readonly cards: number;
  readonly lines: number;
  readonly frames: number;
}

export function sizeOfLayer(topology: Topology, layer: Layer): LayerSize {
  const { satellites, ties } = systemOf(topology);
  const count = (parts: Iterable<{ readonly layer: Layer }>): number =>
    [...parts].filter((part) => part.layer === layer).length;
  return {
    cards: count(satellites.values()),
    lines: count(ties.values()),
    frames: layer === 'frames' ? framesOf(topology).length : 0,
  };
}

/** What a first view holds while its names can still be read and its lines followed. */
const ROOM = { cards: 22, lines: 24 };
/** The layers that explain most come first. Files and frames repeat much of what the flow says, and wait to be asked for. */
const BY_WORTH: readonly Layer[] = ['controls', 'failure', 'starts', 'uses', 'hooks'];
/** These are lines between nodes, and take no room from the names. */
const BETWEEN_NODES: readonly Layer[] = ['controls', 'failure'];

/** The layers that are on when a document opens: each in turn, until the first view is full. An empty one is always on. */
export function firstLayers(topology: Topology): readonly Layer[] {
  const total = { cards: topology.nodes.length, lines: 0 };
  const chosen = BY_WORTH.filter((layer) => {
    const { cards, lines } = sizeOfLayer(topology, layer);
    total.cards += cards;
    total.lines += lines;
    const fits = total.lines <= ROOM.lines && (total.cards <= ROOM.cards || BETWEEN_NODES.includes(layer));
    return fits || cards + lines === 0;
  });
  return LAYERS.filter((layer) => chosen.includes(layer));
}

/**
 * The cards and lines that a card is tied to. Past a card that is not drawn it reaches the others that share it, and
 * gives for each the words that stand in for the missing line.
 */
export function touchedBy(topology: Topology, key: ElementKey, layers: readonly Layer[]): Map<ElementKey, string[]> {
  const touched = new Map<ElementKey, string[]>();
  function touch(other: ElementKey, words?: string): void {
    const known = touched.get(other) ?? [];
    if (other !== key) touched.set(other, words === undefined || known.includes(words) ? known : [...known, words]);
  }
  for (const tie of tiesOf(topology, key)) {
    const other = otherEnd(tie, key);
    const between = satelliteAt(topology, other);
    if (isShown(topology, tie, layers)) for (const drawn of [tie.key, other]) touch(drawn);
    else if (!between || layers.includes(between.layer)) touch(other, tie.label ?? tie.verb);
    else for (const further of tiesOf(topology, other)) touch(otherEnd(further, other), between.name);
  }
  return touched;
}
