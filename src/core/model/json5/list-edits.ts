import { insertAt, replace, type Span, type TextEdit } from '../../base/text/edit';
import { indentAt, lineEnd, lineStart, nextLineStart, startsLine } from '../../base/text/lines';
import type { JsonStyle } from './print';
import type { Child, JsonNode, JsonTree } from './tree';

/** Prints a new member or item for a line with this indentation, or for the middle of a line. */
export type NewChild = (indent: string | undefined) => string;

const NEXT_COMMA = /\s*,/y;
const ONLY_COMMENTS = /^\s*(?:\/\*(?:(?!\*\/).)*\*\/\s*)*(?:\/\/.*)?$/;

function commaAfter({ code }: JsonTree, child: Child): Span | undefined {
  NEXT_COMMA.lastIndex = child.to;
  return NEXT_COMMA.test(code) ? { from: NEXT_COMMA.lastIndex - 1, to: NEXT_COMMA.lastIndex } : undefined;
}

interface Removal {
  /** Nothing will follow the child. */
  readonly isTail: boolean;
  readonly takesComment: boolean;
}

/** Comments stay, unless `takesComment` says that one at the end of the child's own line goes too. */
function removal(tree: JsonTree, child: Child, { isTail, takesComment }: Removal): TextEdit[] {
  const { text } = tree;
  const comma = commaAfter(tree, child);
  const adjoins = comma !== undefined && /^[ \t]*$/.test(text.slice(child.to, comma.from));
  let { from } = child;
  let to = adjoins ? comma.to : child.to;
  const restOfLine = text.slice(to, lineEnd(text, to));
  if (startsLine(text, from) && (takesComment ? ONLY_COMMENTS.test(restOfLine) : restOfLine.trim() === '')) {
    [from, to] = [lineStart(text, from), nextLineStart(text, to)];
  } else if (isTail) {
    if (!startsLine(text, from)) while (text[from - 1] === ' ') from--;
  } else {
    while (text[to] === ' ') to++;
  }
  return [replace({ from, to }, ''), ...(comma && !adjoins ? [replace(comma, '')] : [])];
}

/** Makes `wanted` the children of an object or array. The ones that are kept must be in their old order. */
export function listEdits(
  tree: JsonTree,
  style: JsonStyle,
  container: JsonNode,
  wanted: readonly (Child | NewChild)[],
  takesComment: (removed: Child) => boolean,
): TextEdit[] {
  const { text, code } = tree;
  const children = container.children ?? [];
  const kept = new Set(wanted);
  if (wanted.length === children.length && children.every((child) => kept.has(child))) return [];

  const [first, last] = [children[0], children.at(-1)];
  const trailing = last ? commaAfter(tree, last) !== undefined : style.trailingCommas;
  const leader = [last, first].find((child) => child && startsLine(code, child.from));
  const isTall = first ? leader !== undefined : code.slice(container.from, container.to).includes('\n');
  const indent = leader ? indentAt(text, leader.from) : indentAt(text, container.from) + (style.unit ?? '');
  const lastKept = children.findLastIndex((child) => kept.has(child));
  const edits = children.flatMap((child, index) =>
    kept.has(child) ? [] : removal(tree, child, { isTail: index > lastKept, takesComment: takesComment(child) }),
  );

  let anchor = container.from + 1;
  wanted.forEach((child, index) => {
    const needsComma = trailing || index < wanted.length - 1;
    if (typeof child !== 'function') {
      const comma = commaAfter(tree, child);
      if (needsComma && !comma) edits.push(insertAt(child.to, ','));
      if (!needsComma && comma) edits.push(replace(comma, ''));
      anchor = comma?.to ?? child.to;
    } else if (isTall) {
      const end = lineEnd(text, anchor);
      const printed = style.lineBreak + indent + child(indent) + (needsComma ? ',' : '');
      edits.push(insertAt(ONLY_COMMENTS.test(text.slice(anchor, end)) ? end : anchor, printed));
    } else {
      const space = index === 0 && text[anchor] !== ' ' ? '' : ' ';
      const gap = !space && typeof wanted[1] === 'object' ? ' ' : '';
      edits.push(insertAt(anchor, space + child(undefined) + (needsComma ? ',' : '') + gap));
    }
  });
  return edits;
}
