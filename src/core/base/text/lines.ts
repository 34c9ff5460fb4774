/** Both count from 1. */
export interface LineColumn {
  readonly line: number;
  readonly column: number;
}

export const BOM = '\uFEFF';

/** The offset at which the line holding `offset` begins. A byte-order mark is not part of the first line. */
export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return start === 0 && offset > 0 && text.startsWith(BOM) ? 1 : start;
}

/** The offset of the line break that ends the line holding `offset`, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const newline = text.indexOf('\n', offset);
  if (newline < 0) return text.length;
  return newline > offset && text[newline - 1] === '\r' ? newline - 1 : newline;
}

export function nextLineStart(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), lineEnd(text, offset)))?.[0] ?? '';
}

export function startsLine(text: string, offset: number): boolean {
  let start = offset;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1]?.trim() === '') start--;
  return start === 0 || text[start - 1] === '\n';
}

export function lineBreakOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** The index of the last of the rising `starts` that is not past `offset`. */
export function lastAtOrBefore(starts: readonly number[], offset: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The line and column of an offset, given the offset at which each line starts. */
export function lineColumnAmong(starts: readonly number[], offset: number): LineColumn {
  const index = lastAtOrBefore(starts, offset);
  return { line: index + 1, column: Math.max(1, offset - (starts[index] ?? 0) + 1) };
}

/** The offset at which each line starts. A lone CR ends a line too. */
export function lineStartsOf(text: string): number[] {
  const starts = [text.startsWith(BOM) ? 1 : 0];
  const lineBreak = /\r\n?|\n/g;
  while (lineBreak.test(text)) starts.push(lineBreak.lastIndex);
  return starts;
}

/** Returns a function from offset to line and column that is quick to call many times. */
export function lineColumnFinder(text: string): (offset: number) => LineColumn {
  let starts: number[] | undefined;
  return (offset) => lineColumnAmong((starts ??= lineStartsOf(text)), offset);
}
