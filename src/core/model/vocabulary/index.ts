import { memoizeWeak } from '../../base/memoize';
import { NODE_KINDS, type NodeKind } from '../model';
import type { Language } from '../language';
import type { Owner, Row } from '../rows';

const NO_ROWS: readonly Row[] = [];

export const rowsFor = (language: Language, owner: Owner): readonly Row[] => language.vocabulary[owner] ?? NO_ROWS;

const withRowsOf = memoizeWeak((own: readonly Row[]) => memoizeWeak((other: readonly Row[]) => [...own, ...other]));

/** The language's own rows, then those of the other languages, whose fields it may carry. */
export const rowsWithCarried = (language: Language, owner: Owner): readonly Row[] =>
  [language.vocabulary, ...language.carriedVocabularies]
    .map((rows) => rows[owner] ?? NO_ROWS)
    .reduce((own, other) => withRowsOf(own)(other));

export const nodeKindsOf = (language: Language): NodeKind[] => NODE_KINDS.filter((kind) => language.vocabulary[kind]);

const rowsByKey = memoizeWeak((rows: readonly Row[]) => new Map(rows.toReversed().map((row) => [row.key, row])));

/** The row for an entry id or key among `rows`: its own, else the `*` row. */
export function rowAmong(rows: readonly Row[], id: string): Row | undefined {
  if (rows.length === 0) return undefined;
  const byKey = rowsByKey(rows);
  return byKey.get(id) ?? byKey.get(id.split(/[ #]/, 1)[0] ?? '') ?? byKey.get('*');
}
