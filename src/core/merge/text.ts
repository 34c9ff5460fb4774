// Merges the texts part by part, which keeps the comments and the spelling of both sides. It may get the meaning wrong,
// as when both lengthen one chain of arrows, and is corrected afterwards.
import { mapVersions, mergeByKey, type ThreeVersions } from '../base/three-way';
import { lineBreakOf } from '../base/text/lines';
import type { Reading } from '../model/reading';
import { joinPieces, type Layout, type Placed } from './join-pieces';
import { mergeLines } from './lines';
import type { Ruling } from './meaning';
import { piecesOf, withoutLayout, type Piece, type PieceList } from './pieces';
import { keyedAlike, otherSide, SIDES, sideThatCounts, type Side } from './sides';

type Keyed = ThreeVersions<Map<string, Piece>>;

interface Context extends Ruling {
  readonly lineBreak: string;
  /** The indentation of the line on which the list opens. */
  readonly indent: string;
  /** The side from which all tied parts come. What the other changed in them is put in by the correction. */
  readonly tiedTo?: Side;
}

/** For a matter of layout, which is never a conflict. */
const eitherChange = <T>(versions: ThreeVersions<T>): T => versions[sideThatCounts(versions) ?? 'mine'];

function mergeWords(versions: ThreeVersions<string>, winner: Side): string {
  const decided = sideThatCounts(versions) ?? sideThatCounts(versions, withoutLayout);
  return decided ? versions[decided] : mergeLines(versions, winner);
}

function mergeRemarks(versions: ThreeVersions<string>): string {
  const decided = sideThatCounts(versions) ?? sideThatCounts(versions, (remark) => remark.trim());
  return decided ? versions[decided] : versions.mine + versions.theirs;
}

const indentAfter = (space: string): string | undefined => /\n([^\n]*)$/.exec(space)?.[1];

function mergeContent(versions: ThreeVersions<Piece | undefined>, context: Context): string {
  const texts = mapVersions(versions, (piece) => piece?.text ?? '');
  const decided = sideThatCounts(texts);
  // Within a knot, even what only one side changed may hold a part that has to come from the other.
  if (decided && !context.tiedTo) return texts[decided];
  const opened = mapVersions(versions, (piece) => piece?.open());
  const { base, mine, theirs } = opened;
  if (!mine || !theirs || mine.tail.trim() !== theirs.tail.trim()) return mergeWords(texts, context.winner);
  const [heads, tails] = [mapVersions(opened, (one) => one?.head ?? ''), mapVersions(opened, (one) => one?.tail ?? '')];
  const lists = { base: base?.list ?? { ...mine.list, pieces: [] }, mine: mine.list, theirs: theirs.list };
  const indent = indentAfter(versions.mine?.space ?? '') ?? context.indent;
  const knots = mapVersions(versions, (piece) => piece?.knot);
  const tiedTo = (knots.mine ?? knots.theirs) && !sideThatCounts(knots) ? 'mine' : context.tiedTo;
  return mergeWords(heads, context.winner) + mergeLists(lists, { ...context, indent, tiedTo }) + eitherChange(tails);
}

/** The comments of a piece that goes, except those that the others have, as pieces of their own. */
function commentsOnlyIn(piece: Piece, ...others: (Piece | undefined)[]): Placed[] {
  const known = new Set(others.flatMap((other) => other?.comments() ?? []));
  const own = piece.comments().filter((comment) => !known.has(comment));
  return own.map((text) => ({ isComment: true, space: piece.space, text, hasComma: false, remark: '' }));
}

/** What becomes of one piece: itself, nothing, or only the comments that were newly made in it. */
function mergePiece(versions: ThreeVersions<Piece | undefined>, context: Context): Placed[] {
  const { base, mine, theirs } = versions;
  const winning = versions[context.winner];
  if (context.tiedTo && (mine ?? theirs)?.isTied) {
    const [taken, left] = [versions[context.tiedTo], versions[otherSide(context.tiedTo)]];
    return [...(left ? commentsOnlyIn(left, base, taken) : []), ...(taken ? [taken] : [])];
  }
  if (mine && theirs) {
    const areRivals = !base && mine.name !== undefined && mine.wording() !== theirs.wording();
    if (areRivals && winning) return [winning];
    const orMine = mapVersions(versions, (piece) => piece ?? mine);
    return [
      {
        isComment: mine.isComment,
        space: eitherChange(mapVersions(orMine, ({ space }) => space)),
        text: mergeContent(versions, context),
        hasComma: eitherChange(mapVersions(orMine, ({ hasComma }) => hasComma)),
        remark: mergeRemarks(mapVersions(versions, (piece) => piece?.remark ?? '')),
      },
    ];
  }
  const kept = mine ?? theirs;
  if (!kept || !base) return kept ? [kept] : [];
  if (isDisputed(versions, context)) return winning ? [winning] : [];
  return commentsOnlyIn(kept, base);
}

/** Whether one side removed the piece, and the other changed it or needs it. */
function isDisputed({ base, mine, theirs }: ThreeVersions<Piece | undefined>, { disputed }: Ruling): boolean {
  const kept = mine ?? theirs;
  if (!base || !kept || (mine && theirs)) return false;
  return kept.wording() !== base.wording() || (base.name !== undefined && disputed.has(base.name));
}

/** A comment is known by its words, and among equal ones by the part below it. */
function keyed(lists: ThreeVersions<PieceList>): Keyed {
  const subjects = new Map<Piece, string>();
  for (const { pieces } of [lists.base, lists.mine, lists.theirs]) {
    let below = '';
    for (const piece of pieces.toReversed()) {
      if (piece.isComment) subjects.set(piece, below);
      else below = piece.identity ?? piece.wording();
    }
  }
  const known = new Set(lists.base.pieces.filter(({ isComment }) => isComment).map(({ text }) => text));
  const exactly = (piece: Piece): string => `${piece.isComment ? subjects.get(piece) : ''}\n${piece.text}`;
  const loosely = (piece: Piece): string => {
    if (piece.isComment) return known.has(piece.text) ? `\n${piece.text}` : exactly(piece);
    return piece.identity ?? piece.wording();
  };
  return keyedAlike(
    mapVersions(lists, ({ pieces }) => pieces),
    exactly,
    loosely,
  );
}

/**
 * Takes out the comments that belong to the piece below them, whatever the other side puts in between: the new ones,
 * and those above a disputed piece, which go or stay with it.
 */
function takeHeadings(versions: Keyed, ruling: Ruling): Map<string, Piece[]> {
  const headings = new Map<string, Piece[]>();
  const at = (key: string): ThreeVersions<Piece | undefined> => mapVersions(versions, (pieces) => pieces.get(key));
  for (const side of SIDES) {
    let subject: string | undefined;
    for (const [key, piece] of [...versions[side]].toReversed()) {
      const { base, mine, theirs } = at(key);
      const isAboveDisputed = subject !== undefined && isDisputed(at(subject), ruling);
      const isHeading =
        piece.isComment && !(mine && theirs) && piece.space.includes('\n') && (!base || isAboveDisputed);
      if (!isHeading || subject === undefined) subject = key;
      else {
        versions[side].delete(key);
        if (!isAboveDisputed || side === ruling.winner)
          headings.set(subject, [piece, ...(headings.get(subject) ?? [])]);
      }
    }
  }
  return headings;
}

function layoutOf(lists: ThreeVersions<PieceList>, { lineBreak, indent }: Context): Layout {
  const filled = [lists.mine, lists.theirs].find(({ pieces }) => pieces.length > 0) ?? lists.mine;
  const shown = mapVersions(lists, (list) => (list.pieces.length > 0 ? list : filled));
  const indents = [...lists.mine.pieces, ...lists.theirs.pieces].map(({ space }) => indentAfter(space));
  const lastPart = ({ pieces }: PieceList): Piece | undefined => pieces.findLast(({ isComment }) => !isComment);
  return {
    separator: lists.mine.separator,
    start: eitherChange(mapVersions(shown, ({ pieces }) => pieces[0]?.space ?? '')),
    end: eitherChange(mapVersions(shown, ({ end }) => end)),
    newLine: lineBreak + (indents.find((one) => one !== undefined) ?? `${indent}  `),
    closingLine: lineBreak + indent,
    hasLastComma: eitherChange(mapVersions(shown, (list) => lastPart(list)?.hasComma ?? false)),
  };
}

function mergeLists(lists: ThreeVersions<PieceList>, context: Context): string {
  const versions = keyed(lists);
  // By key: the white space that a side has between two pieces, which is the only one known to fit there.
  const spaces = mapVersions(versions, (pieces) => {
    const keys = [...pieces.keys()];
    return new Map([...pieces].map(([key, { space }], index) => [`${keys[index - 1] ?? ''}/${key}`, space]));
  });
  const keys = new Map(SIDES.flatMap((side) => [...versions[side]].map(([key, piece]) => [piece, key] as const)));
  const headings = takeHeadings(versions, context);
  const placed = mergeByKey(versions, (pieces, key) => [
    ...(headings.get(key) ?? []).map((heading) => [keys.get(heading) ?? '', heading] as const),
    ...mergePiece(pieces, context).map((piece) => [key, piece] as const),
  ]).flat();
  const spaced = placed.map(([key, piece], index): Placed => {
    const { base, mine, theirs } = mapVersions(spaces, (known) => known.get(`${placed[index - 1]?.[0] ?? ''}/${key}`));
    const space = mine !== undefined && theirs !== undefined ? eitherChange({ base, mine, theirs }) : (mine ?? theirs);
    return { ...piece, space: space ?? piece.space, hasUsualNeighbour: space !== undefined };
  });
  return joinPieces(spaced, layoutOf(lists, context));
}

export function mergeText(versions: ThreeVersions<Reading>, ruling: Ruling): string {
  const lineBreak = lineBreakOf(versions.mine.source.text);
  return mergeLists(mapVersions(versions, piecesOf), { ...ruling, lineBreak, indent: '' });
}
