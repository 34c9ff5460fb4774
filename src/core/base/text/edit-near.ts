import { applyEdits, editBetween, type TextEdit } from './edit';

/**
 * `editBetween`, but a plain insertion or deletion is put at the cursor if it can be there. An added line could as well
 * have come after the next line's indentation, which would leave the cursor on that line.
 */
export function editNear(before: string, after: string, cursor: number): TextEdit {
  const growth = after.length - before.length;
  const from = Math.max(0, cursor + Math.min(0, growth));
  const atCursor = { from, to: cursor, insert: after.slice(from, from + Math.max(0, growth)) };
  return applyEdits(before, [atCursor]) === after ? atCursor : editBetween(before, after);
}
