import { boundsOf, type Box, type Point } from '@core/diagram/geometry';

const AXES = [
  { axis: 'x', extent: 'width' },
  { axis: 'y', extent: 'height' },
] as const;

/** The middle and the two sides of a box, as shares of its size. */
const SHARES = [0.5, 0, 1];

export interface Snap {
  readonly shift: Point;
  /** Lines through the boxes that are now in line, as boxes of no width or no height. */
  readonly guides: readonly Box[];
}

/**
 * The shift of at most `reach` that puts the dragged boxes in line with another. Middles come before sides, since a
 * line runs straight only between cards whose middles are in line.
 */
export function snapped(dragged: readonly Box[], others: readonly Box[], reach: number): Snap {
  const [bounds, shift] = [boundsOf(dragged), { x: 0, y: 0 }];
  if (!bounds) return { shift, guides: [] };
  const matches = AXES.flatMap((direction) => {
    const { axis, extent } = direction;
    const lineOf = (box: Box, share: number): number => box[axis] + box[extent] * share;
    const [best] = SHARES.flatMap((share) =>
      others
        .map((other) => ({ share, line: lineOf(other, share), gap: lineOf(other, share) - lineOf(bounds, share) }))
        .filter(({ gap }) => Math.abs(gap) <= reach)
        .toSorted((a, b) => Math.abs(a.gap) - Math.abs(b.gap)),
    );
    if (!best) return [];
    shift[axis] = Math.round(best.gap);
    const inLine = others.filter((other) => Math.abs(lineOf(other, best.share) - best.line) < 1);
    return [{ ...direction, line: best.line, inLine }];
  });
  const moved = { ...bounds, x: bounds.x + shift.x, y: bounds.y + shift.y };
  const guides = matches.map(({ axis, extent, line, inLine }) => ({
    ...(boundsOf([moved, ...inLine]) ?? moved),
    [axis]: line,
    [extent]: 0,
  }));
  return { shift, guides };
}
