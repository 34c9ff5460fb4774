import { diffLines } from 'diff';
import type { Span, TextEdit } from '../base/text/edit';
import type { Source } from '../model/reading';
import { patchBetween, type SourcePatch } from './source-patch';
import { textIn } from './texts';

/** Texts that differ in more lines count as wholly changed, since the work grows with the square of this. */
const MOST_CHANGED_LINES = 1000;

/** Whole lines of the old text that were replaced, and how much longer the text became by it. */
interface Hunk extends Span {
  readonly growth: number;
}

/** Undefined if the file was made, removed or changed throughout. */
function hunksBetween(before: string | undefined, after: string | undefined): Hunk[] | undefined {
  if (before === undefined || after === undefined) return undefined;
  const parts = diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES });
  let offset = 0;
  return parts?.flatMap(({ value: { length }, added, removed }) => {
    const from = offset;
    if (!added) offset += length;
    return added || removed ? [{ from, to: offset, growth: added ? length : -length }] : [];
  });
}

const shifted = <T extends Span>(span: T, by: number): T => ({ ...span, from: span.from + by, to: span.to + by });

/** The edit as it applies after the hunks, and the hunks as they apply after the edit. Undefined if they overlap. */
function pastEachOther(edit: TextEdit, hunks: readonly Hunk[]): { edit: TextEdit; hunks: Hunk[] } | undefined {
  const earlier = hunks.filter(({ to }) => to <= edit.from);
  const later = hunks.slice(earlier.length);
  if (later.some(({ from }) => from < edit.to || from <= edit.from)) return undefined;
  const editGrowth = edit.insert.length - (edit.to - edit.from);
  const earlierGrowth = earlier.reduce((sum, { growth }) => sum + growth, 0);
  return { edit: shifted(edit, earlierGrowth), hunks: [...earlier, ...later.map((hunk) => shifted(hunk, editGrowth))] };
}

/**
 * `patches` apply one after another to `before`. This gives those that do the same to `after`, and keep every line in
 * which it differs. The list ends ahead of the first patch that would touch such a line.
 */
export function rebasePatches(patches: readonly SourcePatch[], before: Source, after: Source): SourcePatch[] {
  if (patches.length === 0 || before.format !== after.format) return [];
  const changedPaths = [...patchBetween(before, after).edits.keys()];
  const changes = new Map(changedPaths.map((path) => [path, hunksBetween(textIn(before, path), textIn(after, path))]));
  const rebased: SourcePatch[] = [];
  for (const patch of patches) {
    const edits = new Map(patch.edits);
    for (const [path, edit] of patch.edits) {
      if (!changes.has(path)) continue;
      const hunks = changes.get(path);
      const moved = edit && hunks && pastEachOther(edit, hunks);
      if (!moved) return rebased;
      edits.set(path, moved.edit);
      changes.set(path, moved.hunks);
    }
    rebased.push({ ...patch, edits });
  }
  return rebased;
}
