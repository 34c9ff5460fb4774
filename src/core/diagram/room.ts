import type { ElementKey } from '../model/model';
import { boxesOf, routeKeys, type Arrangement, type Route } from './arrangement';
import type { Diagram, Line } from './diagram';
import { BoxIndex, centreOf, offsetsAround, overlaps, type Box, type Point, type Size } from './geometry';
import { freePlace } from './placement';

/** The least length of a line, beyond what its label takes. */
const LINE_LENGTH = 40;

/**
 * Makes room for a card that was put on a line between two others. If it does not fit, the picture is stretched just
 * before the second card: all that follows moves on together, and keeps its routes.
 */
export function withRoomFor<P extends Point>(
  key: ElementKey,
  diagram: Diagram,
  arrangement: Arrangement<P>,
): Arrangement<P> {
  const [axis, extent] = arrangement.direction === 'down' ? (['y', 'height'] as const) : (['x', 'width'] as const);
  const boxes = boxesOf(diagram, arrangement.positions);
  const into = diagram.lines.find(({ target }) => target === key);
  const onward = diagram.lines.find(({ source }) => source === key);
  const [before, box, after] = [into?.source, key, onward?.target].map((card) => boxes.get(card ?? ''));
  const place = arrangement.positions.get(key);
  if (!box || !place) return arrangement;
  boxes.delete(key);
  const clearOf = (others: Iterable<Box>, wanted: Box): P => ({
    ...place,
    ...freePlace(wanted, new BoxIndex(others), arrangement.direction),
  });
  const positions = new Map(arrangement.positions);
  if (!before || !after || after[axis] < before[axis] + before[extent])
    return { ...arrangement, positions: positions.set(key, clearOf(boxes.values(), box)) };

  const lengthOf = (line?: Line): number => Math.ceil(LINE_LENGTH + (line?.label?.[extent] ?? 0));
  const earliest = before[axis] + before[extent] + lengthOf(into);
  const latest = after[axis] - lengthOf(onward) - box[extent];
  const [cut, distance] = [after[axis], Math.max(0, earliest - latest)];
  const stretch = <T extends Point>(point: T): T =>
    point[axis] < cut ? point : { ...point, [axis]: point[axis] + distance };

  // A card that is put near the straight way from the card before it stands in line with that one.
  const [across, breadth] = axis === 'y' ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const inLine = centreOf(before)[across] - box[breadth] / 2;
  const wanted = {
    ...box,
    [axis]: Math.max(earliest, Math.min(latest, box[axis])),
    [across]: Math.abs(inLine - box[across]) < box[breadth] / 3 ? inLine : box[across],
  };
  for (const [card, position] of distance > 0 ? positions : []) positions.set(card, stretch(position));
  positions.set(key, clearOf([...boxes.values()].map(stretch), wanted));

  // A card that lies across the cut stays whole, so a stretched route would no longer meet it.
  const isWhole = (card: ElementKey): boolean => {
    const other = boxes.get(card);
    return other !== undefined && (distance === 0 || other[axis] >= cut || other[axis] + other[extent] < cut);
  };
  const [oldKeys, newKeys] = [routeKeys(diagram.lines, arrangement.positions), routeKeys(diagram.lines, positions)];
  const routes = new Map<string, Route>();
  diagram.lines.forEach(({ source, target }, index) => {
    const route = arrangement.routes.get(oldKeys[index] ?? '');
    if (route && isWhole(source) && isWhole(target))
      routes.set(newKeys[index] ?? '', {
        points: route.points.map(stretch),
        label: route.label && stretch(route.label),
      });
  });
  return { ...arrangement, positions, routes };
}

const LEAST_GAP = 24;
/** An edit that makes more cards than this grow is no rename, but a new text. */
const GROWN_AT_MOST = 50;

/** New positions for the cards that a longer name would now reach, and for those that they reach in turn. */
export function pushedByGrowth(
  oldSizes: ReadonlyMap<ElementKey, Size>,
  diagram: Diagram,
  positions: ReadonlyMap<ElementKey, Point>,
): Map<ElementKey, Point> {
  const pushed = new Map<ElementKey, Point>();
  const grown = diagram.cards.filter((card) => {
    const old = oldSizes.get(card.key) ?? card;
    return card.width > old.width || card.height > old.height;
  });
  if (grown.length === 0 || grown.length > GROWN_AT_MOST) return pushed;
  const boxes = boxesOf(diagram, positions);
  const oldBoxes = new Map(
    [...boxes].map(([key, box]) => [key, { ...(oldSizes.get(key) ?? box), x: box.x, y: box.y }]),
  );
  const pushing = grown.map(({ key }) => key);
  for (const key of pushing) {
    const [box, old] = [boxes.get(key), oldBoxes.get(key)];
    if (!box || !old) continue;
    for (const [otherKey, other] of boxes) {
      const was = oldBoxes.get(otherKey);
      if (!was || !overlaps(box, other, LEAST_GAP / 2)) continue;
      // Only what lay to the right or below is pushed, and only further that way.
      const [isBelow, isRight] = [was.y >= old.y + old.height, was.x >= old.x + old.width];
      if (!isBelow && !isRight) continue;
      const place = isRight
        ? { x: box.x + box.width + LEAST_GAP, y: other.y }
        : { x: other.x, y: box.y + box.height + LEAST_GAP };
      boxes.set(otherKey, { ...other, ...place });
      pushed.set(otherKey, place);
      if (pushing.length < boxes.size + GROWN_AT_MOST) pushing.push(otherKey);
    }
  }
  return pushed;
}

const [SHIFT_STEP, SHIFT_STEPS] = [12, 40];

/** New positions for cards that were put on others: they move together, as little as clears them. */
export function clearedOfOthers(
  keys: ReadonlySet<ElementKey>,
  diagram: Diagram,
  positions: ReadonlyMap<ElementKey, Point>,
): Map<ElementKey, Point> {
  const boxes = keys.size > 0 ? [...boxesOf(diagram, positions)] : [];
  const own = boxes.filter(([key]) => keys.has(key));
  const others = new BoxIndex(boxes.flatMap(([key, box]) => (keys.has(key) ? [] : box)));
  const isClear = (shift: Point, gap: number): boolean =>
    own.every(([, box]) => !others.hit({ ...box, x: box.x + shift.x, y: box.y + shift.y }, gap));
  if (isClear({ x: 0, y: 0 }, 4)) return new Map();
  const shift = offsetsAround(SHIFT_STEP, SHIFT_STEPS).find((offset) => isClear(offset, LEAST_GAP));
  return new Map(shift ? own.map(([key, { x, y }]) => [key, { x: x + shift.x, y: y + shift.y }]) : []);
}
