import { slice, type Span } from '../base/text/edit';
import { startsLine } from '../base/text/lines';
import { member, type Json, type JsonObject } from '../model/json';
import { pairBy } from '../model/pairing';
import { defined, objectIn, stringIn, stringsIn, unlessEmpty } from './json';

// How a text is written is carried as a tree of notes, one for each part that has something to remember:
//   above    the comments on the lines above it, with '' for a blank line
//   after    the comment at the end of its last line, with the space before it
//   opening  the comment after its opening bracket
//   below    the comments before its closing bracket
//   order    the ids of its parts, one a line, with the blank lines between them
//   parts    the notes of its parts, by id
// A language adds marks of its own, for a part that is not spelled as we would spell it.

/** A block, field or member of a text, in any language. */
export interface Part extends Span {
  /** Unique among its siblings, and the same in any text that says the same. */
  readonly id: string;
  /** What stands between its brackets. */
  readonly inner?: Span;
  readonly parts: readonly Part[];
  readonly marks?: JsonObject;
  /** When the order of its parts is worth noting: if it holds a comment, or also if it holds a mark. */
  readonly keepsOrder?: 'for comments' | 'for marks';
}

/** Makes the ids of siblings unique: a repeat gets a number. */
export function numberRepeats<T extends { readonly id: string }>(parts: readonly T[]): T[] {
  const counts = new Map<string, number>();
  return parts.map((part) => {
    const count = (counts.get(part.id) ?? 0) + 1;
    counts.set(part.id, count);
    return count === 1 ? part : { ...part, id: `${part.id} #${count}` };
  });
}

/** The white space that ends at `offset`. */
function gapBefore(text: string, offset: number): string {
  let from = offset;
  while (from > 0 && /\s/.test(text.charAt(from - 1))) from--;
  return text.slice(from, offset);
}

export const followsBlankLine = (text: string, offset: number): boolean => /\n\s*\n/.test(gapBefore(text, offset));

/** Goes through the parts of a text and its comments together, once. */
class NoteTaker {
  private taken = 0;
  /** How many of the comments that were taken are left to the topology. */
  private passedOver = 0;

  constructor(
    private readonly text: string,
    private readonly comments: readonly Span[],
    private readonly carriedAsNotes: ReadonlySet<number>,
  ) {}

  private textOf(comment: Span): string {
    return slice(this.text, comment).replaceAll('\r\n', '\n').trimEnd();
  }

  /** The comments that start before `offset`, with a '' for each blank line between them. */
  private linesBefore(offset: number): string[] {
    const lines: string[] = [];
    for (let next = this.comments[this.taken]; next && next.from < offset; next = this.comments[++this.taken]) {
      if (lines.length > 0 && followsBlankLine(this.text, next.from)) lines.push('');
      if (this.carriedAsNotes.has(next.from)) this.passedOver++;
      else lines.push(this.textOf(next));
    }
    return lines;
  }

  /** The next comment, if it starts before `offset` and shares its line with what came before. */
  private endOfLine(offset: number): string | undefined {
    const next = this.comments[this.taken];
    if (!next || next.from >= offset || startsLine(this.text, next.from)) return undefined;
    this.taken++;
    return gapBefore(this.text, next.from) + this.textOf(next);
  }

  /** Whether a blank line stands before `offset`, or before the comments that lead up to it. */
  private isSetApart(offset: number): boolean {
    return followsBlankLine(this.text, Math.min(offset, this.comments[this.taken]?.from ?? offset));
  }

  /** `limit` is where the next part starts, or the parent ends. */
  noteOn(part: Part, limit: number): JsonObject | undefined {
    const above = this.linesBefore(part.from);
    if (above.length > 0 && followsBlankLine(this.text, part.from)) above.push('');
    const inHead = this.linesBefore(part.inner?.from ?? part.to);
    const inside = part.inner && this.noteInside(part, part.inner);
    const after = this.endOfLine(limit);
    return unlessEmpty(defined({ above: unlessEmpty([...above, ...inHead]), ...part.marks, ...inside, after }));
  }

  private noteInside({ parts, keepsOrder }: Part, inner: Span): JsonObject {
    const [takenBefore, keptBefore] = [this.taken, this.taken - this.passedOver];
    const opening = this.endOfLine(parts[0]?.from ?? inner.to);
    const order: string[] = [];
    const notes = parts.flatMap((part, index): [string, JsonObject][] => {
      if (keepsOrder) order.push(...(this.isSetApart(part.from) ? ['', part.id] : [part.id]));
      const note = this.noteOn(part, parts[index + 1]?.from ?? inner.to);
      return note ? [[part.id, note]] : [];
    });
    const gap = this.isSetApart(inner.to) ? [''] : [];
    const last = this.linesBefore(inner.to);
    const hasNotedParagraphs = this.taken > takenBefore && order.includes('');
    const isOrdered =
      this.taken - this.passedOver > keptBefore ||
      (keepsOrder === 'for marks' && (notes.length > 0 || hasNotedParagraphs));
    while (last.at(-1) === '') last.pop();
    return defined({
      opening,
      order: isOrdered && order.length > 1 ? order.join('\n') : undefined,
      parts: unlessEmpty(Object.fromEntries(notes)),
      below: last.length > 0 ? [...gap, ...last] : undefined,
    });
  }
}

/** The note on a whole text, or undefined if there is nothing to remember. `carriedAsNotes` are the starts of the comments that the topology holds. */
export const noteOnText = (
  text: string,
  whole: Part,
  comments: readonly Span[],
  carriedAsNotes: ReadonlySet<number>,
): JsonObject | undefined => new NoteTaker(text, comments, carriedAsNotes).noteOn(whole, text.length);

/** Every comment in a note and in those below it. */
export function commentsOf(note: Json | undefined): string[] {
  const own = (key: string): string[] => [stringIn(note, key)?.trim() ?? []].flat();
  const inParts = Object.values(objectIn(note, 'parts') ?? {}).flatMap((inner) => commentsOf(inner).filter(Boolean));
  return [...stringsIn(note, 'above'), ...own('opening'), ...inParts, ...stringsIn(note, 'below'), ...own('after')];
}

/** A place among the parts of a block. One without a part is left of something that is gone, and has only comments. */
export interface Slot<T> {
  readonly part?: T;
  readonly note?: Json;
  /** Whether a blank line stood before it, if that is known. */
  readonly isSetApart?: boolean;
}

/**
 * Gives each part its note, in the noted order. A new part follows the one that it follows now. A part that is gone and a
 * new one of the same family are taken for a rename.
 */
export function slotsOf<T extends { readonly id: string }>(
  parts: readonly T[],
  note: Json | undefined,
  familyOf: (id: string) => string,
): Slot<T>[] {
  const notes = objectIn(note, 'parts');
  const lines = stringIn(note, 'order')?.split('\n');
  const noted = new Set([...(lines ?? []), ...Object.keys(notes ?? {})].filter(Boolean));
  const now = parts.map(({ id }) => id);
  const oldIds = pairBy(now, [...noted], (id) => id, ...(lines ? [familyOf] : []));
  const slotOf = (part: T): Slot<T> => ({ part, note: member(notes, oldIds.get(part.id) ?? '') });
  const paired = new Set(oldIds.values());
  if (!lines) {
    const gone = [...noted].filter((id) => !paired.has(id));
    return [...parts.map(slotOf), ...gone.map((id) => ({ note: member(notes, id) }))];
  }
  const first: Slot<T>[] = [];
  const runs = new Map<string, Slot<T>[]>();
  const setApart = new Set(lines.filter((_, index) => lines[index - 1] === ''));
  let run = first;
  for (const part of parts) {
    const oldId = oldIds.get(part.id);
    if (oldId === undefined) run.push(slotOf(part));
    else runs.set(oldId, (run = [{ ...slotOf(part), isSetApart: setApart.has(oldId) }]));
  }
  return [
    ...first,
    ...[...noted].flatMap((id) => runs.get(id) ?? { note: member(notes, id), isSetApart: setApart.has(id) }),
  ];
}
