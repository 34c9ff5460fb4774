import type { Box } from '../geometry';

/** A straight piece of a line that is already there. */
export interface Lane extends Box {
  /** The new line may run along it, since the two look alike and have a card in common. */
  readonly isShared: boolean;
}

/** What lies on the step from a point of the grid to the next one, to the right or down. */
export const WALL = 1;
export const NEAR_WALL = 2;
export const ALONG_LANE = 4;
export const ACROSS_LANE = 8;
export const SHARED = 16;

/** The least distance between two lines that run side by side. */
export const LANE_GAP = 10;

/** The lines along which a route may run: those that pass walls and lanes at a good distance, and those of its ports. */
export interface Grid {
  readonly xs: readonly number[];
  readonly ys: readonly number[];
  /** By `row * xs.length + column`. */
  readonly rightwards: Uint8Array;
  readonly downwards: Uint8Array;
}

/** The index of the first value that is not below `value`. */
export function firstFrom(values: readonly number[], value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((values[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Flags each step that passes through the inside of the box. */
function flag({ xs, ys }: Grid, steps: Uint8Array, isLevel: boolean, box: Box, margin: number, value: number): void {
  const range = (values: readonly number[], from: number, length: number, isAlong: boolean): [number, number] => [
    Math.max(0, firstFrom(values, from - margin + 0.01) - Number(isAlong)),
    firstFrom(values, from + length + margin),
  ];
  const [left, right] = range(xs, box.x, box.width, isLevel);
  const [top, bottom] = range(ys, box.y, box.height, !isLevel);
  for (let row = top; row < bottom; row++) {
    for (let at = row * xs.length + left; at < row * xs.length + right; at++) steps[at] = (steps[at] ?? 0) | value;
  }
}

export interface Clearance {
  /** Nearer than this to a wall, a line does not go. */
  readonly least: number;
  readonly wanted: number;
}

/** A finer grid than this takes longer to fill than an edit may. */
const MOST_POINTS = 1_500_000;
/** With more lanes than this in the area, only the walls give it lines. */
const MOST_LANES = 300;

export function gridIn(
  area: Box,
  through: readonly { x: number; y: number }[],
  walls: readonly Box[],
  lanes: readonly Lane[],
  { least, wanted }: Clearance,
): Grid | undefined {
  const [xs = [], ys = []] = (['x', 'y'] as const).map((axis) => {
    const extent = axis === 'x' ? 'width' : 'height';
    const values = new Set([area[axis], area[axis] + area[extent], ...through.map((point) => point[axis])]);
    for (const wall of walls) values.add(wall[axis] - wanted).add(wall[axis] + wall[extent] + wanted);
    for (const lane of lanes.length > MOST_LANES ? [] : lanes) {
      if (lane[extent] > 0) continue;
      if (lane.isShared) values.add(lane[axis]);
      else values.add(lane[axis] - LANE_GAP).add(lane[axis] + LANE_GAP);
    }
    return [...values]
      .filter((value) => value >= area[axis] && value <= area[axis] + area[extent])
      .toSorted((a, b) => a - b);
  });
  const size = xs.length * ys.length;
  if (size > MOST_POINTS) return undefined;
  const grid = { xs, ys, rightwards: new Uint8Array(size), downwards: new Uint8Array(size) };
  for (const isLevel of [true, false]) {
    const steps = isLevel ? grid.rightwards : grid.downwards;
    for (const wall of walls) {
      flag(grid, steps, isLevel, wall, least, WALL);
      flag(grid, steps, isLevel, wall, wanted, NEAR_WALL);
    }
    for (const lane of lanes) {
      const isParallel = (lane.height === 0) === isLevel;
      if (lane.isShared && isParallel) flag(grid, steps, isLevel, lane, 0.02, SHARED);
      else if (isParallel) flag(grid, steps, isLevel, lane, LANE_GAP - 3, ALONG_LANE);
      else if (!lane.isShared) flag(grid, steps, isLevel, lane, 0.02, ACROSS_LANE);
    }
  }
  return grid;
}
