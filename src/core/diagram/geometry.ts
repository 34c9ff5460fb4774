export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Point, Size {}

export type Direction = 'down' | 'right';

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
export const boxAround = ({ x, y }: Point, { width, height }: Size): Box => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

export function overlaps(a: Box, b: Box, margin = 0): boolean {
  return (
    a.x < b.x + b.width + margin &&
    b.x < a.x + a.width + margin &&
    a.y < b.y + b.height + margin &&
    b.y < a.y + a.height + margin
  );
}

export const grown = ({ x, y, width, height }: Box, margin: number): Box => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

export const isSameBox = (a: Box, b: Box | undefined): boolean =>
  a.x === b?.x && a.y === b.y && a.width === b.width && a.height === b.height;

/** The distance along the two axes, which is the length of a line of right angles with no detour. */
export const blockDistance = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

export const contains = (box: Box, { x, y }: Point, margin = 0): boolean =>
  overlaps(box, { x, y, width: 0, height: 0 }, margin);

export function boundsOf(boxes: Iterable<Box>): Box | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return left === Infinity ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
}

export function boundsOfPoints(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The segments of a line of right angles, each as a box of no width or no height. */
export function segmentsOf(points: readonly Point[]): Box[] {
  return points.slice(1).map((end, index) => {
    const start = points[index] ?? end;
    return {
      x: Math.min(start.x, end.x),
      y: Math.min(start.y, end.y),
      width: Math.abs(end.x - start.x),
      height: Math.abs(end.y - start.y),
    };
  });
}

/** Drops the points at which the line does not turn. */
export function corners(points: readonly Point[]): Point[] {
  const distinct = points.filter(
    (point, index) => point.x !== points[index - 1]?.x || point.y !== points[index - 1]?.y,
  );
  return distinct.filter(({ x, y }, index) => {
    const [before, after] = [distinct[index - 1], distinct[index + 1]];
    return !before || !after || !((before.x === x && after.x === x) || (before.y === y && after.y === y));
  });
}

/** The points of a square grid that reaches `count` steps from the origin, the nearest first. */
export function offsetsAround(step: number, count: number): Point[] {
  const steps = Array.from({ length: 2 * count + 1 }, (_, index) => (count - index) * step);
  return steps
    .flatMap((y) => steps.map((x) => ({ x, y })))
    .toSorted((a, b) => a.x ** 2 + a.y ** 2 - b.x ** 2 - b.y ** 2);
}

const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

const toTenths = (value: number): number => Math.round(value * 10) / 10;

function towards(from: Point, to: Point, length: number): string {
  const share = length / (distance(from, to) || 1);
  return `${toTenths(from.x + (to.x - from.x) * share)},${toTenths(from.y + (to.y - from.y) * share)}`;
}

/** An SVG path through the points, with rounded corners. */
export function roundedPath(points: readonly Point[], radius = 10): string {
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      const here = towards(point, point, 0);
      if (!before || !after) return `${before ? 'L' : 'M'}${here}`;
      const bend = Math.min(radius, distance(before, point) / 2, distance(point, after) / 2);
      return `L${towards(point, before, bend)}Q${here} ${towards(point, after, bend)}`;
    })
    .join('');
}

/** The SVG transform that puts an arrowhead on the end of a line. */
export function headTransform(points: readonly Point[]): string {
  const { x, y } = points.at(-1) ?? { x: 0, y: 0 };
  const from = points.at(-2) ?? { x, y };
  return `translate(${x},${y}) rotate(${Math.round((Math.atan2(y - from.y, x - from.x) * 180) / Math.PI)})`;
}

const CELL = 400;
/** Beyond this many, far cells share a number, which costs only time. */
const CELLS_IN_A_COLUMN = 30_011;

/** Finds the boxes near a place without looking at all of them. */
export class BoxIndex<T extends Box = Box> {
  private readonly cells = new Map<number, T[]>();

  constructor(boxes: Iterable<T> = []) {
    for (const box of boxes) this.add(box);
  }

  /** Visits the cells that the area touches, until `visit` returns true. */
  private someCell({ x, y, width, height }: Box, margin: number, visit: (cell: number) => boolean): void {
    for (let column = Math.floor((x - margin) / CELL); column * CELL <= x + width + margin; column++) {
      for (let row = Math.floor((y - margin) / CELL); row * CELL <= y + height + margin; row++)
        if (visit(column * CELLS_IN_A_COLUMN + row)) return;
    }
  }

  add(box: T): void {
    this.someCell(box, 0, (cell) => {
      const boxes = this.cells.get(cell);
      if (boxes) boxes.push(box);
      else this.cells.set(cell, [box]);
      return false;
    });
  }

  /** A box that comes within `margin` of `area`. */
  hit(area: Box, margin = 0): T | undefined {
    let found: T | undefined;
    this.someCell(area, margin, (cell) => {
      found = this.cells.get(cell)?.find((box) => overlaps(box, area, margin));
      return found !== undefined;
    });
    return found;
  }
}
