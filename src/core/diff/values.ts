import { plainDuration } from '../model/duration';
import { asList, entriesById, textAt } from '../model/entries';
import type { Entry } from '../model/model';
import { rowAmong } from '../model/vocabulary';
import type { Row } from '../model/rows';
import type { Shape } from './change';

export const SCRIPT_KEYS: ReadonlySet<string> = new Set(
  'script scripts run command commands pre post finally test'.split(' '),
);
const SEQUENCES = new Set(['commands', 'args', 'arguments', 'fallback-chain']);
const PROSE_KEYS = new Set(['prompt', 'description', 'initial-prompt', 'termination', 'when-to-use', 'text']);

export function shapeOf({ key, value }: Entry, row: Row | undefined): Shape {
  if (PROSE_KEYS.has(key) || (row?.key === '*' && row.type !== 'block' && row.keyRefers)) return 'prose';
  if (typeof value === 'object' || row?.type === 'list') return 'list';
  return SCRIPT_KEYS.has(key) ? 'code' : 'value';
}

/** Of a list that we do not know, the order may matter. */
const isSequence = ({ key }: Entry, row: Row | undefined, siblings: readonly Entry[]): boolean =>
  !row ||
  row.key === '*' ||
  SEQUENCES.has(key) ||
  (key === 'members' && textAt(siblings, 'speaker-selection') === 'round-robin');

export const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

function scalarMeaning(text: string, shape: Shape, row: Row | undefined): string {
  if (shape === 'prose') return wordsOf(text).join(' ');
  if (row?.type === 'duration') return plainDuration(text) ?? text;
  const isNumber = (row?.type === 'number' || row?.type === 'integer') && /^-?\d{1,15}(\.\d+)?$/.test(text);
  return isNumber ? String(Number(text)) : text.replaceAll('\r\n', '\n');
}

/** Equal for two values that differ only in spelling: `60s` and `1m`, `a` and `[a]`, a prompt wrapped anew. */
export function valueMeaning(entry: Entry, row: Row | undefined, siblings: readonly Entry[]): string {
  const items = asList(entry.value).map((item) => scalarMeaning(item, shapeOf(entry, row), row));
  return JSON.stringify(isSequence(entry, row, siblings) ? items : [...new Set(items)].toSorted());
}

export function entryMeaning(entry: Entry, row: Row | undefined, siblings: readonly Entry[]): string {
  return `${valueMeaning(entry, row, siblings)}{${entriesMeaning(entry.entries ?? [], row?.rows ?? []).join()}}`;
}

/** One text for each entry, sorted. */
export function entriesMeaning(entries: readonly Entry[], rows: readonly Row[]): string[] {
  return [...entriesById(entries)]
    .map(([id, entry]) => id + entryMeaning(entry, rowAmong(rows, id), entries))
    .toSorted();
}

/** Entries as they are shown to a reviewer, in the notation of the DSL whichever the format. */
export function printEntries(entries: readonly Entry[]): string[] {
  return entries.flatMap(({ key, name, value, entries: inner }) => {
    const shown = typeof value === 'object' ? `[${value.join(', ')}]` : value;
    const head = [key, name].filter(Boolean).join(' ') + (shown === undefined ? '' : `: ${shown}`);
    const lines = head.trimEnd().replaceAll(/\r?\n/g, '\n  ').split('\n');
    return inner ? [`${head} {`, ...printEntries(inner).map((line) => `  ${line}`), '}'] : lines;
  });
}
