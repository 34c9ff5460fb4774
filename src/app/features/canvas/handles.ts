import { Position, type NodeHandle } from '@xyflow/react';
import type { Direction, Size } from '@core/diagram/geometry';

export const HANDLE_SIDES: Record<Direction, Record<NodeHandle['type'], Position>> = {
  down: { target: Position.Top, source: Position.Bottom },
  right: { target: Position.Left, source: Position.Right },
};

/** Left to measure a card's handles itself, React Flow would draw its lines a frame after it. */
export function handlesOf({ width, height }: Size, direction: Direction): NodeHandle[] {
  return (['target', 'source'] as const).map((type, end) => ({
    type,
    position: HANDLE_SIDES[direction][type],
    x: width * (direction === 'down' ? 0.5 : end),
    y: height * (direction === 'down' ? end : 0.5),
  }));
}
