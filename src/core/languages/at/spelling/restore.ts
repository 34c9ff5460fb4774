import { slice } from '../../../base/text/edit';
import { indentAt, lineStart } from '../../../base/text/lines';
import { objectIn, stringIn, stringsIn } from '../../../carried/json';
import { commentsOf, followsBlankLine, slotsOf, type Slot } from '../../../carried/spelling';
import { edgeFingerprint, firstDifference, jsonSchemaFingerprint } from '../../../model/equal';
import { member, type Json, type JsonObject } from '../../../model/json';
import { groupBy } from '../../../model/lookup';
import { entryItems, entryOf, schemaOf, unquote } from '../binding/entries';
import { bindText, type Binding } from '../binding/bind';
import { printImport, printListItem } from '../write/print';
import { styleOf } from '../write/style';
import { partsOfText, type AtPart } from './parts';

const NEEDS_NO_QUOTES = /^[^\s,[\]{}"'#]+$/;

/** Carried data can be edited by hand, so whatever it holds is made a comment. */
const asComments = (lines: readonly string[]): string[] =>
  lines
    .flatMap((line) => line.split(/\r\n?|\n/))
    .map((line) => (line === '' || line.startsWith('#') ? line : `# ${line}`));

function endOfLine(note: Json | undefined, key: 'after' | 'opening'): string {
  const comment = stringIn(note, key)?.replaceAll(/[\r\n]+/g, ' ');
  return comment === undefined ? '' : /^[ \t]+#/.test(comment) ? comment : ` ${asComments([comment.trim()]).join('')}`;
}

/** The binding of one line inside a block, if it is sound and no more than that. */
function bindLine(block: string, line: string): Binding | undefined {
  const binding = bindText(`${block} {\n${line}\n}`);
  const [outer, ...others] = entryItems(binding.body);
  const isSound = binding.errors.length === 0 && binding.tree.comments.length === 0 && others.length === 0;
  return isSound && outer?.body?.items.length === 1 ? binding : undefined;
}

/** A noted spelling of a schema's field holds only while the field still means what it did. */
function meansTheSame(written: string, printed: string, { typeContext = 'schema' }: AtPart): boolean {
  const [old, now] = [written, printed].map((line) => {
    const binding = bindLine('outputs', line);
    return binding && jsonSchemaFingerprint(schemaOf(binding.text, entryItems(binding.body)[0]?.body, typeContext));
  });
  return old !== undefined && old === now;
}

/** We print one statement for each edge. Those that one noted statement says, if it still holds, become that one. */
function withNotedStatements(
  parts: readonly AtPart[],
  note: Json | undefined,
): readonly (AtPart & { written?: string })[] {
  const free = groupBy(parts.toReversed(), ({ edges }) => (edges?.[0] ? edgeFingerprint(edges[0]) : ''));
  const replaced = new Map<AtPart, (AtPart & { written: string })[]>();
  for (const [id, inner] of Object.entries(objectIn(note, 'parts') ?? {})) {
    const written = stringIn(inner, 'written') ?? '';
    const wanted = bindLine('flow', written)?.topology.edges.map(edgeFingerprint) ?? [];
    const isWhole = [...groupBy(wanted, String)].every(([edge, { length }]) => length <= (free.get(edge)?.length ?? 0));
    const members = isWhole ? wanted.flatMap((edge) => free.get(edge)?.pop() ?? []) : [];
    members.forEach((part, index) => replaced.set(part, index === 0 ? [{ ...part, id, written }] : []));
  }
  return parts.flatMap((part) => replaced.get(part) ?? part);
}

/** An edge stays itself while it keeps its source, and anything else while it keeps its keyword. */
const familyOf = (id: string): string => id.split(' ', 1)[0] ?? '';

class Restorer {
  private readonly text: string;

  constructor(private readonly binding: Binding) {
    this.text = binding.text;
  }

  /** The lines between the braces of a part. */
  linesInside(part: AtPart, note: Json | undefined, indent: string): string[] {
    const isFlow = part.item !== undefined && part.item === this.binding.containers.flow;
    const slots = slotsOf(isFlow ? withNotedStatements(part.parts, note) : part.parts, note, familyOf);
    const below = indented(asComments(stringsIn(note, 'below')), indent);
    return [...slots.flatMap((slot) => this.linesOf(slot, indent)), ...below];
  }

  private linesOf({ part, note, isSetApart }: Slot<AtPart & { written?: string }>, indent: string): string[] {
    const comments = indented(asComments(part ? stringsIn(note, 'above') : commentsOf(note)), indent);
    if (!part) return isSetApart && comments.length > 0 ? ['', ...comments] : comments;
    const generated = this.commentsPrintedAbove(part);
    const gap = generated.length > 0 || (isSetApart ?? followsBlankLine(this.text, part.from)) ? [''] : [];
    const own = indent + (part.written ?? this.respelled(part, note)) + endOfLine(note, 'after');
    return [...gap, ...comments, ...generated, own];
  }

  /** The printer writes comments of its own, such as the copy of a script above its action. */
  private commentsPrintedAbove({ from }: AtPart): string[] {
    const lines: string[] = [];
    for (let end = lineStart(this.text, from) - 1; end > 0; end = lineStart(this.text, end) - 1) {
      const line = this.text.slice(lineStart(this.text, end), end);
      if (!line.trimStart().startsWith('#')) break;
      lines.push(line);
    }
    return lines.toReversed();
  }

  private respelled(part: AtPart, note: Json | undefined): string {
    const printed = slice(this.text, part);
    if (note === undefined) return printed;
    if (!part.inner) return this.respelledLeaf(part, note, printed);
    const indent = indentAt(this.text, part.from);
    const lines = this.linesInside(part, note, indent + styleOf(this.binding).unit);
    const head = withHeadMarks(this.text.slice(part.from, part.inner.from), note);
    return [head + endOfLine(note, 'opening'), ...lines, `${indent}}`].join('\n');
  }

  private respelledLeaf(part: AtPart, note: Json, printed: string): string {
    const { item } = part;
    const written = stringIn(note, 'written');
    if (written !== undefined && part.typeContext && meansTheSame(written, printed, part)) return written;
    const imported = item?.type === 'import' && member(note, 'from') === true && entryOf(this.text, item);
    if (imported)
      return printImport(imported, styleOf(this.binding), 'from').join(`\n${indentAt(this.text, part.from)}`);
    if (item?.type !== 'entry' || !item.value) return printed;
    const head = this.text.slice(item.from, item.value.from);
    if (item.value.type === 'prompt')
      return `${withHeadMarks(`${head}{`, note)}${endOfLine(note, 'opening')}${item.value.text}}`;
    const quotes = member(note, 'quotes');
    if (item.value.type !== 'list' || typeof quotes !== 'boolean') return printed;
    const items = item.value.items
      .map(({ text }) => unquote(text))
      .map((text) => (!quotes && NEEDS_NO_QUOTES.test(text) ? text : printListItem(text, quotes)));
    return `${head}[${items.join(', ')}]`;
  }
}

const indented = (lines: readonly string[], indent: string): string[] => lines.map((line) => line && indent + line);

/** `head` runs up to and with the opening brace. */
function withHeadMarks(head: string, note: Json): string {
  if (member(note, 'keyword') === true) return `schema ${head}`;
  const colon = member(note, 'colon');
  return typeof colon === 'boolean' ? head.replace(/^([^\s:]+):? \{$/, colon ? '$1: {' : '$1 {') : head;
}

/** A text that we printed, with the comments and spellings of `note`. It means the same. */
export function withAtSpelling(printed: string, note: JsonObject): string {
  const binding = bindText(printed);
  const text = [...new Restorer(binding).linesInside(partsOfText(binding), note, ''), ''].join('\n');
  const again = bindText(text);
  const holds =
    again.errors.length <= binding.errors.length && firstDifference(binding.topology, again.topology) === undefined;
  // The note may have been edited by hand. Its comments are kept even then.
  return holds ? text : [...asComments(commentsOf(note)), printed].join('\n');
}
