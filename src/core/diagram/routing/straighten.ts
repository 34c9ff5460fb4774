import type { Line } from '../diagram';
import { boundsOfPoints, corners, grown, overlaps, segmentsOf, type Box, type Point } from '../geometry';
import { mayShare, type Field } from './field';
import { runsAlong } from './search';

const CLEARANCE = 8;
const STUB = 16;

/** For each stair in the line, the corner that could stand for its three. */
function* shortcuts(points: readonly Point[]): Generator<{ index: number; corner: Point }> {
  for (let index = 2; index < points.length - 2; index++) {
    const [before, here, after] = points.slice(index - 1, index + 2);
    if (before && here && after)
      yield { index, corner: { x: before.x + after.x - here.x, y: before.y + after.y - here.y } };
  }
}

/** Whether the line still leaves and enters its cards the same way, and with room for an arrow. */
function hasSameEnds(points: readonly Point[], old: readonly Point[]): boolean {
  const stubsOf = (line: readonly Point[]): string =>
    [line.slice(0, 2), line.slice(-2)]
      .map(([a, b]) => a && b && [b.x - a.x, b.y - a.y].map((step) => Math.max(-STUB, Math.min(STUB, step))))
      .join();
  return stubsOf(points) === stubsOf(old);
}

/**
 * A layered layout steps a long line aside at each layer that it passes. This takes out the steps that nothing forces.
 * The line stays on its `label`.
 */
export function straightened(
  line: Line,
  route: readonly Point[],
  label: Box | undefined,
  field: Field,
): readonly Point[] {
  for (const { index, corner } of shortcuts(route)) {
    const points = corners(route.with(index, corner));
    if (points.length >= route.length || !hasSameEnds(points, route)) continue;
    const piece = route.slice(index - 1, index + 2);
    if (label && !segmentsOf(points).some((segment) => overlaps(segment, label, -4))) continue;
    const { walls, lanes } = field.within(grown(boundsOfPoints(piece), CLEARANCE), (other) => mayShare(line, other));
    const isClear = segmentsOf(piece.with(1, corner)).every(
      (segment) =>
        !walls.some((wall) => overlaps(wall, segment, CLEARANCE)) && !lanes.some((lane) => runsAlong(segment, lane)),
    );
    if (isClear) return straightened(line, points, label, field);
  }
  return route;
}
