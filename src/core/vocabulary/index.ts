import type { EntryPath } from '../topology/entries';
import { NODE_KINDS, type FormatId, type NodeKind } from '../topology/model';
import { AGENT } from './at/agent';
import { DOCUMENT_ROWS } from './at/document';
import { ACTION, EDGE, GATE, GROUP, HUMAN, ORCHESTRATOR } from './at/nodes';
import { BARNUM } from './barnum';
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

export const rowsFor = (format: FormatId, owner: Owner): readonly Row[] => VOCABULARIES[format][owner] ?? [];

export const nodeKindsOf = (format: FormatId): NodeKind[] => NODE_KINDS.filter((kind) => VOCABULARIES[format][kind]);

/** The row for an entry id or key among `rows`: its own, else the `*` row. */
export function rowAmong(rows: readonly Row[], id: string): Row | undefined {
  const [key] = id.split(/[ #]/, 1);
  return rows.find((row) => row.key === key) ?? rows.find((row) => row.key === '*');
}

export function rowAt(format: FormatId, owner: Owner, path: EntryPath): Row | undefined {
  let rows = rowsFor(format, owner);
  let row: Row | undefined;
  for (const id of path) {
    row = rowAmong(rows, id);
    rows = row?.rows ?? [];
  }
  return row;
}
