import { memoizeWeak } from '../../base/memoize';
import { NODE_KINDS, type NodeKind, type FormatId } from '../model';
import type { Language } from '../language';
import { AT_VOCABULARY } from '../../languages/at/vocabulary';
import { BARNUM_VOCABULARY } from '../../languages/barnum/vocabulary/blocks';
import type { Owner, Row, Vocabulary } from '../rows';

const NO_ROWS: readonly Row[] = [];

/** The language's own vocabulary, then those that it may carry. */
function vocabulariesOf(language: Language | FormatId): readonly Vocabulary[] {
  if (typeof language !== 'string') return [language.vocabulary, ...language.carriedVocabularies];
  return language === 'at' ? [AT_VOCABULARY, BARNUM_VOCABULARY] : [BARNUM_VOCABULARY, AT_VOCABULARY];
}

export const rowsFor = (language: Language | FormatId, owner: Owner): readonly Row[] =>
  vocabulariesOf(language)[0]?.[owner] ?? NO_ROWS;

const withRowsOf = memoizeWeak((own: readonly Row[]) => memoizeWeak((other: readonly Row[]) => [...own, ...other]));

/** The language's own rows, then those of the other languages, whose fields it may carry. */
export const rowsWithCarried = (language: Language | FormatId, owner: Owner): readonly Row[] =>
  vocabulariesOf(language)
    .map((rows) => rows[owner] ?? NO_ROWS)
    .reduce((own, other) => withRowsOf(own)(other));

export const nodeKindsOf = (language: Language | FormatId): NodeKind[] =>
  NODE_KINDS.filter((kind) => vocabulariesOf(language)[0]?.[kind]);

const rowsByKey = memoizeWeak((rows: readonly Row[]) => new Map(rows.toReversed().map((row) => [row.key, row])));

/** The row for an entry id or key among `rows`: its own, else the `*` row. */
export function rowAmong(rows: readonly Row[], id: string): Row | undefined {
  if (rows.length === 0) return undefined;
  const byKey = rowsByKey(rows);
  return byKey.get(id) ?? byKey.get(id.split(/[ #]/, 1)[0] ?? '') ?? byKey.get('*');
}
