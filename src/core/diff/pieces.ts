import { diffArrays, diffWords, diffWordsWithSpace } from 'diff';
import { asList } from '../model/entries';
import type { Change } from './change';

/** A stretch of what a change shows. `filler` is ours: an arrow, a comma, the dots for words left out. */
export interface Piece {
  readonly kind: 'same' | 'removed' | 'added' | 'filler';
  readonly text: string;
}

/** The search takes time by the square of the edits. Past this many, the text is shown as replaced. */
const LIMIT = { maxEditLength: 600 };
const CONTEXT_WORDS = 10;

const kindOf = ({ added, removed }: { added: boolean; removed: boolean }): Piece['kind'] =>
  added ? 'added' : removed ? 'removed' : 'same';

const replaced = (before: string | undefined, after: string | undefined, filler: string): Piece[] => [
  ...(before === undefined ? [] : [{ kind: 'removed', text: before || '""' } as const]),
  ...(before === undefined || after === undefined ? [] : [{ kind: 'filler', text: filler } as const]),
  ...(after === undefined ? [] : [{ kind: 'added', text: after || '""' } as const]),
];

function shortened(piece: Piece, index: number, all: readonly Piece[]): Piece[] {
  const words = piece.kind === 'same' ? piece.text.split(/(?<=\s)(?=\S)/) : [];
  const [head, tail] = [index === 0 ? 0 : CONTEXT_WORDS, index === all.length - 1 ? 0 : CONTEXT_WORDS];
  if (words.length <= head + tail + CONTEXT_WORDS) return [piece];
  const pieces: Piece[] = [
    { kind: 'same', text: words.slice(0, head).join('') },
    { kind: 'filler', text: tail === 0 ? '…' : '… ' },
    { kind: 'same', text: words.slice(words.length - tail).join('') },
  ];
  return pieces.filter(({ text }) => text !== '');
}

function listPieces(before: readonly string[], after: readonly string[]): Piece[] {
  const parts = diffArrays([...before], [...after], LIMIT) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return parts
    .flatMap((part) => part.value.map((text): Piece => ({ kind: kindOf(part), text })))
    .flatMap((piece, index): Piece[] => (index === 0 ? [piece] : [{ kind: 'filler', text: ', ' }, piece]));
}

/** Where items came or went, those that only moved are put in their new order, so that they are not marked. */
function inOrderOf(before: readonly string[], after: readonly string[]): readonly string[] {
  const [had, has] = [new Set(before), new Set(after)];
  const gone = before.filter((item) => !has.has(item));
  return gone.length === 0 && had.size === has.size ? before : [...after.filter((item) => had.has(item)), ...gone];
}

/** The old and the new value as one run of text. */
export function piecesOf({ before, after, shape }: Change): Piece[] {
  const [olds, news] = [asList(before ?? undefined), asList(after ?? undefined)];
  if (shape === 'list') return listPieces(inOrderOf(olds, news), news);
  const [old, now] = [olds, news].map((items) =>
    items.length === 0 ? undefined : items.join(', ').replaceAll('\r\n', '\n'),
  );
  if (shape === 'value' || old === undefined || now === undefined) return replaced(old, now, ' → ');
  const parts = shape === 'prose' ? diffWords(old.trim(), now.trim(), LIMIT) : diffWordsWithSpace(old, now, LIMIT);
  return (
    parts?.map((part) => ({ kind: kindOf(part), text: part.value })).flatMap(shortened) ?? replaced(old, now, '\n')
  );
}
