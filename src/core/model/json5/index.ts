import { LimitExceeded } from '../../base/limits';
import type { Span } from '../../base/text/edit';
import type { Json } from '../json';
import { childAt, isTree, parseJson } from './tree';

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

/** For each path into a text that parses, the span of that part or of the nearest part around it. */
export function spansInJson5(text: string, paths: readonly (readonly (string | number)[])[]): Span[] {
  const tree = parseJson(text);
  return paths.map((path) => {
    if (!isTree(tree)) return tree.span;
    const child = path.map((_, index) => childAt(tree.root, ...path.slice(0, index + 1))).findLast(Boolean);
    const node = child?.node ?? tree.root;
    // A whole object under a marker would hide the markers inside it.
    const { from, to } = node.children ? (child?.key ?? { from: node.from, to: node.from + 1 }) : node;
    return { from, to };
  });
}
