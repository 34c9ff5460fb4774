import { memoizeWeak } from '../base/memoize';
import type { ElementKey } from '../model/model';
import type { Diagram, Line } from './diagram';
import type { Box, Direction, Point, Size } from './geometry';

export interface Route {
  readonly points: readonly Point[];
  /** The centre of the label, and the room that it has. Routes stored by version 0.1.0 have the centre alone. */
  readonly label?: Point & Partial<Size>;
}

/** Where a diagram's parts are. It is kept beside the text, never in it. */
export interface Arrangement<P extends Point = Point> {
  readonly direction: Direction;
  /** The top left corner of each card. */
  readonly positions: ReadonlyMap<ElementKey, P>;
  /** The routes of the last automatic layout, by `routeKeys`. */
  readonly routes: ReadonlyMap<string, Route>;
}

export function boxesOf({ cards }: Diagram, positions: ReadonlyMap<ElementKey, Point>): Map<ElementKey, Box> {
  const boxes = new Map<ElementKey, Box>();
  for (const { key, width, height } of cards) {
    const position = positions.get(key);
    if (position) boxes.set(key, { x: position.x, y: position.y, width, height });
  }
  return boxes;
}

const NOWHERE: Partial<Point> = {};

/** An edit leaves most positions the same objects, and spelling their keys anew would be most of its routing time. */
const firstKeyBetween = memoizeWeak((from: Partial<Point>) =>
  memoizeWeak((to: Partial<Point>) => `${from.x},${from.y} ${to.x},${to.y} 0`),
);

/**
 * A route is filed under the positions of its two cards, not their names. So it survives a rename, lapses when either
 * card is moved, and is back when the move is undone.
 */
export function routeKeys(lines: readonly Line[], positions: ReadonlyMap<ElementKey, Point>): string[] {
  const counts = new Map<string, number>();
  return lines.map(({ source, target }) => {
    const [from, to] = [positions.get(source), positions.get(target)];
    const first = firstKeyBetween(from ?? NOWHERE)(to ?? NOWHERE);
    const count = counts.get(first) ?? 0;
    counts.set(first, count + 1);
    return count === 0 ? first : first.slice(0, -1) + count;
  });
}
