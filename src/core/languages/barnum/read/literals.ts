// JSON5 that Barnum's own parser refuses.
import { replace, type Span } from '../../../base/text/edit';
import type { Fix } from '../../../model/finding';
import { STRING_OR_COMMENT } from '../../../model/json5/scan';

export interface RefusedLiteral {
  readonly span: Span;
  readonly message: string;
  readonly fixes: readonly Fix[];
}

const SUSPECT = /[\u2028\u2029]|\\ud[89a-f]|\b0x/i;
const STRING_OR_HEX = new RegExp(String.raw`${STRING_OR_COMMENT}|(?<![\w$])[+-]?0[xX][\da-fA-F]+`, 'g');
const IN_STRING = /\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..|[\u2028\u2029])|\\[^]/gi;

function refusedHex(text: string, from: number): RefusedLiteral[] {
  const size = BigInt(text.replace(/^[+-]/, ''));
  // One beyond 64 bits has a finding of its own.
  if ((text.startsWith('0') && size < 2n ** 32n) || size >= 2n ** 63n) return [];
  const decimal = `${text.startsWith('-') ? '-' : ''}${size}`;
  const span = { from, to: from + text.length };
  const message = 'Barnum reads a hexadecimal number only without a sign, and up to 0xFFFFFFFF.';
  return [{ span, message, fixes: [{ title: `Write ${decimal}`, edits: [replace(span, decimal)] }] }];
}

function refusedInString(text: string, from: number): RefusedLiteral[] {
  return [...text.matchAll(IN_STRING)].flatMap(({ 1: found, index }): RefusedLiteral[] => {
    if (found === undefined) return [];
    const span = { from: from + index, to: from + index + found.length };
    if (found.length > 1)
      return [
        { span, message: `${found} is half of a character, and Barnum refuses it without the other half.`, fixes: [] },
      ];
    const escape = `\\u${found.charCodeAt(0).toString(16)}`;
    const message = `Barnum takes the invisible separator here for the end of the line. In a string, write it as ${escape}.`;
    return [{ span, message, fixes: [{ title: `Write ${escape}`, edits: [replace(span, escape)] }] }];
  });
}

/** `code` is a text that parses, without its comments. */
export function refusedLiterals(code: string): RefusedLiteral[] {
  if (!SUSPECT.test(code)) return [];
  return [...code.matchAll(STRING_OR_HEX)].flatMap(({ 0: text, index }) =>
    /^["']/.test(text) ? refusedInString(text, index) : refusedHex(text, index),
  );
}
