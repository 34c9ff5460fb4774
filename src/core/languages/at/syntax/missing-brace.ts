import { applyEdits, insertAt, slice, type Span, type TextEdit } from '../../../base/text/edit';
import { indentAt, lineBreakOf, lineEnd } from '../../../base/text/lines';
import { parseAt } from './parse';
import { indentBefore } from './recovery';
import type { Body, Item, Tree } from './tree';

/** Each try parses the whole text again. */
const MOST_TRIES = 6;

export interface MissingBrace {
  readonly brace: '{' | '}';
  readonly edit: TextEdit;
  /** The block or line that lacks it. */
  readonly owner: Span;
}

/** Innermost first. */
function* itemsIn({ items }: Body): Iterable<Item> {
  for (const item of items) {
    if (item.type === 'entry' && item.body) yield* itemsIn(item.body);
    yield item;
  }
}

/** The end of the lines after a header that are indented more than it. Undefined where indentation says nothing. */
function endByIndentation(text: string, item: Item): number | undefined {
  const indent = indentAt(text, item.from).length;
  if (indent === 0) return undefined;
  const outdented = new RegExp(String.raw`\n[ \t]{0,${indent}}\S`).exec(slice(text, item));
  return outdented ? item.from + text.slice(item.from, item.from + outdented.index).trimEnd().length : undefined;
}

function closing(text: string, item: Item, end = item.to): MissingBrace {
  const content = text.slice(item.from, end);
  const edit = /^[^\n#]*[^\n#{]$/.test(content)
    ? insertAt(end, ' }')
    : insertAt(lineEnd(text, end), `${lineBreakOf(text)}${indentAt(text, item.from)}}`);
  return { brace: '}', edit, owner: item };
}

/** Whether it ends with a brace that, by its indentation, belongs to a block around it. */
function tookOuterBrace(text: string, item: Item): boolean {
  const indent = indentBefore(text, item.to - 1);
  return (
    text[item.to - 1] === '}' &&
    item.type === 'entry' &&
    indent !== undefined &&
    indent < indentAt(text, item.from).length
  );
}

/** At the end of a header that stands alone, or after its first or second word. */
function openings(text: string, item: Item): MissingBrace[] {
  const written = slice(text, item);
  if (!/^[a-z]/.test(written) || written.includes('->')) return [];
  const words = [...written.matchAll(/\S+/g)].slice(0, 2).map(({ 0: word, index }) => item.from + index + word.length);
  const isWholeLine = !/^[^\S\r\n]*\}/.test(text.slice(item.to, item.to + 80));
  const content = words.find((end) => /^\s+[\w-]+\??:/.test(text.slice(end, item.to)));
  const offsets = isWholeLine ? [item.to] : [content ?? item.to];
  return offsets.map((offset) => ({ brace: '{', edit: insertAt(offset, ' {'), owner: item }));
}

function isLeftOpen(text: string, item: Item, errorStarts: ReadonlySet<number>): boolean {
  if (item.type !== 'entry') return false;
  return item.body ? text[item.body.to] !== '}' : item.value?.type === 'prompt' && errorStarts.has(item.value.from);
}

export function hasUnpairedBrace(text: string, tree: Tree): boolean {
  const errorStarts = new Set(tree.errors.map(({ from }) => from));
  return [...itemsIn(tree.file)].some(
    (item) => isLeftOpen(text, item, errorStarts) || (item.type === 'stray' && text[item.from] === '}'),
  );
}

/** The one brace that leaves the fewest syntax errors, if adding any makes them fewer. */
export function missingBrace(text: string, tree: Tree): MissingBrace | undefined {
  const errorStarts = new Set(tree.errors.map(({ from }) => from));
  const candidates = [...itemsIn(tree.file)].flatMap((item) => {
    if (isLeftOpen(text, item, errorStarts) || tookOuterBrace(text, item))
      return [closing(text, item, endByIndentation(text, item))];
    const isBareHeader = item.type === 'stray' || (item.type === 'entry' && !item.value && !item.body);
    return isBareHeader ? openings(text, item) : [];
  });
  let best: MissingBrace | undefined;
  let fewest = tree.errors.length;
  for (const candidate of candidates.slice(0, MOST_TRIES)) {
    const { length } = parseAt(applyEdits(text, [candidate.edit])).errors;
    if (length < fewest) [best, fewest] = [candidate, length];
    if (fewest === 0) break;
  }
  return best;
}
