import type { Piece, PieceList } from './pieces';

/** A piece as it goes into the merged text. */
export interface Placed extends Pick<Piece, 'isComment' | 'space' | 'text' | 'hasComma' | 'remark'> {
  /** Whether some version has it after the piece that it now follows, so that its `space` is known to fit there. */
  readonly hasUsualNeighbour?: boolean;
}

export interface Layout extends Pick<PieceList, 'separator' | 'end'> {
  /** The white space before the first piece. */
  readonly start: string;
  /** A line break with the indentation of a piece. */
  readonly newLine: string;
  /** A line break with the indentation of the closing bracket. */
  readonly closingLine: string;
  readonly hasLastComma: boolean;
}

const runsToLineEnd = ({ isComment, text, remark }: Placed): boolean =>
  isComment ? !text.startsWith('/*') : /(?:^|\*\/)\s*(?:#|\/\/)/.test(remark);

/** Puts the commas where the list now needs them, and starts a new line wherever two pieces cannot share one. */
export function joinPieces(pieces: readonly Placed[], layout: Layout): string {
  const { separator, start, end, newLine, closingLine, hasLastComma } = layout;
  const lastPart = pieces.findLastIndex(({ isComment }) => !isComment);

  function spaceBefore(piece: Placed, previous: Placed | undefined): string {
    const isOnNewLine = piece.space.includes('\n');
    if (!previous) return isOnNewLine && (piece.hasUsualNeighbour || !start.includes('\n')) ? piece.space : start;
    if (isOnNewLine) return piece.space;
    if (runsToLineEnd(previous)) return newLine;
    if (piece.hasUsualNeighbour) return piece.space;
    return separator === 'line' || start.includes('\n') ? newLine : ' ';
  }

  const texts = pieces.map((piece, index) => {
    const needsComma = separator === 'comma' ? index < lastPart || hasLastComma : piece.hasComma;
    const comma = needsComma && !piece.isComment ? ',' : '';
    return spaceBefore(piece, pieces[index - 1]) + piece.text + comma + piece.remark;
  });
  const last = pieces.at(-1);
  return texts.join('') + (last && runsToLineEnd(last) && !end.includes('\n') ? closingLine : end);
}
