import type { Span } from '../../base/text/edit';
import type { Child, JsonNode } from './tree';

/** The space before a string without escapes, its content, and the comma or bracket after it. */
const WORD = /([ \t\r\n]*)"([^"\\\p{Cc}\u2028\u2029]*)"[ \t\r\n]*[,\]]/uy;

/** Reads a list that holds nothing but plain strings, as a long enum does. Any other list is left to the parser. */
export function readWordList(code: string, { from, to }: Span): JsonNode | undefined {
  const children: Child[] = [];
  for (WORD.lastIndex = from + 1; WORD.lastIndex < to;) {
    const match = WORD.exec(code);
    if (!match) return undefined;
    const [, space = '', value = ''] = match;
    const start = match.index + space.length;
    const node = { from: start, to: start + value.length + 2, value };
    children.push({ from: node.from, to: node.to, node });
  }
  return { from, to, children, value: children.map(({ node }) => node.value) };
}
