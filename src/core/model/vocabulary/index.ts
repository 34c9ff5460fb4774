import { memoizeWeak } from '../../base/memoize';
import { NODE_KINDS, type FormatId, type NodeKind } from '../model';
import { AGENT } from '../../languages/at/vocabulary/agent';
import { DOCUMENT_ROWS } from '../../languages/at/vocabulary/document';
import { ACTION, EDGE, GATE, GROUP, HUMAN, ORCHESTRATOR } from '../../languages/at/vocabulary/nodes';
import { BARNUM } from '../../languages/barnum/vocabulary/blocks';
import type { Owner, Row, Vocabulary } from './rows';

const VOCABULARIES: Record<FormatId, Vocabulary> = {
  at: {
    agent: AGENT,
    action: ACTION,
    gate: GATE,
    human: HUMAN,
    group: GROUP,
    orchestrator: ORCHESTRATOR,
    edge: EDGE,
    document: DOCUMENT_ROWS,
  },
  barnum: BARNUM,
};

const NO_ROWS: readonly Row[] = [];

export const rowsFor = (format: FormatId, owner: Owner): readonly Row[] => VOCABULARIES[format][owner] ?? NO_ROWS;

const withRowsOf = memoizeWeak((own: readonly Row[]) => memoizeWeak((other: readonly Row[]) => [...own, ...other]));

/** The format's own rows, then those of the other format, whose fields it may carry. */
export const rowsWithCarried = (format: FormatId, owner: Owner): readonly Row[] =>
  withRowsOf(rowsFor(format, owner))(rowsFor(format === 'at' ? 'barnum' : 'at', owner));

export const nodeKindsOf = (format: FormatId): NodeKind[] => NODE_KINDS.filter((kind) => VOCABULARIES[format][kind]);

const rowsByKey = memoizeWeak((rows: readonly Row[]) => new Map(rows.toReversed().map((row) => [row.key, row])));

/** The row for an entry id or key among `rows`: its own, else the `*` row. */
export function rowAmong(rows: readonly Row[], id: string): Row | undefined {
  if (rows.length === 0) return undefined;
  const byKey = rowsByKey(rows);
  return byKey.get(id) ?? byKey.get(id.split(/[ #]/, 1)[0] ?? '') ?? byKey.get('*');
}
