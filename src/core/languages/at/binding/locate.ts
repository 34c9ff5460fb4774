import { holds, type Span } from '../../../base/text/edit';
import { lineEnd, lineStart } from '../../../base/text/lines';
import { entryIds } from '../../../model/entries';
import { DOCUMENT, type ElementKey } from '../../../model/model';
import { SLOT_KEYS } from '../../../model/outputs';
import type { Place } from '../../../model/place';
import { kindOfKey } from '../../../model/keys';
import { schemaNameToken, type Binding, type EdgeSyntax } from './bind';
import { entryItems, entryOf, fieldName } from './entries';
import type { EntryItem, Item, Value } from '../syntax/tree';

const indexes = new WeakMap<readonly Item[], Map<string, Item>>();

function itemWithId(text: string, items: readonly Item[], id: string): Item | undefined {
  let index = indexes.get(items);
  if (!index) {
    const read = items.flatMap((item) => {
      const entry = entryOf(text, item);
      return entry ? [{ item, entry }] : [];
    });
    const ids = entryIds(read.map(({ entry }) => entry));
    indexes.set(items, (index = new Map(read.map(({ item }, at) => [ids[at] ?? '', item]))));
  }
  return index.get(id);
}

function valueSpan(value: Value, { item }: Place): Span {
  return (value.type === 'list' && item !== undefined && value.items[item]) || value;
}

function spanOf(item: Item, place: Place): Span {
  if (place.part === 'whole') return item;
  if (item.type === 'include') return item.path;
  if (item.type === 'import') return item.alias;
  if (item.type !== 'entry') return item;
  if (place.part === 'key') return item.key;
  return item.value ? valueSpan(item.value, place) : (item.name ?? item.key);
}

/** `found` is the item that `path` starts in. */
function descend(text: string, found: Item, path: readonly string[], place: Place, inSchema: boolean): Span {
  const [id, ...rest] = path;
  if (id === undefined) return spanOf(found, place);
  if (found.type === 'import') {
    if (id === 'with' && found.parameters) return descend(text, found.parameters, rest, place, false);
    return (id === 'sha256' && found.sha256) || found.source;
  }
  if (found.type !== 'entry') return found;
  const child = inSchema
    ? entryItems(found.body).findLast((item) => fieldName(item) === id)
    : itemWithId(text, found.body?.items ?? [], id);
  return child ? descend(text, child, rest, place, inSchema) : spanOf(found, { key: place.key });
}

function locateInNode(text: string, node: EntryItem, place: Place): Span {
  const [id = '', ...rest] = place.path ?? [];
  const slots = SLOT_KEYS.has(id) ? entryItems(node.body).filter((item) => item.key.text === id) : [];
  const slot =
    (rest.length === 0 ? slots.findLast((item) => item.value) : undefined) ?? slots.find((item) => item.body);
  return slot ? descend(text, slot, rest, place, true) : descend(text, node, place.path ?? [], place, false);
}

function locateInEdge({ hop, source, target }: EdgeSyntax, place: Place): Span {
  const [id] = place.path ?? [];
  if (id === 'from') return source;
  if (id === 'to') return target;
  const attribute = hop.attributes.findLast(({ key }) => key.text === id);
  if (!attribute)
    return { from: hop.sources.from, to: (place.part === 'whole' && hop.brackets.at(-1)?.to) || hop.targets.to };
  if (place.part === 'whole') return attribute;
  return place.part === 'key' || !attribute.value ? attribute.key : valueSpan(attribute.value, place);
}

export function headerSpan({ text, tree, body }: Binding): Span {
  if (tree.root) return { from: tree.root.from, to: (tree.root.name ?? tree.root.key).to };
  const first = body.items[0];
  return first?.type === 'entry' ? first.key : (first ?? { from: 0, to: lineEnd(text, 0) });
}

/** Undefined for what is not in this text. */
export function locate(binding: Binding, place: Place): Span | undefined {
  const { text } = binding;
  const path = place.path ?? [];
  if (place.key === DOCUMENT) {
    const [id, ...rest] = path;
    if (id === undefined) return headerSpan(binding);
    const section = itemWithId(text, binding.sections, id);
    return section && descend(text, section, rest, place, false);
  }
  const edge = binding.edges.get(place.key);
  if (edge) return locateInEdge(edge, place);
  const block = binding.blocks.get(place.key);
  if (!block) return undefined;
  if (kindOfKey(place.key) !== 'schema') return locateInNode(text, block, place);
  return path.length === 0 && !place.part ? schemaNameToken(block) : descend(text, block, path, place, true);
}

export function elementAt(binding: Binding, offset: number): ElementKey | undefined {
  for (const [key, block] of binding.blocks) if (holds(block, offset)) return key;
  const line = { from: lineStart(binding.text, offset), to: lineEnd(binding.text, offset) };
  const near = [...binding.edges].filter(([, { statement }]) => statement.from <= line.to && line.from <= statement.to);
  const fits: ((edge: EdgeSyntax) => boolean)[] = [
    ({ target }) => holds(target, offset),
    ({ source }) => holds(source, offset),
    ({ hop }) => holds({ from: hop.sources.from, to: hop.brackets.at(-1)?.to ?? hop.targets.to }, offset),
    () => true,
  ];
  return fits.map((fit) => near.find(([, edge]) => fit(edge))).find(Boolean)?.[0];
}
