import type { ElementKey } from '../model/model';
import { boxesOf, routeKeys, type Arrangement, type Route } from './arrangement';
import type { Diagram, Line } from './diagram';
import { BoxIndex, type Box, type Point } from './geometry';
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

  const wanted = { ...box, [axis]: Math.max(earliest, Math.min(latest, box[axis])) };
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
