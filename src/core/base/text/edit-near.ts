import { diffLines } from 'diff';
import { applyEdits, editBetween, slice, type TextEdit } from './edit';

/** An edit that changes more lines stays whole, since the work grows with the square of this. */
const MOST_CHANGED_LINES = 200;

/** The edit in pieces that leave out the lines which it does not change. */
function piecesOf(before: string, edit: TextEdit): TextEdit[] {
  const parts = diffLines(slice(before, edit), edit.insert, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [edit];
  const pieces: TextEdit[] = [];
  let [from, old, fresh] = [edit.from, '', ''];
  for (const { value, added, removed } of [...parts, { value: '', added: false, removed: false }]) {
    if (added) fresh += value;
    else if (removed) old += value;
    else {
      const piece = editBetween(old, fresh);
      if (old !== fresh) pieces.push({ ...piece, from: from + piece.from, to: from + piece.to });
      [from, old, fresh] = [from + old.length + value.length, '', ''];
    }
  }
  return pieces;
}

/**
 * `editBetween`, but kind to the cursor. Changes on both sides of it leave its line alone. A plain insertion or deletion
 * is put at the cursor if it can be there: an added line could as well have come after the next line's indentation,
 * which would leave the cursor on that line.
 */
export function editsNear(before: string, after: string, cursor: number): TextEdit[] {
  if (before === after) return [];
  const growth = after.length - before.length;
  const from = Math.max(0, cursor + Math.min(0, growth));
  const atCursor = { from, to: cursor, insert: after.slice(from, from + Math.max(0, growth)) };
  if (applyEdits(before, [atCursor]) === after) return [atCursor];
  const edit = editBetween(before, after);
  return edit.from < cursor && cursor < edit.to ? piecesOf(before, edit) : [edit];
}
