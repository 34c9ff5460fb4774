// Monaco drops a byte-order mark and makes all line ends alike, so its offsets are not those of the user's text.
// Lines and columns are the same in both.
import type { IPosition, IRange } from 'monaco-editor/editor';
import { memoizeLatest } from '@core/base/memoize';
import type { Span } from '@core/base/text/edit';
import { BOM, lineColumnAmong, lineStartsOf } from '@core/base/text/lines';

const lineStarts = memoizeLatest(lineStartsOf);

export const asMonacoHoldsIt = (text: string): string =>
  text.slice(text.startsWith(BOM) ? 1 : 0).replace(/\r\n?/g, '\n');

export function offsetAt(text: string, { lineNumber, column }: IPosition): number {
  return Math.min(text.length, (lineStarts(text)[lineNumber - 1] ?? text.length) + column - 1);
}

export function positionAt(text: string, offset: number): IPosition {
  const { line, column } = lineColumnAmong(lineStarts(text), offset);
  return { lineNumber: line, column };
}

export function rangeOf(text: string, { from, to }: Span): IRange {
  const [start, end] = [positionAt(text, from), positionAt(text, to)];
  return {
    startLineNumber: start.lineNumber,
    startColumn: start.column,
    endLineNumber: end.lineNumber,
    endColumn: end.column,
  };
}

export function spanOf(text: string, range: IRange): Span {
  return {
    from: offsetAt(text, { lineNumber: range.startLineNumber, column: range.startColumn }),
    to: offsetAt(text, { lineNumber: range.endLineNumber, column: range.endColumn }),
  };
}
