import { styleOf } from '../look';
import type { Line } from '../diagram';
import { boundsOfPoints, overlaps, segmentsOf, type Box, type Point } from '../geometry';
import type { Lane } from './grid';
import type { Obstacles } from './search';

interface Drawn {
  readonly line: Line;
  readonly points: readonly Point[];
  bounds?: Box;
}

/** What is on the canvas so far, for the lines and labels that are still to come. */
export class Field {
  private readonly walls: Box[];
  private readonly drawn = new Map<Line, Drawn>();

  constructor(cards: Iterable<Box>) {
    this.walls = [...cards];
  }

  addLabel(box: Box): void {
    this.walls.push(box);
  }

  setRoute(line: Line, points: readonly Point[]): void {
    this.drawn.set(line, { line, points });
  }

  removeRoute(line: Line): void {
    this.drawn.delete(line);
  }

  /** `isShared` says of each line there whether the newcomer may run along it. */
  within(area: Box, isShared: (other: Line) => boolean): Obstacles {
    const lanes: Lane[] = [];
    for (const drawn of this.drawn.values()) {
      drawn.bounds ??= boundsOfPoints(drawn.points);
      if (!overlaps(drawn.bounds, area, 1)) continue;
      for (const segment of segmentsOf(drawn.points))
        if (overlaps(segment, area, 1)) lanes.push({ ...segment, isShared: isShared(drawn.line) });
    }
    return { area, walls: this.walls.filter((wall) => overlaps(wall, area)), lanes };
  }
}

/** Lines that look alike may run together out of one card, or into one. */
export const mayShare = (line: Line, other: Line): boolean =>
  (line.source === other.source || line.target === other.target) && styleOf(line) === styleOf(other);
