// The parser notices a missing bracket only far behind it. The indentation says where it belongs.
import { applyEdits, insertAt, type Span, type TextEdit } from '../../base/text/edit';
import { lineBreakOf, lineEnd } from '../../base/text/lines';
import { STRING_OR_COMMENT } from './scan';
import { isTree, parseJson } from './tree';

export interface MissingBracket {
  readonly bracket: string;
  readonly edit: TextEdit;
  /** The bracket that has no partner. */
  readonly lone: Span;
}

/** A line that holds code, from its first token to its last. */
interface Line extends Span {
  readonly indent: string;
  readonly code: string;
}

const STRINGS_AND_COMMENTS = new RegExp(STRING_OR_COMMENT, 'g');
const PARTNERS: Readonly<Record<string, string>> = { '{': '}', '[': ']', '}': '{', ']': '[' };

function linesOf(text: string): Line[] {
  const masked = text.replace(STRINGS_AND_COMMENTS, (token) => token.replace(/[^\r\n]/g, token[0] === '/' ? ' ' : 'x'));
  return [...masked.matchAll(/^\uFEFF?([ \t]*)(\S.*)/gm)].map(({ 0: whole, 1: indent = '', 2: rest = '', index }) => {
    const [from, code] = [index + whole.length - rest.length, rest.trimEnd()];
    return { from, to: from + code.length, indent, code };
  });
}

const partnerOf = (text: string, offset: number): Omit<MissingBracket, 'edit'> => ({
  bracket: PARTNERS[text.charAt(offset)] ?? '',
  lone: { from: offset, to: offset + 1 },
});

/** For a block that `opening` begins and that has ended with the line `last`. */
function closing(text: string, opening: Line, last: Line, next: Line | undefined): MissingBracket {
  const missing = partnerOf(text, opening.to - 1);
  if (next?.code[0] === ',') return { ...missing, edit: insertAt(next.from, missing.bracket) };
  const comma = next && !/^[}\]]/.test(next.code) ? ',' : '';
  const line = lineBreakOf(text) + opening.indent + missing.bracket + comma;
  return { ...missing, edit: insertAt(lineEnd(text, last.to), line) };
}

/** For a block that the line `end` closes, after the `earlier` lines. */
function opening(text: string, earlier: readonly Line[], end: Line): MissingBracket {
  const missing = partnerOf(text, end.from);
  const index = earlier.findLastIndex(({ indent }) => indent.length <= end.indent.length);
  const [above, first = end] = [earlier[index], earlier[index + 1]];
  if (above?.code.endsWith(':')) return { ...missing, edit: insertAt(above.to, ` ${missing.bracket}`) };
  const line = end.indent + missing.bracket + lineBreakOf(text);
  return { ...missing, edit: insertAt(first.from - first.indent.length, line) };
}

/** For an object or a list on one line. */
function closingOnLine(text: string, { from, code }: Line): MissingBracket | undefined {
  const open: number[] = [];
  for (const { 0: bracket, index } of code.matchAll(/[[\]{}]/g)) {
    if ('{['.includes(bracket)) open.push(from + index);
    else open.pop();
  }
  if (open[0] === undefined || /[[{]$/.test(code)) return undefined;
  const missing = partnerOf(text, open[0]);
  const space = text[open[0] + 1] === ' ' ? ' ' : '';
  return { ...missing, edit: insertAt(from + code.replace(/,$/, '').trimEnd().length, space + missing.bracket) };
}

function firstSuspect(text: string): MissingBracket | undefined {
  const lines = linesOf(text);
  const blocks: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const block = blocks.at(-1);
    if (block && line.indent.length <= block.indent.length) {
      const isItsEnd = line.indent === block.indent && line.code[0] === PARTNERS[block.code.slice(-1)];
      if (!isItsEnd) return closing(text, block, lines[index - 1] ?? block, line);
      blocks.pop();
    } else if (/^[}\]]/.test(line.code)) return opening(text, lines.slice(0, index), line);
    const onLine = closingOnLine(text, line);
    if (onLine) return onLine;
    if (/[[{]$/.test(line.code)) blocks.push(line);
  }
  const [block, last] = [blocks.at(-1), lines.at(-1)];
  return block && last && closing(text, block, last, undefined);
}

/** The one bracket with which a broken text parses again, if its indentation points to one. */
export function missingBracket(text: string): MissingBracket | undefined {
  const suspect = firstSuspect(text);
  return suspect && isTree(parseJson(applyEdits(text, [suspect.edit]))) ? suspect : undefined;
}
