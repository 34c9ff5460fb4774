import { pairBy } from '../model/pairing';
import { entriesById } from '../model/entries';
import type { Language } from '../model/language';
import type { Entry, EntryValue } from '../model/model';
import { rowAmong, rowsWithCarried } from '../model/vocabulary';
import type { Owner, Row } from '../model/rows';
import type { FieldChange } from './change';
import { fieldRisks } from './field-risks';
import { entryMeaning, printEntries, shapeOf, valueMeaning } from './values';

interface Scope {
  readonly owner: Owner;
  readonly rows: readonly Row[];
  readonly path: readonly string[];
  readonly isNewNode?: boolean;
}

type Identified = readonly [id: string, entry: Entry];

/** Blocks whose keys are the user's own words: a role that is called `run` is no script. */
const FREE_TEXT = new Set(['roles', 'env', 'environments', 'glossary', 'params', 'attributes', 'tests']);

/** A flag has no value to show but that it is there. */
const shownValue = (entry: Entry | undefined): EntryValue | null =>
  entry?.value ?? (entry && !entry.entries ? 'set' : null);

function pairEntries(
  before: readonly Entry[],
  after: readonly Entry[],
  rows: readonly Row[],
): [string, Entry?, Entry?][] {
  const [olds, news]: [Identified[], Identified[]] = [[...entriesById(before)], [...entriesById(after)]];
  const baseId = ([, { key, name }]: Identified): string => `${key} ${name ?? ''}`;
  // Of a known key that is repeated, the place says which one wins. An unknown one may be a list of equals.
  const pairs = pairBy(
    olds,
    news,
    (item) => (rowAmong(rows, item[0]) ? item[0] : baseId(item) + entryMeaning(item[1], undefined, [])),
    baseId,
  );
  const partners = new Map([...pairs].map(([old, now]) => [now, old[1]]));
  return [
    ...news.map((item): [string, Entry?, Entry?] => [item[0], partners.get(item), item[1]]),
    ...olds.filter((item) => !pairs.has(item)).map(([id, entry]): [string, Entry] => [id, entry]),
  ];
}

function changesIn(before: readonly Entry[], after: readonly Entry[], scope: Scope): FieldChange[] {
  return pairEntries(before, after, scope.rows).flatMap(([id, old, now]): FieldChange[] => {
    const entry = now ?? old;
    if (!entry) return [];
    const row = rowAmong(scope.rows, id);
    const path = [...scope.path, id];
    const inner =
      old?.entries || now?.entries
        ? changesIn(old?.entries ?? [], now?.entries ?? [], { ...scope, rows: row?.rows ?? [], path })
        : [];
    const isSameValue = (a: Entry, b: Entry): boolean =>
      (typeof a.value === 'string' && a.value === b.value) ||
      valueMeaning(a, row, before) === valueMeaning(b, row, after);
    const isSame = old && now ? isSameValue(old, now) : shownValue(entry) === null;
    const facts = { ...scope, key: entry.key, row, before: old?.value, after: now?.value, siblings: after };
    const risks = isSame || scope.path.some((step) => FREE_TEXT.has(step)) ? [] : fieldRisks(facts);
    // A whole block that comes or goes is one change, with the risks of all that is in it.
    if (entry.entries && !(old && now)) {
      const text = printEntries([entry]).join('\n');
      const all = [...risks, ...inner.flatMap((change) => change.risks)];
      return [{ path, before: old ? text : null, after: now ? text : null, shape: 'code', risks: all }];
    }
    const own = { path, before: shownValue(old), after: shownValue(now), shape: shapeOf(entry, row), risks };
    return isSame ? inner : [own, ...inner];
  });
}

export const entryChanges = (
  language: Language,
  owner: Owner,
  before: readonly Entry[],
  after: readonly Entry[],
): FieldChange[] => changesIn(before, after, { owner, rows: rowsWithCarried(language, owner), path: [] });

/** What a node that is new may do. */
export const newNodeRisks = (language: Language, owner: Owner, entries: readonly Entry[]): string[] =>
  changesIn([], entries, { owner, rows: rowsWithCarried(language, owner), path: [], isNewNode: true }).flatMap(
    ({ risks }) => risks,
  );
