// Edits that move or disable whole items, and lose none of their text.
import { insertAt, replace, slice, type Span, type TextEdit } from '../../../base/text/edit';
import { indentAt, lineBreakOf, lineEnd, lineStart, nextLineStart, startsLine } from '../../../base/text/lines';
import type { Binding } from '../binding/bind';
import { entryItems } from '../binding/entries';
import type { Body, EntryItem } from '../syntax/tree';
import { styleOf } from '../write/style';

const restOfLine = (text: string, offset: number): string => text.slice(offset, lineEnd(text, offset));

/** A line break, and the indentation of the line that holds `offset`. */
export const breakLike = (text: string, offset: number, extra = ''): string =>
  lineBreakOf(text) + indentAt(text, offset) + extra;

/** Takes an item out, with its lines if it has them to itself. */
export function removal(text: string, item: Span): TextEdit {
  const isAlone = startsLine(text, item.from) && restOfLine(text, item.to).trim() === '';
  if (isAlone) return { from: lineStart(text, item.from), to: nextLineStart(text, item.to), insert: '' };
  return {
    from: item.from,
    to: item.to + (/^[ \t]*,?[ \t]*/.exec(restOfLine(text, item.to))?.[0].length ?? 0),
    insert: '',
  };
}

export function commentOut(text: string, item: Span): TextEdit {
  const indent = indentAt(text, item.from);
  const lines = slice(text, item).replaceAll(new RegExp(`\n(?:${indent})?`, 'g'), `\n${indent}# `);
  const [tail = ''] = /^[ \t]*,?[ \t]*/.exec(restOfLine(text, item.to)) ?? [];
  const hasMore = /^[^#]/.test(restOfLine(text, item.to + tail.length));
  const insert = `${/\S/.test(text[item.from - 1] ?? ' ') ? ' ' : ''}# ${lines}`;
  return hasMore
    ? { from: item.from, to: item.to + tail.length, insert: insert + breakLike(text, item.from) }
    : replace(item, insert);
}

/** The comment lines directly above an item belong to it. */
function withComments(text: string, item: Span): Span {
  let from = item.from;
  while (startsLine(text, from) && lineStart(text, from) > 1) {
    const above = lineStart(text, lineStart(text, from) - 1);
    const indent = indentAt(text, above).length;
    if (text[above + indent] !== '#') break;
    from = above + indent;
  }
  return { from, to: item.to };
}

/** Moves an item, with its comments, to stand before another of the same block. */
export function moveBefore(text: string, item: Span, other: Span): TextEdit[] {
  const [moved, target] = [withComments(text, item), withComments(text, other)];
  return [insertAt(target.from, slice(text, moved) + breakLike(text, target.from)), removal(text, moved)];
}

/** The first item of a block that starts a line, and the line break with which a new one would. */
function startOfItems(text: string, body: Body, unit: string): { first?: Span; lead: string } {
  const first = body.items.find((item) => startsLine(text, item.from));
  return { first, lead: first ? breakLike(text, first.from) : breakLike(text, body.from, unit) };
}

/** Adds text as the last lines of a block. */
export function append(text: string, body: Body, content: string, unit: string): TextEdit {
  const end = body.from + slice(text, body).trimEnd().length;
  const { lead } = startOfItems(text, body, unit);
  return insertAt(end, lead + content + (text.slice(end, body.to).includes('\n') ? '' : breakLike(text, body.from)));
}

/** The text of an item, with its later lines indented one level more. */
export const deeper = (text: string, item: Span, unit: string): string =>
  slice(text, item).replaceAll(/\n(?!\r?\n)/g, `\n${unit}`);

/**
 * Adds text as the first lines of a block. The edit replaces the block's brace, so that two fixes which each make the
 * same new section overlap, and are not applied together.
 */
export function prepend(text: string, body: Body, content: string, unit: string): TextEdit {
  const { first, lead } = startOfItems(text, body, unit);
  if (body.from === 0)
    return { from: 0, to: first?.from ?? 0, insert: text.slice(0, first?.from ?? 0) + content + lead };
  const [header = ''] = /^[ \t]*(?:#.*)?/.exec(restOfLine(text, body.from)) ?? [];
  const isOneLine = restOfLine(text, body.from).length > header.length;
  const after = isOneLine ? (body.items.length > 0 ? lead : breakLike(text, body.from)) : '';
  return {
    from: body.from - 1,
    to: body.from + header.length,
    insert: `{${header.trimEnd()}${lead}${content}${after}`,
  };
}

export const sectionOf = ({ body }: Binding, keyword: string): EntryItem | undefined =>
  entryItems(body).find((item) => item.body && item.key.text === keyword);

/** Adds text to a section of the root, which is made if it is not there. */
export function intoSection(binding: Binding, keyword: string, content: string): TextEdit {
  const { text, body } = binding;
  const { unit } = styleOf(binding);
  const section = sectionOf(binding, keyword)?.body;
  if (section) return append(text, section, content, unit);
  const { first, lead } = startOfItems(text, body, unit);
  const gap = first && unit !== '' ? lineBreakOf(text) : '';
  return prepend(text, body, `${keyword} {${lead}${unit}${content}${lead}}${gap}`, unit);
}
