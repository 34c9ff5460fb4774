/** Offsets in UTF-16 code units; `to` is exclusive. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface TextEdit extends Span {
  readonly insert: string;
}

export const replace = ({ from, to }: Span, insert: string): TextEdit => ({ from, to, insert });
export const insertAt = (offset: number, insert: string): TextEdit => ({ from: offset, to: offset, insert });
export const slice = (text: string, { from, to }: Span): string => text.slice(from, to);

/** Both ends count, since a cursor there still touches the span. */
export const holds = ({ from, to }: Span, offset: number): boolean => from <= offset && offset <= to;

/** Applies edits that are all measured against `text`. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    if (edit.from < done) throw new Error(`Two edits overlap at offset ${edit.from}.`);
    parts.push(text.slice(done, edit.from), edit.insert);
    done = edit.to;
  }
  return parts.join('') + text.slice(done);
}

/** Where an offset in the result of `applyEdits` was before them. */
export function offsetBefore(edits: readonly TextEdit[], offset: number): number {
  let before = offset;
  for (const { from, to, insert } of edits.toSorted((a, b) => a.from - b.from))
    if (from < before) before = Math.max(from, before - insert.length + to - from);
  return before;
}

/** Comparing this many characters at once is many times quicker than one by one. */
const STRIDE = 1024;

const splitsCharacter = (text: string, offset: number): boolean => (text.codePointAt(offset - 1) ?? 0) > 0xffff;

/** The one edit that turns `before` into `after`, leaving out the whole characters that they share at either end. */
export function editBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head + STRIDE <= shorter && before.slice(head, head + STRIDE) === after.slice(head, head + STRIDE))
    head += STRIDE;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  const strideOf = (text: string): string => text.slice(text.length - tail - STRIDE, text.length - tail);
  while (tail + STRIDE <= shorter - head && strideOf(before) === strideOf(after)) tail += STRIDE;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  // Two emoji may share one half. Monaco takes out both halves of the old one, so the edit must bring both of the new.
  if (splitsCharacter(before, head)) head--;
  if (splitsCharacter(before, before.length - tail)) tail--;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** The text of `span` after edits that lie inside it. */
export function editWithin(text: string, span: Span, edits: readonly TextEdit[]): string {
  const local = edits.map(({ from, to, insert }) => ({ from: from - span.from, to: to - span.from, insert }));
  return applyEdits(slice(text, span), local);
}

/** Only the two offsets, without the syntax node that may have stood for the span. */
export const bareSpan = ({ from, to }: Span): Span => ({ from, to });
