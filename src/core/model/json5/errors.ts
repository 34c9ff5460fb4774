import type { Span } from '../../base/text/edit';
import type { Scan } from './scan';

export interface JsonSyntaxError {
  readonly message: string;
  readonly span: Span;
}

const TOKEN_NAMES: Readonly<Record<string, string>> = {
  LBrace: '"{"',
  RBrace: '"}"',
  LBracket: '"["',
  RBracket: '"]"',
  Colon: '":"',
  Comma: '","',
  Identifier: 'word',
};

/** Words the parser's error. `offsetInText` is for a parser that was given less than the whole text. */
export function describeError(
  error: unknown,
  { code, unclosed }: Scan,
  offsetInText: (offset: number) => number,
): JsonSyntaxError {
  if (!(error instanceof Error) || !('offset' in error) || typeof error.offset !== 'number') throw error;
  const offset = offsetInText(error.offset);
  const at = (from: number, message: string): JsonSyntaxError => ({
    message,
    span: { from: Math.min(from, code.length), to: Math.min(from + 1, code.length) },
  });
  if (code.trim() === '') return at(0, 'The file is empty.');
  const token = /^Unexpected token (\w+)/.exec(error.message)?.[1];
  const ranOut = error.message.startsWith('Unexpected end') || (token && code.slice(offset + 1).trim() === '');
  if (ranOut && unclosed !== undefined) return at(unclosed, `This "${code[unclosed]}" is never closed.`);
  if (token) {
    const afterValue = /["'\]}\w]/.test(code.slice(0, offset).trimEnd().at(-1) ?? '');
    const hint = afterValue && !/^(R|Co)/.test(token) ? ' A comma or colon may be missing before it.' : '';
    return at(offset, `Unexpected ${TOKEN_NAMES[token] ?? token.toLowerCase()}.${hint}`);
  }
  if (/^Unexpected character '[\r\n]/.test(error.message)) {
    return at(offset - 1, 'The string is still open at the end of the line. Write a line break in it as \\n.');
  }
  return at(offset, error.message.replace(/( found)?\.? \(\d+:\d+\)$/, '.'));
}
