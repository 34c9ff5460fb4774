import type { ElementKey } from '../model/model';
import type { Diagram, Frame } from './diagram';
import { boundsOf, grown, overlaps, type Box } from './geometry';
import { textWidth, type Type } from './text';

export const FRAME_TYPE: Type = { size: 12, weight: 600 };
/** The room around the members, and where the title stands from the top left corner. */
export const FRAME = { padding: 13, titleHeight: 14, titleX: 10, titleY: 11, radius: 14 };

export interface PlacedFrame extends Frame {
  readonly box: Box;
}

const outlineAround = (members: Box, title: string): Box => {
  const { x, y, width, height } = grown(members, FRAME.padding);
  const least = textWidth(title, FRAME_TYPE) + 2 * FRAME.titleX;
  return { x, y: y - FRAME.titleHeight, width: Math.max(width, least), height: height + FRAME.titleHeight };
};

/** With more members than this, a frame that would take in a stranger is drawn around each member alone. */
const GATHERED_AT_MOST = 40;

/** An outline must not claim a card that is no member, so a frame whose members lie apart is drawn in several pieces. */
function piecesOf(members: readonly Box[], strangers: readonly Box[]): Box[] {
  const whole = boundsOf(members);
  if (!whole) return [];
  const inside = strangers.filter((box) => overlaps(box, whole));
  if (inside.length === 0) return [whole];
  if (members.length > GATHERED_AT_MOST) return [...members];
  const pieces: Box[] = [];
  for (const member of members.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    const joined = pieces.map((piece) => boundsOf([piece, member]) ?? piece);
    const index = joined.findIndex((piece) => !inside.some((box) => overlaps(box, piece)));
    pieces[index < 0 ? pieces.length : index] = joined[index] ?? member;
  }
  return pieces;
}

export function placedFrames({ frames = [] }: Diagram, boxes: ReadonlyMap<ElementKey, Box>): PlacedFrame[] {
  return frames.flatMap((frame) => {
    const own = new Set(frame.members.map((key) => boxes.get(key)).filter((box) => box !== undefined));
    const strangers = [...boxes.values()].filter((box) => !own.has(box));
    return piecesOf([...own], strangers).map((piece) => ({ ...frame, box: outlineAround(piece, frame.title) }));
  });
}
