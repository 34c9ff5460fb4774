import FlatQueue from 'flatqueue';
import { blockDistance, boundsOfPoints, corners, overlaps, type Box, type Point } from '../geometry';
import {
  ACROSS_LANE,
  ALONG_LANE,
  firstFrom,
  gridIn,
  LANE_GAP,
  NEAR_WALL,
  SHARED,
  WALL,
  type Clearance,
  type Grid,
  type Lane,
} from './grid';
import { ahead, isLevel, turned, type Heading, type Port } from './ports';

/** All that a new line has to keep clear of, in an area. */
export interface Obstacles {
  readonly area: Box;
  /** Cards and labels. */
  readonly walls: readonly Box[];
  readonly lanes: readonly Lane[];
}

/** How many more steps may be tried. It keeps an edit quick, however many lines wait for a route. */
export interface Budget {
  steps: number;
}

/** In lengths of line: a bend is as bad as a detour of 36. */
const COST = { bend: 36, crossing: 40, alongLane: 12, nearWall: 1, takenPort: 400, sharing: 0.8 };
const MOST_STEPS = 60_000;
const CROWDED_GRID = 4000;

export const runsAlong = (segment: Box, lane: Lane): boolean =>
  !lane.isShared &&
  (segment.height === 0
    ? lane.height === 0 &&
      Math.abs(lane.y - segment.y) < LANE_GAP - 3 &&
      overlaps({ ...lane, y: segment.y - 1, height: 2 }, segment)
    : lane.width === 0 &&
      Math.abs(lane.x - segment.x) < LANE_GAP - 3 &&
      overlaps({ ...lane, x: segment.x - 1, width: 2 }, segment));

/** A port with the straight piece by which a line leaves it, as far as the grid. */
interface Stub {
  readonly port: Port;
  readonly tip: Point;
  readonly cost: number;
}

function stubsOf(ports: readonly Port[], { walls, lanes }: Obstacles, length: number): Stub[] {
  return ports.flatMap((port) => {
    const tip = ahead(port, port.heading, length);
    const piece = boundsOfPoints([ahead(port, port.heading, 1.5), tip]);
    if (walls.some((wall) => overlaps(wall, piece, 1))) return [];
    const isTaken = lanes.some((lane) => runsAlong(piece, lane));
    return [{ port, tip, cost: port.cost + (isTaken ? COST.takenPort : 0) }];
  });
}

function stepCost(flags: number, length: number): number {
  const rate =
    (flags & SHARED ? COST.sharing : 1) +
    (flags & ALONG_LANE ? COST.alongLane : 0) +
    (flags & NEAR_WALL ? COST.nearWall : 0);
  // A lane lies on a line of the grid as often as not, and then the steps on both sides of it are flagged.
  return length * rate + (flags & ACROSS_LANE ? COST.crossing : 0);
}

/** For each point of the grid, at least what it costs to go on to the nearest end. Zero stands for not worked out yet. */
function estimatorFor({ xs, ys }: Grid, ends: readonly Stub[]): (index: number) => number {
  const known = new Float64Array(xs.length * ys.length);
  return (index) => {
    if (known[index]) return known[index];
    const point = { x: xs[index % xs.length] ?? 0, y: ys[Math.floor(index / xs.length)] ?? 0 };
    let rest = Infinity;
    for (const end of ends) rest = Math.min(rest, blockDistance(point, end.tip) + end.cost);
    // Overrating the rest makes a search head for its goal, where it would else try all of a long way or a crowded area.
    return (known[index] = rest * (rest > 1500 || known.length > CROWDED_GRID ? 1.5 : 1.05));
  };
}

/**
 * A* over the points of the grid, each with the heading by which it is reached. A drag runs this for each frame, so its
 * loop makes no arrays.
 */
function cheapest(grid: Grid, starts: readonly Stub[], ends: readonly Stub[], budget: Budget): Point[] | undefined {
  const { xs, ys } = grid;
  const indexOf = ({ x, y }: Point): number => firstFrom(ys, y) * xs.length + firstFrom(xs, x);
  const pointAt = (index: number): Point => ({
    x: xs[index % xs.length] ?? 0,
    y: ys[Math.floor(index / xs.length)] ?? 0,
  });
  const endsAt = new Map(ends.map((end) => [indexOf(end.tip), end]));
  // Zero stands for not reached, so that the arrays need no filling.
  const [costs, cameFrom] = [new Float32Array(4 * grid.downwards.length), new Int32Array(4 * grid.downwards.length)];
  const isSettled = new Uint8Array(costs.length);
  const restFrom = estimatorFor(grid, ends);
  const queue = new FlatQueue<number>();
  function reach(state: number, cost: number, from: number): void {
    const known = costs[state] ?? 0;
    if (isSettled[state] || (known > 0 && known <= cost)) return;
    costs[state] = cost;
    cameFrom[state] = from;
    queue.push(state, cost + restFrom(state >> 2));
  }
  function stepFrom(state: number, heading: Heading, bendCost: number): void {
    const index = state >> 2;
    const level = isLevel(heading);
    const values = level ? xs : ys;
    const place = level ? index % xs.length : Math.floor(index / xs.length);
    const nextPlace = heading < 2 ? place + 1 : place - 1;
    if (nextPlace < 0 || nextPlace >= values.length) return;
    const next = index + (nextPlace - place) * (level ? 1 : xs.length);
    const flags = (level ? grid.rightwards : grid.downwards)[Math.min(index, next)] ?? WALL;
    if (flags & WALL) return;
    const length = Math.abs((values[nextPlace] ?? 0) - (values[place] ?? 0));
    reach(4 * next + heading, (costs[state] ?? 0) + (stepCost(flags, length) + bendCost), state);
  }
  for (const { port, tip, cost } of starts) reach(4 * indexOf(tip) + port.heading, cost + 1, -1);

  let best: { state: number; end: Stub; cost: number } | undefined;
  const lastStep = Math.max(0, budget.steps - MOST_STEPS);
  while (budget.steps > lastStep && (queue.peekValue() ?? Infinity) < (best?.cost ?? Infinity)) {
    const state = queue.pop() ?? 0;
    if (isSettled[state]) continue;
    isSettled[state] = 1;
    budget.steps--;
    const heading = (state & 3) as Heading;
    const end = endsAt.get(state >> 2);
    if (end && end.port.heading !== heading) {
      const total = (costs[state] ?? 0) + end.cost + (turned(end.port.heading, 2) === heading ? 0 : COST.bend);
      if (total < (best?.cost ?? Infinity)) best = { state, end, cost: total };
    }
    stepFrom(state, heading, 0);
    stepFrom(state, turned(heading, 1), COST.bend);
    stepFrom(state, turned(heading, 3), COST.bend);
  }
  if (!best) return undefined;

  const points: Point[] = [best.end.port];
  let first = best.state;
  for (let state = best.state; state >= 0; state = cameFrom[state] ?? -1) {
    points.push(pointAt(state >> 2));
    first = state;
  }
  const start = starts.find(({ port, tip }) => 4 * indexOf(tip) + port.heading === first);
  return start && corners([...points, start.port].toReversed().map(({ x, y }) => ({ x, y })));
}

/** The best line of right angles from one of `from` to one of `to` that goes through no wall, if there is one. */
export function searchRoute(
  from: readonly Port[],
  to: readonly Port[],
  obstacles: Obstacles,
  clearance: Clearance,
  budget: Budget,
): Point[] | undefined {
  const [starts, ends] = [stubsOf(from, obstacles, clearance.wanted), stubsOf(to, obstacles, clearance.wanted)];
  if (starts.length === 0 || ends.length === 0 || budget.steps <= 0) return undefined;
  const tips = [...starts, ...ends].map(({ tip }) => tip);
  const grid = gridIn(obstacles.area, tips, obstacles.walls, obstacles.lanes, clearance);
  budget.steps -= obstacles.walls.length + obstacles.lanes.length + Math.ceil((grid?.downwards.length ?? 0) / 40);
  return grid && cheapest(grid, starts, ends, budget);
}
