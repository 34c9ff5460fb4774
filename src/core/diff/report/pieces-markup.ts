import { tag, type Content } from '../../pictures/markup';
import type { Change } from '../change';
import type { Piece } from '../pieces';

/** The element that shows a piece. All of a new or removed element would be underlined or struck, so none of it is. */
export function tagFor({ change, field }: Change, { kind }: Piece): 'ins' | 'del' | undefined {
  if (field === null && (change === 'added' || change === 'removed')) return undefined;
  return kind === 'added' ? 'ins' : kind === 'removed' ? 'del' : undefined;
}

export const piecesMarkup = (change: Change, pieces: readonly Piece[]): Content =>
  pieces.map((piece) => {
    const name = tagFor(change, piece);
    return name ? tag(name, {}, piece.text) : piece.text;
  });
