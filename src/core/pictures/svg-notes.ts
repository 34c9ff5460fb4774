// A picture cannot be pointed at, so it numbers the notes of its cards and lines, and spells them out below.
import { ROW_HEIGHT, SUBTITLE_TYPE } from '../diagram/card-face';
import type { Card, Diagram } from '../diagram/diagram';
import type { Box, Point } from '../diagram/geometry';
import { CARD_LOOKS } from '../diagram/look';
import { headline, NOTE_TYPE, noteRows, noteSpot, STICKY } from '../diagram/notes';
import type { Placed } from '../diagram/routes';
import { fitted } from '../diagram/text';
import { hasTodo } from '../model/notes';
import { tag, type Markup } from './markup';
import type { Palette } from './palette';
import type { Mark } from './picture';
import { textRow } from './svg-text';

const LIST = { gap: 28, indent: 24, spacing: 7, narrowest: 380, widest: 760, mostRows: 40 };
const SIGN = { radius: 8, type: { size: 10, weight: 600 } };

export function drawSticky(card: Card, { x, y }: Point, mark: Mark | undefined, colour: Palette): Markup {
  const isTodo = hasTodo(card.note);
  return tag(
    'g',
    {
      class: 'note',
      'data-key': card.key,
      transform: `translate(${x},${y})`,
      opacity: mark?.tone === 'removed' && 0.5,
    },
    tag('title', {}, card.note),
    tag('path', {
      d: CARD_LOOKS.note.outline(card),
      fill: colour('warning-soft'),
      stroke: colour('warning'),
      'stroke-opacity': isTodo ? 1 : 0.35,
      'stroke-width': isTodo ? 2 : 1,
      'stroke-dasharray': mark?.tone === 'removed' && '5 4',
    }),
    card.nameRows.map((row, index) =>
      textRow(row, STICKY.padding, STICKY.padding + (index + 0.5) * STICKY.rowHeight, NOTE_TYPE, {
        fill: colour('text'),
      }),
    ),
  );
}

/** The first words of a card's note, in the last row of its text. */
export function drawNoteRow(note: string, text: Box, colour: Palette): Markup {
  const type = hasTodo(note) ? { ...SUBTITLE_TYPE, weight: 600 } : SUBTITLE_TYPE;
  const y = text.y + text.height - ROW_HEIGHT.note / 2;
  return textRow(fitted(headline(note), type, text.width), text.x, y, type, { fill: colour('warning') });
}

function drawSign(number: number, note: string, { x, y }: Point, colour: Palette): Markup {
  const isTodo = hasTodo(note);
  const fill = colour(isTodo ? 'warning' : 'warning-soft');
  return tag(
    'g',
    { class: 'note-sign', 'text-anchor': 'middle' },
    tag('circle', { cx: x, cy: y, r: SIGN.radius, fill, stroke: colour('warning') }),
    textRow(String(number), x, y, SIGN.type, { fill: colour(isTodo ? 'surface' : 'warning') }),
  );
}

function notesAndSpots({ cards, lines }: Diagram, { boxes, routes }: Placed): { note: string; spot: Point }[] {
  const onCards = cards.flatMap(({ key, kind, note }) => {
    const box = boxes.get(key);
    return box && note !== undefined && kind !== 'note'
      ? [{ note, spot: { x: box.x + box.width, y: box.y + box.height / 2 } }]
      : [];
  });
  const onLines = lines.flatMap(({ key, note }) => {
    const route = routes.get(key);
    return route && note !== undefined ? [{ note, spot: noteSpot(route) }] : [];
  });
  return [...onCards, ...onLines].toSorted((a, b) => a.spot.y - b.spot.y || a.spot.x - b.spot.x);
}

/** The signs and the list, and `extent` grown to hold that list. */
export function drawFootnotes(
  diagram: Diagram,
  placed: Placed,
  extent: Box,
  colour: Palette,
): { footnotes: Markup[]; extent: Box } {
  const notes = notesAndSpots(diagram, placed);
  if (notes.length === 0) return { footnotes: [], extent };
  const width = Math.min(LIST.widest, Math.max(LIST.narrowest, extent.width));
  let y = extent.y + extent.height + LIST.gap;
  const footnotes = notes.map(({ note, spot }, index) => {
    const [rows, top] = [noteRows(note, width - LIST.indent, LIST.mostRows), y + STICKY.rowHeight / 2];
    y += rows.length * STICKY.rowHeight + LIST.spacing;
    return tag(
      'g',
      { class: 'note' },
      drawSign(index + 1, note, spot, colour),
      drawSign(index + 1, note, { x: extent.x + SIGN.radius, y: top }, colour),
      rows.map((row, at) =>
        textRow(row, extent.x + LIST.indent, top + at * STICKY.rowHeight, NOTE_TYPE, { fill: colour('text') }),
      ),
    );
  });
  return { footnotes, extent: { ...extent, width: Math.max(extent.width, width), height: y - extent.y } };
}
