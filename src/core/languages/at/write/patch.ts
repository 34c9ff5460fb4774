import { deepEqual } from 'fast-equals';
import { editWithin, insertAt, replace, type TextEdit } from '../../../base/text/edit';
import { indentAt, startsLine } from '../../../base/text/lines';
import { entryIds } from '../../../model/entries';
import { groupBy } from '../../../model/lookup';
import type { Entry } from '../../../model/model';
import { SLOT_KEYS } from '../../../model/outputs';
import { rowAmong } from '../../../model/vocabulary';
import type { Row } from '../../../model/rows';
import { entryOf, fieldName, typeText } from '../binding/entries';
import { promptComment } from '../syntax/prompt';
import type { EntryItem, Item } from '../syntax/tree';
import { patchList } from './patch-list';
import { isPromptBlock, printEntry, printFieldHead, printImport, printPrompt, printScalar } from './print';
import type { Spelled } from './spell';
import { Plan, splice } from './splice';
import { indentLines, joinLines, type Style } from './style';

/** As `entryIds`, but `outputs: NAME` and `outputs { }` are two things and no repeat. */
function pairingIds(entries: readonly Entry[]): string[] {
  return entryIds(
    entries.map((entry) => (SLOT_KEYS.has(entry.key) && !entry.entries ? { ...entry, key: `${entry.key}:` } : entry)),
  );
}

function byPairingId<T extends Entry>(entries: readonly T[]): Map<string, T> {
  const ids = pairingIds(entries);
  return new Map(entries.map((entry, index) => [ids[index] ?? '', entry]));
}

const content = ({ value, entries }: Spelled): unknown => [value, entries];

/** Each new entry with the old one that it continues: by id, else as a rename of one that is gone from its place. */
function pairUp(old: Map<string, Spelled>, next: Map<string, Spelled>): Map<Spelled, string> {
  const oldIds = [...old.keys()];
  const pairs = new Map<Spelled, string>();
  [...next].forEach(([id, entry], index) => {
    const sameSpotId = oldIds[index] ?? '';
    const replaced = next.has(sameSpotId) ? undefined : old.get(sameSpotId);
    const isRenamed =
      replaced && (replaced.key === entry.key || entry.schemaField || deepEqual(content(replaced), content(entry)));
    if (old.has(id)) pairs.set(entry, id);
    else if (isRenamed) pairs.set(entry, sameSpotId);
  });
  return pairs;
}

const isOneLiner = (item: Item): boolean => item.type === 'entry' && !item.body && item.value?.type !== 'prompt';

export interface EntriesChange {
  readonly items: readonly Item[];
  readonly old: readonly Spelled[];
  readonly next: readonly Spelled[];
  /** The vocabulary of the block. */
  readonly rows: readonly Row[];
}

/** Plans the changes to the entries that are in the text, and returns the item of each one that stays. */
export function planKeptEntries(
  style: Style,
  plan: Plan,
  { items, old, next, rows }: EntriesChange,
): Map<Spelled, Item> {
  const inSchema = [...old, ...next].some((entry) => entry.schemaField);
  const written = items.flatMap((item) => {
    const entry = entryOf(style.text, item);
    return entry ? [{ ...entry, ...(inSchema && item.type === 'entry' && { key: fieldName(item) }), item }] : [];
  });
  const itemsById = byPairingId(written);
  const oldById = byPairingId(old);
  const pairs = pairUp(oldById, byPairingId(next));
  const kept = new Map<Spelled, Item>();
  for (const [entry, id] of pairs) {
    const [before, item] = [oldById.get(id), itemsById.get(id)?.item];
    if (!before || !item) continue;
    kept.set(entry, item);
    if (!deepEqual(before, entry)) plan.replaced.set(item, patchItem(style, item, before, entry, rows));
  }
  // A repeat that the model leaves out goes with the one that hid it.
  const continued = new Set(pairs.values());
  for (const [id, { item }] of itemsById) {
    const owner = oldById.has(id) ? id : id.replace(/#\d+$/, '');
    if (oldById.has(owner) && !continued.has(owner)) plan.removed.add(item);
  }
  return kept;
}

function patchBody(style: Style, owner: EntryItem, change: Omit<EntriesChange, 'items'>): TextEdit[] {
  const { body } = owner;
  if (!body || deepEqual(change.old, change.next)) return [];
  const plan = new Plan();
  const kept = planKeptEntries(style, plan, { ...change, items: body.items });
  const firstBlock = body.items.findIndex((item) => !isOneLiner(item));
  const lastField = body.items[(firstBlock < 0 ? body.items.length : firstBlock) - 1];
  const valueless = groupBy(
    body.items.filter((item) => item.type === 'entry' && !item.value && !item.body),
    (item) => (item.type === 'entry' ? item.key.text : ''),
  );
  let previous: Item | undefined;
  for (const entry of change.next) {
    previous = kept.get(entry) ?? previous;
    if (kept.has(entry)) continue;
    const lines = printEntry(entry, style, change.rows);
    const halfTyped = valueless.get(entry.key)?.pop();
    if (halfTyped) plan.replaced.set(halfTyped, joinLines(style, lines, indentAt(style.text, halfTyped.from)));
    else plan.insertAfter(entry.schemaField ? previous : lines.length === 1 ? lastField : body.items.at(-1), { lines });
  }
  if (change.next.some((entry) => entry.schemaField)) plan.order = [...kept.values()];
  return [replace(body, splice(style, body, plan, { header: owner.from }))];
}

function patchPrompt(style: Style, item: EntryItem, raw: string, text: string): string {
  if (!raw.includes('\n') && !text.includes('\n') && text.trim() === text && !text.includes('#')) return `{ ${text} }`;
  const indent = indentAt(style.text, item.from);
  const inner = /\n([ \t]*)\S/.exec(raw)?.[1];
  const [open = '', ...rest] = printPrompt(text, { ...style, unit: '' }, promptComment(raw));
  const textIndent = inner === undefined || !startsLine(style.text, item.from) ? indent + style.unit : inner;
  const margin = raw
    .split('\n')
    .slice(1, -1)
    .filter((line) => line.trim() !== '')
    .map((line) => line.search(/\S/));
  const least = margin.reduce((a, b) => Math.min(a, b), textIndent.length);
  return [open, ...indentLines(rest.slice(0, -1), textIndent.slice(0, least)), `${indent}}`].join(style.lineBreak);
}

function patchSchemaField(style: Style, item: EntryItem, old: Spelled, next: Spelled): TextEdit[] {
  const written = typeText(item);
  const onKey = written.optional ? item.key.text.endsWith('?') : style.optionalOnKey;
  const { key, mark } = printFieldHead(next, onKey);
  const sameMark = old.schemaField?.optional === next.schemaField?.optional;
  const edits = old.key === next.key && sameMark ? [] : [replace(item.key, key)];
  if (item.body || !item.value || (old.value === next.value && sameMark)) return edits;
  return [...edits, replace(item.value, mark + (old.value === next.value ? written.text : String(next.value)))];
}

function patchHead(style: Style, item: EntryItem, old: Spelled, next: Spelled, row: Row | undefined): TextEdit[] {
  const edits: TextEdit[] = [];
  if (old.key !== next.key) edits.push(replace(item.key, next.key));
  if (old.name !== next.name) {
    const name = next.name === undefined ? '' : ` ${next.name}`;
    edits.push(
      item.name && name
        ? replace(item.name, name.slice(1))
        : item.name
          ? { from: item.key.to, to: item.name.to, insert: '' }
          : insertAt(item.key.to, name),
    );
  }
  const { value } = item;
  const requoted = next.quoted !== undefined && next.quoted !== old.quoted;
  if (!value || next.value === undefined || (deepEqual(old.value, next.value) && !requoted)) return edits;
  if (typeof next.value !== 'string')
    return value.type === 'list' ? [...edits, replace(value, patchList(style, value, next.value, item.from))] : edits;
  if (value.type === 'prompt') return [...edits, replace(value, patchPrompt(style, item, value.text, next.value))];
  return [...edits, replace(value, printScalar({ ...next, quoted: next.quoted ?? (old.quoted || undefined) }, row))];
}

const shapeOf = (entry: Spelled): string =>
  `${isPromptBlock(entry) ? 'prompt' : typeof entry.value} ${entry.entries !== undefined}`;

/** The text of an item that said `old` and is to say `next`, with only what differs rewritten. */
export function patchItem(style: Style, item: Item, old: Spelled, next: Spelled, rows: readonly Row[]): string {
  const indent = indentAt(style.text, item.from);
  if (item.type === 'import') return joinLines(style, printImport(next, style, item.form), indent);
  if (item.type !== 'entry' || shapeOf(old) !== shapeOf(next) || Boolean(item.body) !== Boolean(old.entries)) {
    return joinLines(style, printEntry(next, style, rows), indent);
  }
  const row = rowAmong(rows, next.key);
  return editWithin(style.text, item, [
    ...(next.schemaField ? patchSchemaField(style, item, old, next) : patchHead(style, item, old, next, row)),
    ...patchBody(style, item, { old: old.entries ?? [], next: next.entries ?? [], rows: row?.rows ?? [] }),
  ]);
}
