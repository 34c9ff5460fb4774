import { isJsonArray, membersOf, type Json, type Member } from './json';

/** A double holds any number of up to this many digits. */
const EXACT_DIGITS = 15;

/** The text of a JSON5 number in strict JSON. Undefined if printing `value` is sure to give just that. */
export function digitsOf(text: string, value: number): string | undefined {
  if (text.length <= EXACT_DIGITS && text === String(value)) return undefined;
  const size = text.replace(/^[+-]/, '');
  const decimal = /^0x/i.test(size) ? String(BigInt(size)) : size.replace(/^\./, '0.').replace(/^0+(?=\d)/, '');
  return (text.startsWith('-') ? '-' : '') + decimal.replace(/\.(?!\d)/, '.0');
}

/** One text for all the ways to write a number, such as `1e2` and `100.0`. */
function canonical(digits: string): string {
  const [, sign = '', whole = '', fraction = '', exponent = '0'] =
    /^(-?)(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(digits) ?? [];
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return '0';
  const last = all.split('').findLastIndex((digit) => digit !== '0');
  return `${sign}0.${all.slice(first, last + 1)}e${whole.length - first + Number(exponent)}`;
}

/** Tells apart two numbers that JavaScript rounds to the same. Undefined for any that it prints as what it is. */
export function exactValueOf([, value, digits]: Member): string | undefined {
  const exact = digits === undefined ? undefined : canonical(digits);
  return exact === undefined || exact === canonical(JSON.stringify(value)) ? undefined : exact;
}

/** Whether a number in `value` has more digits than JavaScript can compare. */
export const hasRoundedNumber = (value: Json | undefined): boolean =>
  typeof value === 'object' &&
  value !== null &&
  membersOf(value).some((one) => exactValueOf(one) !== undefined || hasRoundedNumber(one[1]));

/** The numbers in `value` that JavaScript would print otherwise than they were written, such as `1.0`. */
export const respelledNumbersIn = (value: Json | undefined): string[] =>
  typeof value === 'object' && value !== null
    ? membersOf(value).flatMap(([, inner, digits]) =>
        digits === undefined || digits === String(inner as number) ? respelledNumbersIn(inner) : [digits],
      )
    : [];

/** `JSON.stringify`, with numbers and the order of keys as they were written. */
export function stringifyJson(value: Json, unit = '', indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const [lineBreak, colon, inner] = unit === '' ? ['', ':', ''] : ['\n', ': ', indent + unit];
  const isList = isJsonArray(value);
  const parts = membersOf(value).map(
    ([key, item, digits]) =>
      lineBreak + inner + (isList ? '' : JSON.stringify(key) + colon) + (digits ?? stringifyJson(item, unit, inner)),
  );
  const body = parts.length > 0 ? parts.join(',') + lineBreak + indent : '';
  return isList ? `[${body}]` : `{${body}}`;
}
