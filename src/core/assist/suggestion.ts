import { namesOf } from '../meaning/blocks';
import type { Topology } from '../model/model';
import type { FieldRow } from '../model/rows';
import type { Suggestion } from '../model/editor-help';

export const escapeSnippet = (text: string): string => text.replaceAll(/[$}\\]/g, '\\$&');
export const values = (labels: readonly string[]): Suggestion[] => labels.map((label) => ({ label, kind: 'value' }));

export function nodeNames({ nodes }: Topology, kind?: string): Suggestion[] {
  return nodes
    .filter((node) => node.name && (!kind || node.kind === kind))
    .map((node) => ({ label: node.name, kind: 'node', detail: node.kind }));
}

/** The values that a row offers, and the names that it may hold. */
export function valuesFor(topology: Topology, row: FieldRow): Suggestion[] {
  const own = values(
    row.values ??
      row.suggestions ??
      { boolean: ['true', 'false'], duration: ['30s', '5m', '1h'] }[row.type as string] ??
      [],
  );
  if (row.refersAfter)
    return [...own, { label: row.refersAfter, kind: 'value', snippet: `${row.refersAfter} `, leadsOn: true }];
  if (row.refers === 'node')
    return nodeNames(topology, row.key === 'handles' || row.key === 'action' ? 'action' : undefined);
  const names = row.refers === undefined ? [] : namesOf(topology, row.refers);
  return [...own, ...names.map((label): Suggestion => ({ label, kind: 'node', detail: row.refers }))];
}
