import { LimitExceeded } from '../../limits';
import type { Json } from '../../topology/json';
import { isTree, parseJson } from './syntax/tree';

/** The value of a text as Barnum parses a config or a response, or with `strict` as plain JSON. */
export function parseJson5(text: string, { strict = false } = {}): { value: Json } | { error: string; offset: number } {
  try {
    const tree = parseJson(text, { strict });
    if (!isTree(tree)) return { error: tree.message, offset: tree.span.from };
    const oversized = tree.oversizedInteger;
    return oversized
      ? { error: 'An integer does not fit 64 bits.', offset: oversized.from }
      : { value: tree.root.value };
  } catch (error) {
    if (error instanceof LimitExceeded) return { error: error.message, offset: error.offset };
    throw error;
  }
}
