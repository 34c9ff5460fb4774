import { slice, type Span } from '../../../base/text/edit';
import { defined, unlessEmpty } from '../../../carried/json';
import { noteOnText, numberRepeats, type Part } from '../../../carried/spelling';
import { isQuoted } from '../../../model/condition';
import type { JsonObject } from '../../../model/json';
import { groupBy } from '../../../model/lookup';
import type { Edge } from '../../../model/model';
import { SLOT_KEYS } from '../../../model/outputs';
import { schemaNameToken, type Binding } from '../binding/bind';
import { entryItems, fieldName, typeText, unquote } from '../binding/entries';
import { readType, spellType, type TypeContext } from '../binding/schema-types';
import { promptComment } from '../syntax/prompt';
import type { Body, EntryItem, FlowItem, Item } from '../syntax/tree';
import { printEdge } from '../write/flow';
import { printFieldHead, printListItem } from '../write/print';

export interface AtPart extends Part {
  readonly parts: readonly AtPart[];
  /** Absent for the text as a whole, and for the root that a snippet lacks. */
  readonly item?: Item;
  /** Set on a field of a schema. */
  readonly typeContext?: TypeContext;
  /** Set on a flow statement. */
  readonly edges?: readonly Edge[];
}

const NO_PARTS: readonly AtPart[] = [];

/** The text of an item, if it is more than another spacing of `usual`. It must fit on a line. */
function unusual(text: string, item: Item, usual: string | undefined): JsonObject | undefined {
  const written = slice(text, item);
  return written === usual || /[\r\n]/.test(written) || written.replaceAll(/[ \t]+/g, ' ') === usual
    ? undefined
    : { written };
}

/** Divides a text into the parts that notes are taken on. */
class Divider {
  private readonly text: string;
  private readonly nodeItems: ReadonlySet<Item | undefined>;
  private readonly edgesOf: ReadonlyMap<FlowItem | undefined, readonly Edge[]>;
  /** Whether a schema has a field that is a block. */
  nestsFields = false;

  constructor(private readonly binding: Binding) {
    this.text = binding.text;
    this.nodeItems = new Set(binding.topology.nodes.map(({ key }) => binding.blocks.get(key)));
    this.edgesOf = groupBy(binding.topology.edges, ({ key }) => binding.edges.get(key)?.statement);
  }

  whole(): AtPart {
    const { tree, body } = this.binding;
    const { from, to } = tree.root ?? body;
    const parts = this.partsOf(body, (item) => this.rootItem(item));
    const root: AtPart = { id: 'root', from, to, item: tree.root, inner: body, parts, keepsOrder: 'for comments' };
    const all = tree.root ? this.partsOf(tree.file, (item) => (item === tree.root ? root : this.plain(item))) : [root];
    return { id: '', from: 0, to: this.text.length, inner: tree.file, parts: all };
  }

  private partsOf(body: Body | undefined, divide: (item: Item) => AtPart): readonly AtPart[] {
    return body ? numberRepeats(body.items.map(divide)) : NO_PARTS;
  }

  private block(item: EntryItem, id: string, divide: (item: Item) => AtPart, more: Partial<AtPart>): AtPart {
    return {
      id,
      from: item.from,
      to: item.to,
      item,
      inner: item.body,
      parts: this.partsOf(item.body, divide),
      ...more,
    };
  }

  private rootItem(item: Item): AtPart {
    const { schemas, flow } = this.binding.containers;
    if (item === schemas) return this.plain(item, (inner) => this.namedSchema(inner));
    return item === flow ? { ...this.plain(item), keepsOrder: 'for marks' } : this.plain(item);
  }

  private plain(item: Item, divide?: (inner: Item) => AtPart): AtPart {
    const leaf = (id: string, more?: Partial<AtPart>): AtPart => ({
      id,
      from: item.from,
      to: item.to,
      item,
      parts: NO_PARTS,
      ...more,
    });
    if (item.type === 'flow') {
      const edges = this.edgesOf.get(item) ?? [];
      const id = edges[0] ? printEdge(edges[0]) : 'edge';
      return leaf(id, { edges, marks: edges[0] && unusual(this.text, item, edges.length === 1 ? id : undefined) });
    }
    if (item.type === 'import')
      return leaf(`import ${item.alias.text}`, item.form === 'from' ? { marks: { from: true } } : {});
    if (item.type !== 'entry') return leaf(item.type === 'include' ? `include ${unquote(item.path.text)}` : item.type);
    const isNode = this.nodeItems.has(item);
    const inner = (child: Item): AtPart =>
      isNode && child.type === 'entry' && child.body && SLOT_KEYS.has(child.key.text)
        ? this.slot(child)
        : this.plain(child);
    const id = item.name ? `${item.key.text} ${item.name.text}` : item.key.text;
    return this.block(item, id, divide ?? inner, { marks: marksOf(item), keepsOrder: 'for comments' });
  }

  private slot(item: EntryItem): AtPart {
    const context = item.key.text === 'outputs' ? 'outputs' : 'schema';
    return this.block(item, item.key.text, (inner) => this.field(inner, context), { marks: marksOf(item) });
  }

  private namedSchema(item: Item): AtPart {
    if (item.type !== 'entry' || !item.body) return this.plain(item);
    const marks = item.name ? { keyword: true } : marksOf(item);
    return this.block(item, `schema ${schemaNameToken(item).text}`, (inner) => this.field(inner, 'schema'), { marks });
  }

  private field(item: Item, typeContext: TypeContext): AtPart {
    if (item.type !== 'entry') return this.plain(item);
    this.nestsFields ||= entryItems(item.body).length > 0;
    const { text, optional } = typeText(item);
    const { key, mark } = printFieldHead({ key: fieldName(item), schemaField: { optional } }, false);
    const usual = (): string => `${key}: ${mark}${spellType(readType(text, typeContext), typeContext)}`;
    const marks = item.body ? (item.colon ? undefined : { colon: false }) : unusual(this.text, item, usual());
    return this.block(item, fieldName(item), (inner) => this.field(inner, typeContext), { marks, typeContext });
  }
}

function marksOf({ value, body, colon }: EntryItem): JsonObject | undefined {
  if (value?.type === 'list') {
    const odd = value.items.filter(({ text }) => printListItem(unquote(text)) !== text);
    return odd[0] && { quotes: isQuoted(odd[0].text) };
  }
  if (value?.type === 'scalar' || (!value && !body)) return undefined;
  return unlessEmpty(
    defined({ colon: colon || undefined, opening: (value && promptComment(value.text)) || undefined }),
  );
}

export const partsOfText = (binding: Binding): AtPart => new Divider(binding).whole();

/** The comments of a text, and the spellings in it that are not the ones that we write. */
export function spellingOfAt(
  binding: Binding,
  comments: readonly Span[],
  carriedAsNotes: ReadonlySet<number>,
): JsonObject | undefined {
  const divider = new Divider(binding);
  const note = noteOnText(binding.text, divider.whole(), comments, carriedAsNotes);
  return divider.nestsFields ? { ...note, nestsFields: true } : note;
}
