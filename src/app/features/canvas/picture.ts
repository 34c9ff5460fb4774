import type { Card, Diagram } from '@core/diagram/diagram';
import { overlaps, type Box, type Point } from '@core/diagram/geometry';
import { strokeOf } from '@core/diagram/look';
import type { ElementKey } from '@core/model/model';
import type { Theme } from '../../ui/preferences';
import type { Scene } from './scene';

export interface PaintedCard extends Pick<Card, 'kind' | 'nameRows'> {
  readonly box: Box;
  /** The token to ring it with. */
  readonly mark?: string;
}

export interface PaintedLine {
  readonly points: readonly Point[];
  readonly token: string;
  readonly isMarked: boolean;
}

export interface Framing {
  readonly area: Box;
  /** Screen pixels to one unit of the diagram. */
  readonly zoom: number;
  readonly theme: Theme;
}

/** All that a painting depends on, so that an edit which changes none of it paints nothing. */
export interface Picture extends Framing {
  readonly cards: readonly PaintedCard[];
  readonly lines: readonly PaintedLine[];
}

const missesArea = (points: readonly Point[], area: Box): boolean =>
  points.every(({ y }) => y < area.y) ||
  points.every(({ y }) => y > area.y + area.height) ||
  points.every(({ x }) => x < area.x) ||
  points.every(({ x }) => x > area.x + area.width);

/** What lies in the area of some parts of a scene. `marks` has a token for each that is selected or has a finding. */
export function pictureOf(
  { boxes, routes }: Scene,
  parts: Diagram,
  framing: Framing,
  marks: ReadonlyMap<ElementKey, string> = new Map(),
): Picture {
  const cards: PaintedCard[] = [];
  const lines: PaintedLine[] = [];
  for (const { key, kind, nameRows } of parts.cards) {
    const box = boxes.get(key);
    if (box && overlaps(box, framing.area)) cards.push({ kind, nameRows, box, mark: marks.get(key) });
  }
  for (const line of parts.lines) {
    const points = routes.get(line.key)?.points ?? [];
    if (missesArea(points, framing.area)) continue;
    lines.push({ points, token: marks.get(line.key) ?? strokeOf(line).colour, isMarked: marks.has(line.key) });
  }
  return { ...framing, cards, lines };
}
