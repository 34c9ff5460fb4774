import { isSameSource } from '@core/document/source-patch';
import type { StoredDocument } from './needs';
import { layoutChange, type LayoutChange } from './positions';

/**
 * - `mine`: the other tab has no text of its own, so this tab's is stored.
 * - `theirs`: only the other tab changed the text, so this tab takes it.
 * - `apart`: this tab shows what is on disk. The other's unsaved text stays in storage, and this tab does not take it.
 * - `conflict`: both changed the text.
 */
export type TextOutcome = 'mine' | 'theirs' | 'apart' | 'conflict';

/** `base` is the document as this tab last read or wrote it. */
export function whoseText(base: StoredDocument | undefined, mine: StoredDocument, theirs: StoredDocument): TextOutcome {
  const isUnchanged = ({ source }: StoredDocument): boolean => base !== undefined && isSameSource(base.source, source);
  if (theirs.isOnDisk || isSameSource(theirs.source, mine.source) || isUnchanged(theirs)) return 'mine';
  if (mine.isOnDisk) return 'apart';
  return isUnchanged(mine) ? 'theirs' : 'conflict';
}

/** The other tab's moves and its name for the document. Where both tabs changed the same thing, this one is the later. */
export function theirOtherChanges(
  base: StoredDocument | undefined,
  mine: StoredDocument,
  theirs: StoredDocument,
): LayoutChange & { readonly fileName?: string } {
  if (!base) return { moves: [] };
  const own = layoutChange(base.arrangement, mine.arrangement);
  const { moves, direction } = layoutChange(base.arrangement, theirs.arrangement);
  // A card that is new here was placed by the page, which must not win over a move in the other tab.
  const ownMoves = new Set(own.moves.map(([key]) => key).filter((key) => base.arrangement.positions.has(key)));
  const isElsewhere = new Set(layoutChange(mine.arrangement, theirs.arrangement).moves.map(([key]) => key));
  return {
    moves: moves.filter(([key]) => isElsewhere.has(key) && !ownMoves.has(key)),
    ...(direction && !own.direction && { direction }),
    ...(mine.fileName === base.fileName && theirs.fileName !== base.fileName && { fileName: theirs.fileName }),
  };
}
