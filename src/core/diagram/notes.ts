// Notes and named frames in a diagram. A card shows the first words of its note, and a free note is a card of its own.
import { edgeAt, nodeAt } from '../model/lookup';
import type { ElementKey, FreeNote, Topology } from '../model/model';
import { framesIn, freeNotesOf, hasNotes, hasTodo } from '../model/notes';
import { measureCard, ROW_HEIGHT } from './card-face';
import type { Card, Diagram, Frame } from './diagram';
import { boundsOfPoints, centreOf, segmentsOf, type Box, type Point } from './geometry';
import { textWidth, wrapped, type Type } from './text';

export const NOTE_TYPE: Type = { size: 13 };
export const STICKY = { width: 208, padding: 11, rowHeight: 17, mostRows: 12 };
/** A card grows at most this wide for its note, so that notes take little from the first view. */
const WIDEST_FOR_NOTE = 196;

export const frameKey = (title: string): ElementKey => `framed:${title}`;
export const frameTitleOf = (key: ElementKey): string | undefined => /^framed:(.*)$/s.exec(key)?.[1];

/** `wrapped` shortens a long text, so it is given a few words at a time. */
function rowsOfLine(line: string, room: number, most: number): string[] {
  const rows = [''];
  for (const word of line.slice(0, 200 * most).match(/\s*\S{1,100}/g) ?? []) {
    const joined = (rows.pop() ?? '') + word;
    const fits = textWidth(joined, NOTE_TYPE) <= room;
    const before = joined.slice(0, -word.length);
    rows.push(...(fits ? [joined] : [before, ...wrapped(word.trim(), NOTE_TYPE, room)].filter(Boolean)));
  }
  return rows;
}

/** A note in rows that fit. Past `most` rows it ends in an ellipsis. */
export function noteRows(text: string, room: number, most: number): string[] {
  const rows = text.split('\n', most + 1).flatMap((line) => rowsOfLine(line, room, most));
  return rows.length > most ? [...rows.slice(0, most - 1), '…'] : rows;
}

/** The line that a card shows: the one with a TODO, or else the first. */
export function headline(note: string): string {
  const lines = note.split('\n');
  return (lines.find(hasTodo) ?? lines[0] ?? '').trim().slice(0, 120);
}

function withNoteRow(card: Card, note: string): Card {
  const { width: needed } = measureCard(card.kind, headline(note).slice(0, 24), undefined);
  const width = Math.max(card.width, Math.min(needed, WIDEST_FOR_NOTE));
  return { ...card, note, width, height: card.height + ROW_HEIGHT.note };
}

function stickyCard({ key, text }: FreeNote): Card {
  const { width, padding, rowHeight, mostRows } = STICKY;
  const nameRows = noteRows(text, width - 2 * padding, mostRows);
  const height = 2 * Math.ceil((nameRows.length * rowHeight) / 2 + padding);
  return { key, kind: 'note', name: headline(text), nameRows, note: text, width, height };
}

const namedFrames = (topology: Topology): Frame[] =>
  [...framesIn(topology)].map(([title, nodes]) => ({
    key: frameKey(title),
    title,
    members: nodes.map(({ key }) => key),
  }));

export function withNotesDrawn(topology: Topology, diagram: Diagram): Diagram {
  if (!hasNotes(topology)) return diagram;
  const cards = diagram.cards.map((card) => {
    const note = nodeAt(topology, card.key)?.note;
    return note === undefined ? card : withNoteRow(card, note);
  });
  return {
    cards: [...cards, ...freeNotesOf(topology).map(stickyCard)],
    lines: diagram.lines.map((line) => {
      const note = edgeAt(topology, line.key)?.note;
      return note === undefined ? line : { ...line, note };
    }),
    frames: [...(diagram.frames ?? []), ...namedFrames(topology)],
  };
}

/** Where the sign of a line's note stands: at the corner of its label, or beside the middle of its longest stretch. */
export function noteSpot({ points, labelBox }: { readonly points: readonly Point[]; readonly labelBox?: Box }): Point {
  if (labelBox) return { x: labelBox.x + labelBox.width + 2, y: labelBox.y - 1 };
  const [longest = boundsOfPoints(points)] = segmentsOf(points).toSorted(
    (a, b) => b.width + b.height - a.width - a.height,
  );
  const { x, y } = centreOf(longest);
  return longest.width > longest.height ? { x, y: y - 9 } : { x: x + 9, y };
}
