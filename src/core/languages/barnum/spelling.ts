import { applyEdits, type TextEdit } from '../../base/text/edit';
import { indentAt, lineEnd, lineStart } from '../../base/text/lines';
import { defined, stringIn, stringsIn, unlessEmpty } from '../../carried/json';
import { commentsOf, noteOnText, numberRepeats, slotsOf, type Part } from '../../carried/spelling';
import { member, type Json, type JsonObject } from '../../model/json';
import { printJson, STRICT_STYLE, styleOf } from '../../model/json5/print';
import { isTree, parseJson, type Child, type JsonTree } from '../../model/json5/tree';

/** A step is known by its name, a text in a list by itself, and any other item by its place. */
function idOf({ key, node: { value } }: Child, index: number): string {
  const name = typeof value === 'string' ? value : stringIn(value, 'name');
  return key?.name ?? (name === undefined ? String(index) : JSON.stringify(name));
}

function partOf(child: Child, index: number): Part {
  const { from, to, key, node } = child;
  return {
    id: idOf(child, index),
    from,
    to,
    inner: node.children && { from: node.from + 1, to: node.to - 1 },
    parts: numberRepeats(node.children?.map(partOf) ?? []),
    keepsOrder: key?.name === 'steps' ? 'for comments' : undefined,
  };
}

function wholeOf({ text, root }: JsonTree): Part {
  const all = { from: 0, to: text.length };
  return { id: '', ...all, inner: all, parts: [{ ...partOf({ ...root, node: root }, 0), id: 'root' }] };
}

/** The comments of a config, and what it takes from JSON5. */
export function spellingOfBarnum(
  tree: JsonTree | undefined,
  carriedAsNotes: ReadonlySet<number>,
): JsonObject | undefined {
  if (!tree) return undefined;
  const { quote, bareKeys, trailingCommas } = styleOf(tree);
  return unlessEmpty(
    defined({
      singleQuotes: quote === "'" || undefined,
      bareKeys: bareKeys || undefined,
      trailingCommas: trailingCommas || undefined,
      ...(tree.comments.length > 0 && noteOnText(tree.text, wholeOf(tree), tree.comments, carriedAsNotes)),
      notesAsComments: carriedAsNotes.size > 0 || undefined,
    }),
  );
}

const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/;
const isOneComment = (text: string): boolean =>
  text.startsWith('//') ? !LINE_BREAK.test(text) : text.startsWith('/*') && text.indexOf('*/', 2) === text.length - 2;

/** Carried data can be edited by hand, so whatever it holds is made a comment. */
const asComments = (lines: readonly string[]): string[] =>
  lines.flatMap((text) =>
    text === '' || isOneComment(text) ? text : text.split(LINE_BREAK).map((line) => `// ${line}`),
  );

/** Puts each comment on the line of its part. Where several parts now share a line, their comments stand above it. */
function commentEdits(tree: JsonTree, whole: JsonObject): TextEdit[] {
  const { text } = tree;
  const inserted = new Map<number, string>();
  const insert = (at: number, piece: string): void => void inserted.set(at, (inserted.get(at) ?? '') + piece);
  function above(offset: number, comments: readonly string[], deeper = ''): void {
    const indent = indentAt(text, offset) + deeper;
    for (const comment of asComments(comments)) insert(lineStart(text, offset), `${comment && indent + comment}\n`);
  }
  function after(offset: number, spaced: string | undefined): void {
    if (spaced === undefined) return;
    const [end, comment] = [lineEnd(text, offset), spaced.trim()];
    if (inserted.has(end) || !isOneComment(comment)) above(offset, [comment]);
    else insert(end, (/^[ \t]+/.exec(spaced)?.[0] ?? ' ') + comment);
  }
  function visit(part: Part, note: Json | undefined): void {
    if (note === undefined) return;
    above(part.from, stringsIn(note, 'above'));
    after(part.from, stringIn(note, 'opening'));
    const closing = part.inner?.to ?? part.to;
    const deeper = part.id === '' || lineStart(text, closing) <= part.from ? '' : STRICT_STYLE.unit;
    for (const slot of slotsOf(part.parts, note, () => 'step')) {
      if (slot.part) visit(slot.part, slot.note);
      else above(closing, commentsOf(slot.note), deeper);
    }
    above(closing, stringsIn(note, 'below'), deeper);
    after(part.to, stringIn(note, 'after'));
  }
  visit(wholeOf(tree), whole);
  return [...inserted].map(([at, piece]) => ({ from: at, to: at, insert: piece })).toSorted((a, b) => a.from - b.from);
}

/** A config that we printed, with the comments and spellings of `note`. */
export function withBarnumSpelling(printed: string, note: JsonObject): string {
  const strict = parseJson(printed);
  if (!isTree(strict)) return printed;
  const style = {
    ...STRICT_STYLE,
    quote: member(note, 'singleQuotes') === true ? "'" : '"',
    bareKeys: member(note, 'bareKeys') === true,
    trailingCommas: member(note, 'trailingCommas') === true,
  };
  const tree = parseJson(`${printJson(strict.root.value, style, '')}\n`);
  return isTree(tree) ? applyEdits(tree.text, commentEdits(tree, note)) : printed;
}
