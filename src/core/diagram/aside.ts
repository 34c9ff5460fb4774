// Places for the cards that are no step of the flow: near what they touch, or packed beside the picture.
import { groupBy } from '../model/lookup';
import type { ElementKey } from '../model/model';
import { isSatellite, type Card, type Diagram, type Line } from './diagram';
import { zoomToFit } from './fit';
import {
  blockDistance,
  boundsOf,
  boxAround,
  BoxIndex,
  centreOf,
  grown,
  segmentsOf,
  type Box,
  type Direction,
  type Point,
} from './geometry';
import type { Placed } from './routes';
import { ahead, downstreamOf, HEADINGS, isLevel, portOn, turned } from './routing/ports';

/** The cards that the flow's lines join, with those lines. */
export function flowPart({ cards, lines }: Diagram): Diagram {
  const flow = lines.filter(({ kind }) => kind !== 'relation');
  const joined = new Set<ElementKey>();
  for (const { source, target } of flow) joined.add(source).add(target);
  return { cards: cards.filter(({ key }) => joined.has(key)), lines: flow.length === lines.length ? lines : flow };
}

const GAP = { card: 26, line: 14, beside: 44, loose: 64 };
/** A card that touches many is placed by the first few. */
const PARTNERS_HEEDED = 8;
const [DISTANCES, SHIFTS] = [
  [0, 40, 90, 150, 220, 300, 400],
  [0, 1, -1, 2, -2, 3, -3],
];

interface Partner {
  readonly box: Box;
  readonly line: Line;
}

/** What is placed so far. */
class Ground {
  private readonly taken = new BoxIndex();
  bounds: Box | undefined;

  add(box: Box, margin: number): void {
    this.taken.add(grown(box, margin));
    this.bounds = boundsOf([this.bounds ?? box, box]);
  }

  isFree(box: Box): boolean {
    return !this.taken.hit(box);
  }

  /** How much smaller the first view would be with the box in it, from 0 to 1. Above a zoom of 1 there is room to spare. */
  lossWith(box: Box): number {
    const [before, after] = [this.bounds ?? box, boundsOf([this.bounds ?? box, box]) ?? box];
    return 1 - Math.min(1, zoomToFit(after)) / Math.min(1, zoomToFit(before));
  }
}

/** Places on the four sides of a partner, nearer and further, in line with it and shifted. */
function* placesAround(card: Card, { box, line }: Partner): Generator<Box> {
  for (const heading of HEADINGS) {
    const [along, across] = isLevel(heading) ? (['width', 'height'] as const) : (['height', 'width'] as const);
    const least =
      (isLevel(heading) ? GAP.beside : GAP.card + 6) + (line.label ? line.label[along] + 8 : 0) + card[along] / 2;
    for (const distance of DISTANCES) {
      const inLine = ahead(portOn(box, heading), heading, least + distance);
      for (const shift of SHIFTS)
        yield boxAround(ahead(inLine, isLevel(heading) ? 1 : 0, shift * (card[across] + GAP.card)), card);
    }
  }
}

function bestPlace(card: Card, partners: readonly Partner[], ground: Ground, direction: Direction): Box | undefined {
  const upstream = turned(downstreamOf(direction), 2);
  const costOf = (place: Box): number => {
    const centre = centreOf(place);
    let sum = 0;
    for (const { box, line } of partners) {
      // What starts a node belongs before it.
      const isStarter = line.relation === 'starts' && line.source === card.key;
      const other = isStarter ? ahead(portOn(box, upstream), upstream, 80) : centreOf(box);
      const isInLine = centre.x === centreOf(box).x || centre.y === centreOf(box).y;
      // Cards are wider than high, so a step to the side is a shorter line than it seems from their middles.
      sum += blockDistance({ x: centre.x * 0.5, y: centre.y }, { x: other.x * 0.5, y: other.y }) + (isInLine ? 0 : 50);
    }
    return sum / partners.length + 3000 * ground.lossWith(place);
  };
  let best: { place: Box; cost: number } | undefined;
  for (const partner of partners) {
    for (const place of placesAround(card, partner)) {
      const cost = costOf(place);
      if (cost < (best?.cost ?? Infinity) && ground.isFree(place)) best = { place, cost };
    }
  }
  return best?.place;
}

/** Rows of cards from a corner, as many in each as `columns`. */
function shelved(cards: readonly Card[], corner: Point, columns: number): Box[] {
  const width = cards.reduce((most, card) => Math.max(most, card.width), 0) + GAP.card;
  const boxes: Box[] = [];
  for (let [first, y] = [0, corner.y]; first < cards.length; first += columns) {
    const row = cards.slice(first, first + columns);
    row.forEach((card, column) =>
      boxes.push({ x: corner.x + column * width, y, width: card.width, height: card.height }),
    );
    y += row.reduce((most, card) => Math.max(most, card.height), 0) + GAP.card + 6;
  }
  return boxes;
}

/** A block to the right of the picture or below it, in the shape that costs the first view least. */
function packed(cards: readonly Card[], bounds: Box | undefined): Box[] {
  const corners = bounds
    ? [
        { x: bounds.x + bounds.width + GAP.loose, y: bounds.y },
        { x: bounds.x, y: bounds.y + bounds.height + GAP.loose },
      ]
    : [{ x: 0, y: 0 }];
  let best = { boxes: [] as Box[], zoom: 0 };
  for (const corner of corners) {
    for (let columns = 1; columns <= cards.length; columns = Math.ceil(columns * 1.3)) {
      const boxes = shelved(cards, corner, columns);
      const whole = boundsOf(bounds ? [bounds, ...boxes] : boxes);
      const zoom = whole ? Math.min(1, zoomToFit(whole)) : 0;
      if (zoom > best.zoom) best = { boxes, zoom };
    }
  }
  return best.boxes;
}

/** Positions for `cards`, which have none yet, clear of all that is `placed`. */
export function placeAside(
  cards: readonly Card[],
  { lines }: Diagram,
  placed: Placed,
  direction: Direction,
): Map<ElementKey, Point> {
  const ground = new Ground();
  const boxes = new Map(placed.boxes);
  for (const box of boxes.values()) ground.add(box, GAP.card - 1);
  for (const { points, labelBox } of placed.routes.values())
    for (const box of [...segmentsOf(points), ...(labelBox ? [labelBox] : [])]) ground.add(box, GAP.line);
  const ends = lines.flatMap((line) =>
    line.kind === 'relation'
      ? [
          { line, key: line.source, other: line.target },
          { line, key: line.target, other: line.source },
        ]
      : [],
  );
  const relations = groupBy(ends, ({ key }) => key);
  const positions = new Map<ElementKey, Point>();
  function put({ key }: Card, place: Box): void {
    const box = { ...place, x: Math.round(place.x), y: Math.round(place.y) };
    positions.set(key, { x: box.x, y: box.y });
    boxes.set(key, box);
    ground.add(box, GAP.card - 1);
  }
  function putNearPartners(card: Card): void {
    const partners = (relations.get(card.key) ?? [])
      .flatMap(({ line, other }) => [boxes.get(other) ?? []].flat().map((box) => ({ box, line })))
      .slice(0, PARTNERS_HEEDED);
    const place = bestPlace(card, partners, ground, direction);
    if (place) put(card, place);
  }
  const waiting = (among: readonly Card[]): Card[] => among.filter(({ key }) => !positions.has(key));
  function pack(some: readonly Card[]): void {
    const places = packed(some, ground.bounds);
    some.forEach((card, index) => places[index] && put(card, places[index]));
  }

  // Those with one partner go first: they have the best claim to the places beside it.
  const inOrder = cards.toSorted((a, b) => (relations.get(a.key)?.length ?? 0) - (relations.get(b.key)?.length ?? 0));
  for (const card of inOrder) putNearPartners(card);
  for (const card of waiting(inOrder)) putNearPartners(card);
  pack(waiting(cards).filter(({ kind }) => !isSatellite(kind)));
  for (const card of waiting(inOrder)) putNearPartners(card);
  pack(waiting(cards));
  return positions;
}
