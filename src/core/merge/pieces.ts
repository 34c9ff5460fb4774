// A text cut up without loss, so that parts of several versions can be put together with their comments and spacing.
import { slice, type Span } from '../base/text/edit';
import { lastAtOrBefore } from '../base/text/lines';
import type { Part, PartList } from '../model/parts';
import type { Reading } from '../model/reading';

/** A part of the text, or a comment between two parts. */
export interface Piece extends Pick<Part, 'identity' | 'name' | 'knot' | 'isTied'> {
  readonly isComment: boolean;
  /** The white space before it. */
  readonly space: string;
  readonly text: string;
  readonly hasComma: boolean;
  /** The comments that follow it on its line, with the space before them. */
  readonly remark: string;
  /** The comments inside it and in its remark. */
  comments(): string[];
  /** Its text without comments and layout. */
  wording(): string;
  /** For a part with brackets: what is up to the opening one, between them, and from the closing one on. */
  open(): { readonly head: string; readonly list: PieceList; readonly tail: string } | undefined;
}

export interface PieceList {
  readonly separator: PartList['separator'];
  readonly pieces: readonly Piece[];
  /** The white space before the closing bracket. */
  readonly end: string;
}

export const withoutLayout = (text: string): string => text.replace(/[\s,]+/g, '');

export function piecesOf(reading: Reading): PieceList {
  const { text } = reading.source;
  const { editor } = reading.topology.language;
  const comments = editor.outline(reading).comments.map(({ from, to }) => ({
    from,
    to: from + text.slice(from, to).trimEnd().length,
  }));
  const starts = comments.map(({ from }) => from);

  function commentsWithin({ from, to }: Span): Span[] {
    const candidates = comments.slice(lastAtOrBefore(starts, from), lastAtOrBefore(starts, to) + 1);
    return candidates.filter((comment) => comment.from >= from && comment.to <= to);
  }

  function codeWithin(span: Span): string {
    const inside = commentsWithin(span);
    const ends = [...inside.map(({ from }) => from), span.to];
    return ends.map((to, index) => text.slice(inside[index - 1]?.to ?? span.from, to)).join('');
  }

  const spaceBetween = (from: number, to: number): string => text.slice(from, to).replaceAll(',', '');

  function pieceOf(part: Part, space: string, gap: Span, remarks: readonly Span[], isComment: boolean): Piece {
    const { from, to, identity, name, knot, isTied, inside } = part;
    return {
      isComment,
      identity,
      name,
      knot,
      isTied,
      space,
      text: slice(text, part),
      hasComma: codeWithin(gap).includes(','),
      remark: remarks
        .map((one, index) => spaceBetween(remarks[index - 1]?.to ?? to, one.from) + slice(text, one))
        .join(''),
      comments: () => [...commentsWithin(part), ...remarks].map((one) => slice(text, one)),
      wording: () => (isComment ? slice(text, part) : withoutLayout(codeWithin(part))),
      open: () =>
        inside && { head: text.slice(from, inside.from), list: listOf(inside), tail: text.slice(inside.to, to) },
    };
  }

  function listOf({ from, to, parts, separator }: PartList): PieceList {
    const pieces: Piece[] = [];
    let done = from;
    function takeCommentsUpTo(end: number): void {
      for (const comment of commentsWithin({ from: done, to: end })) {
        pieces.push(pieceOf(comment, spaceBetween(done, comment.from), { from: end, to: end }, [], true));
        done = comment.to;
      }
    }
    for (const [index, part] of parts.entries()) {
      takeCommentsUpTo(part.from);
      const gap = { from: part.to, to: parts[index + 1]?.from ?? to };
      const lineEnd = gap.from + slice(text, gap).search(/\n|$/);
      const remarks = commentsWithin({ from: gap.from, to: lineEnd });
      pieces.push(pieceOf(part, spaceBetween(done, part.from), gap, remarks, false));
      done = remarks.at(-1)?.to ?? part.to;
    }
    takeCommentsUpTo(to);
    return { separator, pieces, end: spaceBetween(done, to) };
  }

  return listOf(editor.parts(reading));
}
