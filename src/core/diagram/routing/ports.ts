import type { Line } from '../diagram';
import { styleOf } from '../look';
import { centreOf, type Box, type Direction, type Point } from '../geometry';

/** Right, down, left and up: each is a quarter turn on from the one before. */
export const HEADINGS = [0, 1, 2, 3] as const;
export type Heading = (typeof HEADINGS)[number];

export const turned = (heading: Heading, quarters: number): Heading => ((heading + quarters) % 4) as Heading;
export const isLevel = (heading: Heading): boolean => heading % 2 === 0;
export const downstreamOf = (direction: Direction): Heading => (direction === 'down' ? 1 : 0);

export function ahead({ x, y }: Point, heading: Heading, length: number): Point {
  const step = heading < 2 ? length : -length;
  return isLevel(heading) ? { x: x + step, y } : { x, y: y + step };
}

/** A place where a line may meet a box. */
export interface Port extends Point {
  /** Away from the box. */
  readonly heading: Heading;
  /** How long a detour is better than to use it. */
  readonly cost: number;
}

/** `offset` is the distance from the middle of the side, to the right or down. */
export function portOn(box: Box, heading: Heading, offset = 0, cost = 0): Port {
  const { x, y } = ahead(centreOf(box), heading, (isLevel(heading) ? box.width : box.height) / 2);
  return isLevel(heading) ? { x, y: y + offset, heading, cost } : { x: x + offset, y, heading, cost };
}

/** How far from the middle of a side the ports beside it are. */
export const portSpacing = (heading: Heading): number => (isLevel(heading) ? 10 : 28);

/** Whether the card at this end of a relation is, as a rule, one whose middle ports no flow needs. */
const isOffFlow = ({ relation }: Line, end: 'source' | 'target'): boolean =>
  relation === 'starts' ||
  relation === 'controls' ||
  (end === 'target' && (relation === 'uses' || relation === 'hooks'));

/**
 * The flow leaves a card by the middle of its downstream side and enters by the middle of its upstream side, where the
 * handles are. Loops, errors and relations keep to the flanks, so that they are never taken for the flow.
 */
export function portsFor(line: Line, end: 'source' | 'target', box: Box, direction: Direction): Port[] {
  const isFlow = (styleOf(line) === 'flow' || line.kind === 'anchor') && line.source !== line.target;
  const own = turned(downstreamOf(direction), end === 'source' ? 0 : 2);
  return HEADINGS.flatMap((heading) => {
    const spacing = portSpacing(heading);
    const isFlank = isLevel(heading) !== isLevel(own);
    if (line.source === line.target)
      return [portOn(box, heading, end === 'source' ? spacing : -spacing, isFlank ? heading : 60)];
    const cost = isFlow ? (heading === own ? 0 : isFlank ? 130 : 260) : isFlank ? 0 : 40;
    // The left half of the top edge is where the flags stand.
    const offsets = heading === 3 ? [spacing, 1.75 * spacing] : [-spacing, spacing];
    const beside = offsets
      .filter((offset) => isLevel(heading) || offset < box.width / 2 - 10)
      .map((offset) => portOn(box, heading, offset, cost + (isFlow ? 90 : 20)));
    return isFlank || (isFlow ? heading === own : isOffFlow(line, end))
      ? [portOn(box, heading, 0, cost), ...beside]
      : beside;
  });
}
