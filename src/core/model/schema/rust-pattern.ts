// What JavaScript takes for a regular expression and Barnum does not. Barnum parses a pattern as Rust's `regex` does,
// up to the first look-around or back-reference. From there on the more lenient `fancy-regex` has the say.

export interface PatternFault {
  readonly reason: string;
  /** The pattern with this fault mended, where it is plain what was meant. */
  readonly mended?: string;
}

const ESCAPE = String.raw`\\(?:[bpPxuU]\{[^}]*\}|u[\da-fA-F]{4}|[^])`;
const OUTSIDE_CLASS = new RegExp(
  String.raw`${ESCAPE}|\(\?(?:<?[=!]|[^:)>]*[:>]?)|\{\s*\d+\s*(?:,\s*\d*\s*)?\}|\[\^?\]?|[^]`,
  'y',
);
const INSIDE_CLASS = new RegExp(String.raw`${ESCAPE}|\[:\^?[a-z]+:\]|\[\^?\]?|--|[^]`, 'y');
const SET_OF_CHARACTERS = /^\\[dDsSwWpP]/;
const KNOWN_LETTERS = 'aAbBcdDfnpPrsStuUvwWxz';

interface Token {
  readonly text: string;
  readonly at: number;
  /** How many character classes are open before it. */
  readonly depth: number;
}

function tokensOf(source: string): { tokens: Token[]; isClassOpen: boolean } {
  const tokens: Token[] = [];
  let depth = 0;
  for (let at = 0; at < source.length;) {
    const pattern = depth > 0 ? INSIDE_CLASS : OUTSIDE_CLASS;
    pattern.lastIndex = at;
    const text = pattern.exec(source)?.[0] ?? source.charAt(at);
    tokens.push({ text, at, depth });
    if (/^\[(?!:)/.test(text)) depth++;
    else if (text === ']' && depth > 0) depth--;
    at += text.length;
  }
  return { tokens, isClassOpen: depth > 0 };
}

function isBadRange(tokens: readonly Token[], index: number): boolean {
  const [before = '', own, after = ''] = [-1, 0, 1].map((step) => tokens[index + step]?.text);
  if (own !== '-' || after === ']' || before.startsWith('[')) return false;
  // After a whole range, as in `[a-z-\d]`, a hyphen stands for itself.
  const followsRange = tokens[index - 2]?.text === '-' && !tokens[index - 3]?.text.startsWith('[');
  return SET_OF_CHARACTERS.test(before) || (SET_OF_CHARACTERS.test(after) && !followsRange);
}

const isVariableRepeat = (text: string): boolean => /^[*+?]$|^\{\s*(\d+)\s*,(?!\s*\1\s*\})/.test(text);

function rustFaultIn(source: string): PatternFault | undefined {
  const { tokens, isClassOpen } = tokensOf(source);
  const replacing = ({ at, text }: Token, insert: string): string =>
    source.slice(0, at) + insert + source.slice(at + text.length);
  const groups: string[] = [];
  let isFancy = false;
  for (const [index, token] of tokens.entries()) {
    const { text, depth } = token;
    if (text === '\\0') return { reason: 'Rust has no \\0', mended: replacing(token, '\\x00') };
    if (/^\\ud[89a-f]/i.test(text))
      return { reason: 'Rust has no surrogate halves, so write the character itself or \\u{1F600}' };
    isFancy ||= /^\(\?<?[=!]|^\\[1-9]/.test(text);
    if (!isFancy && /^\\[a-z]/i.test(text) && !KNOWN_LETTERS.includes(text.charAt(1)))
      return { reason: `Rust does not know ${text}` };
    if (depth > 0) {
      if (isBadRange(tokens, index))
        return {
          reason: 'Rust takes the "-" in the brackets for a range, so write \\-',
          mended: replacing(token, '\\-'),
        };
      if (text === '\\b' && !isFancy)
        return { reason: 'Rust has no \\b in brackets', mended: replacing(token, '\\x08') };
    } else if (text.startsWith('(')) groups.push(text);
    else if (text === ')') groups.pop();
    else if (text === '{' && !isFancy) {
      const mended = replacing(token, /^\{,\d+\}/.test(source.slice(token.at)) ? '{0' : '\\{');
      return { reason: 'Rust takes each "{" for a count such as {0,2}, so write \\{ for the character', mended };
    } else if (isVariableRepeat(text) && /^\(\?<[=!]/.test(groups.findLast((group) => /^\(\?<?[=!]/.test(group)) ?? ''))
      return { reason: 'in Rust, a look-behind must have a fixed length' };
  }
  if (!isClassOpen) return undefined;
  const inner = tokens.find(({ text, depth }) => depth > 0 && text === '[');
  if (inner)
    return { reason: 'in Rust, a "[" in brackets opens another class, so write \\[', mended: replacing(inner, '\\[') };
  const anything = tokens.find(({ text }) => text === '[^]');
  if (anything) return { reason: 'Rust has no [^], so write [\\s\\S]', mended: replacing(anything, '[\\s\\S]') };
  return { reason: 'a character class is never closed' };
}

/** The first fault, with all that can be mended mended. */
export function patternFaultIn(source: string): PatternFault | undefined {
  const first = rustFaultIn(source);
  let { mended } = first ?? {};
  for (let round = 0; mended !== undefined && round < 20; round++) {
    const next = rustFaultIn(mended);
    if (!next) return first && { reason: first.reason, mended };
    ({ mended } = next);
  }
  return first && { reason: first.reason };
}
