import { blockDistance, boundsOf, boxAround, BoxIndex, grown, type Box, type Point, type Size } from '../geometry';
import type { Obstacles } from './search';

/** A label keeps this far from a card, for the arrow and the card's flags, and from a line that is not its own. */
const SNUG = { wall: 12, lane: 4 };
/** A label off its line's way needs room on its sides, for the line to turn in. */
const ROOMY = { wall: 20, lane: 10 };

const STEP = 8;
/** Further along a straight piece than this, a label would be far from the decision that it belongs to. */
const FURTHEST_ALONG = 56;
const MOST_SPOTS = 200;

function freeTest({ walls, lanes }: Obstacles, size: Size, margin: typeof SNUG): (centre: Point) => boolean {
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

/** The first free place for a label on its own route, which must not be among the obstacles. */
export function spotOnRoute(
  points: readonly Point[],
  size: Size,
  obstaclesAt: (area: Box) => Obstacles,
): Point | undefined {
  const spots: Point[] = [];
  for (const spot of spotsAlong(points, size)) if (spots.push(spot) === MOST_SPOTS) break;
  const area = boundsOf(spots.map((spot) => boxAround(spot, size)));
  return area && spots.find(freeTest(obstaclesAt(grown(area, SNUG.wall)), size, SNUG));
}

const RING = 20;
const RINGS = 14;

/** Offsets in a square, the nearest first. */
function offsetsAround(): Point[] {
  const steps = Array.from({ length: 2 * RINGS + 1 }, (_, index) => (RINGS - index) * RING);
  return steps
    .flatMap((y) => steps.map((x) => ({ x, y })))
    .toSorted((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
}

/** The free place nearest to `wanted`. Where all is crowded it looks further off, in longer strides. */
export function spotNear(wanted: Point, size: Size, obstaclesAt: (area: Box) => Obstacles): Point | undefined {
  const offsets = offsetsAround();
  for (const stride of [1, 3, 9]) {
    const area = grown(boxAround(wanted, size), stride * RING * RINGS + ROOMY.wall);
    const spot = offsets
      .map(({ x, y }) => ({ x: Math.round(wanted.x + stride * x), y: Math.round(wanted.y + stride * y) }))
      .find(freeTest(obstaclesAt(area), size, ROOMY));
    if (spot) return spot;
  }
  return undefined;
}
