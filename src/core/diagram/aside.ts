// Places for the cards that are no step of the flow: near what they touch, or packed beside the picture.
import { groupBy } from '../model/lookup';
import type { ElementKey } from '../model/model';
import { isSatellite, type Card, type Diagram, type Line } from './diagram';
import { zoomToFit } from './fit';
import { boundsOf, grown, segmentsOf, type Box, type Direction, type Point } from './geometry';
import { bestPlace, GAP, Ground, type Partner } from './ground';
import type { Placed } from './routes';

/** A card that touches many is placed by the first few. */
const PARTNERS_HEEDED = 12;

interface End {
  readonly line: Line;
  readonly key: ElementKey;
  readonly other: ElementKey;
}

function relationsByCard(lines: readonly Line[]): Map<ElementKey, End[]> {
  const ends = lines
    .filter(({ kind }) => kind === 'relation')
    .flatMap((line) => [
      { line, key: line.source, other: line.target },
      { line, key: line.target, other: line.source },
    ]);
  return groupBy(ends, ({ key }) => key);
}

/**
 * Several first steps stand side by side, with no room at their flanks. So what is tied to first steps alone joins the
 * layout as if it came before them, and gets its room there.
 */
function linesIntoFlow(cards: readonly Card[], lines: readonly Line[], flow: readonly Line[]): Line[] {
  const reached = new Set(flow.filter(({ back }) => !back).map(({ target }) => target));
  const firsts = new Set(flow.map(({ source }) => source).filter((key) => !reached.has(key)));
  const relations = relationsByCard(lines);
  const leads = cards
    .filter(({ key }) => !firsts.has(key) && !reached.has(key))
    .flatMap(({ key, kind }) => {
      const ends = relations.get(key) ?? [];
      const own = isSatellite(kind) ? ends : ends.filter(({ line }) => line.source === key);
      return own.every(({ other }) => firsts.has(other)) ? own : [];
    });
  if (new Set(leads.map(({ other }) => other)).size < 2) return [];
  // The triggers of an orchestrator stand in a row before it in turn.
  const triggers = [...new Set(leads.map(({ key }) => key))]
    .flatMap((key) => relations.get(key) ?? [])
    .filter(({ line, key }) => line.relation === 'starts' && line.target === key)
    .map(({ line, key, other }) => ({ line, key: other, other: key }));
  return [...leads, ...triggers].map(({ line, key, other }) => ({
    key: line.key,
    kind: 'flow',
    source: key,
    target: other,
    back: false,
  }));
}

/** The part of a diagram that is laid out in layers: the flow's lines and the cards that they join. */
export function flowPart({ cards, lines }: Diagram): Diagram {
  const steps = lines.filter(({ kind }) => kind !== 'relation');
  const flow = steps.length === lines.length ? lines : [...steps, ...linesIntoFlow(cards, lines, steps)];
  const joined = new Set<ElementKey>();
  for (const { source, target } of flow) joined.add(source).add(target);
  return { cards: cards.filter(({ key }) => joined.has(key)), lines: flow };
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

/** One column in a corner that the picture leaves empty, which costs the first view nothing. */
function tucked(cards: readonly Card[], ground: Ground): Box[] | undefined {
  const [{ bounds }, block] = [ground, boundsOf(shelved(cards, { x: 0, y: 0 }, 1))];
  if (!bounds || !block || block.width > bounds.width || block.height > bounds.height) return undefined;
  const corner = [bounds.y, bounds.y + bounds.height - block.height]
    .flatMap((y) => [bounds.x + bounds.width - block.width, bounds.x].map((x) => ({ ...block, x, y })))
    .find((place) => ground.isFree(grown(place, GAP.line)) && ground.costOfStanding(place) === 0);
  return corner && shelved(cards, corner, 1);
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
  for (const box of boxes.values()) ground.addCard(box);
  for (const { points, labelBox } of placed.routes.values()) {
    for (const segment of segmentsOf(points)) ground.addLine(segment);
    if (labelBox) ground.addLabel(labelBox);
  }
  const relations = relationsByCard(lines);
  const reached = new Set(lines.filter(({ kind, back }) => kind !== 'relation' && !back).map(({ target }) => target));
  const positions = new Map<ElementKey, Point>();
  function put({ key }: Card, place: Box): void {
    const box = { ...place, x: Math.round(place.x), y: Math.round(place.y) };
    positions.set(key, { x: box.x, y: box.y });
    boxes.set(key, box);
    ground.addCard(box);
  }
  function putNearPartners(card: Card): void {
    const partners = (relations.get(card.key) ?? []).slice(0, PARTNERS_HEEDED).flatMap(({ line, other }): Partner[] => {
      const box = boxes.get(other);
      const isTarget = line.target === other;
      return box ? [{ box, line, isTarget, isLed: isTarget && line.relation === 'starts' && !reached.has(other) }] : [];
    });
    const best = bestPlace(card, partners, ground, direction);
    if (!best) return;
    put(card, best.place);
    partners.forEach(({ line }, index) => best.ways[index]?.forEach((segment) => ground.addWay(line, segment)));
  }
  const waiting = (among: readonly Card[]): Card[] => among.filter(({ key }) => !positions.has(key));
  function pack(some: readonly Card[]): void {
    const places = tucked(some, ground) ?? packed(some, ground.bounds);
    some.forEach((card, index) => places[index] && put(card, places[index]));
  }

  // Nodes come before satellites. Of those, the ones with a single partner have the best claim to the places beside it.
  const claimOf = ({ key, kind }: Card): number => (isSatellite(kind) ? (relations.get(key)?.length ?? 0) : -1);
  const inOrder = cards.toSorted((a, b) => claimOf(a) - claimOf(b));
  for (const card of inOrder) putNearPartners(card);
  for (const card of waiting(inOrder)) putNearPartners(card);
  pack(waiting(cards).filter(({ kind }) => !isSatellite(kind)));
  for (const card of waiting(inOrder)) putNearPartners(card);
  pack(waiting(cards));
  return positions;
}
