import {
  blockDistance,
  boundsOf,
  boxAround,
  BoxIndex,
  grown,
  offsetsAround,
  type Box,
  type Point,
  type Size,
} from '../geometry';
import type { Obstacles } from './search';

/** A label keeps this far from a card, for the arrow and the card's flags, and from a line that is not its own. */
const SNUG = { wall: 12, lane: 4 };
/** Rather than lead a short line out of its way, its label fills it up to the arrowhead. */
const SQUEEZED = { wall: 0, lane: 2, arrow: 6, most: 9 };
/** A label off its line's way needs room on its sides, for the line to turn in. */
const ROOMY = { wall: 20, lane: 10 };

const STEP = 8;
/** Further along a straight piece than this, a label would be far from the decision that it belongs to. */
const FURTHEST_ALONG = 56;
const MOST_SPOTS = 200;

function freeTest(
  { walls, lanes }: Obstacles,
  size: Size,
  margin: { wall: number; lane: number },
): (centre: Point) => boolean {
  const [wallIndex, laneIndex] = [new BoxIndex(walls), new BoxIndex<Box>(lanes)];
  return (centre) => {
    const box = boxAround(centre, size);
    return !wallIndex.hit(box, margin.wall) && !laneIndex.hit(box, margin.lane);
  };
}

/** The points of the route at which a label lies wholly on one straight piece, from its start on. */
function* spotsAlong(points: readonly Point[], size: Size): Generator<Point> {
  for (const [index, end] of points.entries()) {
    const start = points[index - 1];
    if (!start) continue;
    const length = blockDistance(start, end);
    const half = (start.y === end.y ? size.width : size.height) / 2;
    const at = (distance: number): Point => ({
      x: start.x + Math.sign(end.x - start.x) * distance,
      y: start.y + Math.sign(end.y - start.y) * distance,
    });
    if (length < 2 * half + STEP) continue;
    yield at(Math.round(Math.min(length / 2, half + FURTHEST_ALONG)));
    for (let distance = half + STEP; distance <= length - half - STEP / 2; distance += STEP) yield at(distance);
  }
}

/** The spot just before the arrowhead, if the last piece of the route has room for the label. */
function squeezedSpot(points: readonly Point[], size: Size): Point | undefined {
  const [start, end] = points.slice(-2);
  if (!start || !end) return undefined;
  const extent = start.y === end.y ? size.width : size.height;
  const spare = blockDistance(start, end) - extent;
  const back = Math.max(Math.ceil(spare / 2), Math.min(spare, SQUEEZED.most)) + extent / 2;
  if (spare < SQUEEZED.arrow) return undefined;
  return { x: end.x - Math.sign(end.x - start.x) * back, y: end.y - Math.sign(end.y - start.y) * back };
}

/** The first free place for a label on its own route, which must not be among the obstacles. */
export function spotOnRoute(
  points: readonly Point[],
  size: Size,
  obstaclesAt: (area: Box) => Obstacles,
): Point | undefined {
  const spots: Point[] = [];
  for (const spot of spotsAlong(points, size)) if (spots.push(spot) === MOST_SPOTS) break;
  const squeezed = [squeezedSpot(points, size) ?? []].flat();
  const area = boundsOf([...spots, ...squeezed].map((spot) => boxAround(spot, size)));
  if (!area) return undefined;
  const obstacles = obstaclesAt(grown(area, SNUG.wall));
  return spots.find(freeTest(obstacles, size, SNUG)) ?? squeezed.find(freeTest(obstacles, size, SQUEEZED));
}

const RING = 20;
const RINGS = 14;

/** The free place nearest to `wanted` that `suits`. Where all is crowded it looks further off, in longer strides. */
export function spotNear(
  wanted: Point,
  size: Size,
  obstaclesAt: (area: Box) => Obstacles,
  suits: (spot: Point) => boolean,
): Point | undefined {
  const offsets = offsetsAround(RING, RINGS);
  for (const stride of [1, 3, 9]) {
    const area = grown(boxAround(wanted, size), stride * RING * RINGS + ROOMY.wall);
    const spot = offsets
      .map(({ x, y }) => ({ x: Math.round(wanted.x + stride * x), y: Math.round(wanted.y + stride * y) }))
      .filter(suits)
      .find(freeTest(obstaclesAt(area), size, ROOMY));
    if (spot) return spot;
  }
  return undefined;
}
