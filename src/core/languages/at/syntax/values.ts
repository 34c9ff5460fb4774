import { lineEnd } from '../../../base/text/lines';
import { isLineEnd, isSpace, Scanner, trimmed } from './scanner';
import type { ListValue, ScalarValue, Token } from './tree';

const KEY = String.raw`[A-Za-z_][\w-]*\??`;
const BLANK = String.raw`[ \t]`;

/** What may follow a value: the end of the line or block, a comment, the next field, or a block. */
const VALUE_END = new RegExp(
  [
    String.raw`,?${BLANK}*(?:[\r\n}]|$)`,
    `,?${BLANK}+#`,
    String.raw`(?:,${BLANK}*|${BLANK}+)${KEY}:(?:[\s\[]|$)`,
    String.raw`${BLANK}+(?:prompt${BLANK}*\{|(?:${KEY}${BLANK}+)?\{(?:\s|$))`,
  ].join('|'),
  'y',
);

/**
 * The end of the string that opens at the scanner. There are no escapes and inner quotes are text, so it is a quote
 * that ends a value: the first that leaves quotes and braces paired, else simply the first.
 */
function stringEnd(scanner: Scanner): number | undefined {
  const { text } = scanner;
  let fallback: number | undefined;
  let paired = false;
  let depth = 0;
  for (let at = scanner.at + 1; !isLineEnd(text[at]); at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}') depth--;
    if (text[at] !== '"') continue;
    const escaped = text[at - 1] === '\\';
    if (!escaped) paired = !paired;
    if (!scanner.sees(VALUE_END, at + 1)) continue;
    if (paired && !escaped && depth === 0) return at + 1;
    fallback ??= at + 1;
  }
  return fallback;
}

/** The offset after the quote that closes the one at `open`, if its line has one. */
export function closingQuote(text: string, open: number): number | undefined {
  let escapedQuote: number | undefined;
  for (let at = open + 1; !isLineEnd(text[at]); at++) {
    if (text[at] !== '"') continue;
    if (text[at - 1] !== '\\') return at + 1;
    escapedQuote = at + 1;
  }
  return escapedQuote;
}

/** Most values are one word that ends its line, and need no closer look. */
const LAST_WORD = /[\w./-]+(?=[\r\n])/y;

function bareEnd(scanner: Scanner): number {
  if (scanner.sees(LAST_WORD)) return LAST_WORD.lastIndex;
  const { text } = scanner;
  let braces = 0;
  let brackets = 0;
  let at = scanner.at;
  for (; !isLineEnd(text[at]); at++) {
    const char = text[at];
    if (char === '}' && braces === 0) break;
    if (char === '#' && isSpace(text[at - 1])) break;
    const mayEnd = char === ',' || (isSpace(char) && !isSpace(text[at - 1]));
    if (mayEnd && braces + brackets === 0 && scanner.sees(VALUE_END, at)) break;
    if (char === '{') braces++;
    else if (char === '}') braces--;
    else if (char === '[' || char === '(') brackets++;
    else if ((char === ']' || char === ')') && brackets > 0) brackets--;
    else if (char === '"') {
      const close = closingQuote(text, at);
      if (close !== undefined) at = close - 1;
      else if (at === scanner.at) {
        scanner.fail(
          { from: at, to: lineEnd(text, at) },
          'This string has no closing quote. A string must end on its own line.',
        );
      }
    }
  }
  return at;
}

export const scalarOf = ({ from, to, text }: Token): ScalarValue => ({ type: 'scalar', from, to, text });

export function parseScalar(scanner: Scanner): ScalarValue {
  const end = (scanner.char === '"' ? stringEnd(scanner) : undefined) ?? bareEnd(scanner);
  return scalarOf(scanner.takeTrimmed(end));
}

/** Whether `text`, written after a colon, is read back as this one scalar. */
export function readsAsScalar(text: string): boolean {
  if (/^[\s[#]|^$/.test(text)) return false;
  const scanner = new Scanner(text);
  return parseScalar(scanner).text === text && scanner.errors.length === 0;
}

/** Most items are one word or one plain string. */
const PLAIN_ITEM = /(?:[\w./-]+|"[^"\\\r\n]*")(?=[,\]])/y;

function listItemEnd(scanner: Scanner): number {
  if (scanner.sees(PLAIN_ITEM)) return PLAIN_ITEM.lastIndex;
  const { text } = scanner;
  let depth = 0;
  let at = scanner.at;
  for (; !isLineEnd(text[at]); at++) {
    const char = text[at] ?? '';
    if (char === '#' && isSpace(text[at - 1])) break;
    if (depth === 0 && ',]}'.includes(char)) break;
    if ('[({'.includes(char)) depth++;
    else if ('])}'.includes(char) && depth > 0) depth--;
    else if (char === '"') at = (closingQuote(text, at) ?? at + 1) - 1;
  }
  return at;
}

/** An item like this is really the next field or block, so the list before it was left open. */
const PAST_THE_LIST = new RegExp(String.raw`\}|${KEY}:${BLANK}*\[|[^"\r\n,\]{#]*${BLANK}\{|$`, 'y');
const FIELD = new RegExp(String.raw`^${KEY}:\s`);

export function parseList(scanner: Scanner): ListValue {
  const from = scanner.at++;
  const items: Token[] = [];
  for (scanner.skipTrivia(); !scanner.sees(PAST_THE_LIST); scanner.skipTrivia()) {
    if (scanner.char === ']') return { type: 'list', from, to: ++scanner.at, items: trimmed(items) };
    if (scanner.char === ',') scanner.at++;
    else items.push(scanner.takeTrimmed(listItemEnd(scanner)));
  }
  const firstField = items.findIndex((item) => FIELD.test(item.text));
  const kept = firstField < 0 ? items : items.slice(0, firstField);
  scanner.backTo(kept.at(-1)?.to ?? from + 1);
  scanner.fail({ from, to: scanner.at }, 'This list has no closing "]".');
  return { type: 'list', from, to: scanner.at, items: kept };
}

/** A list, unless more text follows its bracket, as in `[a-z]+`. */
export function parseListOrScalar(scanner: Scanner): ListValue | ScalarValue {
  const from = scanner.at;
  const errors = scanner.errors.length;
  const list = parseList(scanner);
  const isOneLine = !scanner.text.slice(from, list.to).includes('\n');
  if (!isOneLine || scanner.errors.length > errors || scanner.sees(VALUE_END)) return list;
  scanner.backTo(from);
  return parseScalar(scanner);
}
