import type { ElementKey } from '../model/model';
import type { Arrangement } from './arrangement';
import type { Direction, Point } from './geometry';

/** What the side file holds. Routes are left out: they would change many lines for one moved node. */
export type Layout = Pick<Arrangement, 'direction' | 'positions'>;

const VERSION = 1;
const HEADER = /^\s*topology-designer layout (\d+)/;
const DIRECTION = /^\s*direction\s+(down|right)\s*$/;
/** Seven digits hold the largest diagram, and bound the work of routing an edge between two nodes. */
const POSITION =
  /^\s*("(?:[^"\\\p{Cc}]|[\x7f-\x9f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\s+(-?\d{1,7})\s+(-?\d{1,7})\s*$/u;

/** Sorted, and with an empty line after each node, because git cannot merge changes to lines that touch. */
export function printLayout({ direction, positions }: Layout): string {
  const lines = [...positions]
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, { x, y }]) => `${JSON.stringify(key)} ${Math.round(x)} ${Math.round(y)}`);
  return `${[`topology-designer layout ${VERSION}`, `direction ${direction}`, ...lines].join('\n\n')}\n`;
}

/** Passes over lines that it cannot read, such as git's conflict marks. Undefined for another kind or version of file. */
export function parseLayout(text: string): Layout | undefined {
  if (Number(HEADER.exec(text)?.[1]) !== VERSION) return undefined;
  let direction: Direction = 'down';
  const positions = new Map<ElementKey, Point>();
  for (const line of text.split('\n')) {
    const [, key, x, y] = POSITION.exec(line) ?? [];
    if (key !== undefined) positions.set(JSON.parse(key), { x: Number(x), y: Number(y) });
    else if (DIRECTION.test(line)) direction = line.includes('right') ? 'right' : 'down';
  }
  return { direction, positions };
}

/** The positions of `after` that `before` lacks or has elsewhere. */
export function movesBetween(before: Layout | undefined, after: Layout): [ElementKey, Point][] {
  return [...after.positions].filter(([key, { x, y }]) => {
    const old = before?.positions.get(key);
    return old?.x !== x || old.y !== y;
  });
}
