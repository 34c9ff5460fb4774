// Several cards that are placed as one, and keep their places among each other.
import { boxesOf, type Arrangement } from '@core/diagram/arrangement';
import { diagramOf, type Diagram } from '@core/diagram/diagram';
import { boundsOf, BoxIndex, offsetsAround, type Box, type Direction, type Point } from '@core/diagram/geometry';
import { freePlace } from '@core/diagram/placement';
import { quickLayout } from '@core/diagram/quick';
import { withRoomFor } from '@core/diagram/room';
import type { ElementKey, Topology } from '@core/model/model';

export const shifted = <T extends Point>(point: T, { x, y }: Point): T => ({
  ...point,
  x: point.x + x,
  y: point.y + y,
});
export const shiftBetween = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y });

/** The cards of a fragment, at the places that are known by name if all are, else laid out. */
export function blockOf(
  fragment: Topology,
  direction: Direction,
  places: ReadonlyMap<string, Point> | undefined,
): Map<ElementKey, Box> {
  const diagram = diagramOf(fragment);
  const known = fragment.nodes.flatMap(({ key, name }) => {
    const place = places?.get(name);
    return place ? [[key, place] as const] : [];
  });
  const isWhole = known.length === fragment.nodes.length;
  return boxesOf(diagram, isWhole ? new Map(known) : quickLayout(diagram, direction).positions);
}

const [CLEARANCE, SEARCH_STEP, SEARCH_STEPS] = [32, 32, 12];

/** The place nearest to `wanted` at which it lies on none of `others`. */
export function clearPlace(wanted: Box, others: Iterable<Box>, direction: Direction): Point {
  const taken = new BoxIndex(others);
  const near = offsetsAround(SEARCH_STEP, SEARCH_STEPS).find((shift) => !taken.hit(shifted(wanted, shift), CLEARANCE));
  return near ? shifted({ x: wanted.x, y: wanted.y }, near) : freePlace(wanted, taken, direction);
}

/** `withRoomFor`, for cards that were put on a line together. It takes them for one large card, wanted at `corner`. */
export function withRoomForAll<P extends Point>(
  keys: readonly ElementKey[],
  corner: Point,
  diagram: Diagram,
  arrangement: Arrangement<P>,
): Arrangement<P> {
  const own = new Set(keys);
  const cards = diagram.cards.filter(({ key }) => own.has(key));
  const [[first], bounds] = [cards, boundsOf(boxesOf({ cards, lines: [] }, arrangement.positions).values())];
  const place = first && arrangement.positions.get(first.key);
  if (!first || !bounds || !place) return arrangement;
  const asOne = (key: ElementKey): ElementKey => (own.has(key) ? first.key : key);
  const merged = {
    cards: [
      ...diagram.cards.filter(({ key }) => !own.has(key)),
      { ...first, width: bounds.width, height: bounds.height },
    ],
    lines: diagram.lines
      .filter(
        ({ kind, source, target }) =>
          !(own.has(source) && own.has(target)) && (kind !== 'relation' || !(own.has(source) || own.has(target))),
      )
      .map((line) => ({ ...line, source: asOne(line.source), target: asOne(line.target) })),
  };
  const before = new Map(arrangement.positions).set(first.key, {
    ...place,
    x: Math.round(corner.x),
    y: Math.round(corner.y),
  });
  const roomy = withRoomFor(first.key, merged, { ...arrangement, positions: before });
  const found = { ...bounds, ...roomy.positions.get(first.key) };
  // The first of several cards is to stand in line with the edge, and not the middle of them all.
  const across = arrangement.direction === 'down' ? 'x' : 'y';
  const inLine = { ...found, [across]: Math.round(corner[across]) };
  const others = [...boxesOf(merged, roomy.positions)].flatMap(([key, box]) => (key === first.key ? [] : box));
  const shift = shiftBetween(
    bounds,
    cards.length > 1 && !new BoxIndex(others).hit(inLine, CLEARANCE / 2) ? inLine : found,
  );
  const positions = new Map(roomy.positions);
  for (const [key, old] of arrangement.positions) if (own.has(key)) positions.set(key, shifted(old, shift));
  return { ...roomy, positions };
}
