import { namesOf } from '../checks/analysis/entries';
import { isNumeric, typesOf, valuesOf } from '../checks/analysis/regions';
import { describeType } from '../checks/analysis/types';
import type { Span } from '../text/edit';
import { OPERATORS, printLiteral } from '../topology/condition';
import { fieldsOf } from '../topology/fields';
import type { JsonSchema } from '../topology/json';
import type { Topology } from '../topology/model';
import { fieldAt, resolveSchema } from '../topology/outputs';
import type { FieldRow } from '../vocabulary/rows';

export interface Suggestion {
  readonly label: string;
  readonly kind: 'key' | 'block' | 'value' | 'node' | 'schema' | 'field' | 'operator';
  /** In snippet syntax. The default is the label, as plain text. */
  readonly snippet?: string;
  readonly detail?: string;
  /** Markdown. */
  readonly help?: string;
  /** Whether there is more to suggest right after it. */
  readonly leadsOn?: boolean;
}

export interface Completion {
  /** The text that a suggestion replaces. */
  readonly span: Span;
  readonly suggestions: readonly Suggestion[];
}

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

/** What a condition may test: each name with the schema of what it gives. */
export type Subjects = ReadonlyMap<string, JsonSchema>;

/** Completes a condition of which `typed` has been written. `length` is how much of that a suggestion replaces. */
export function completeCondition(
  topology: Topology,
  subjects: Subjects,
  typed: string,
): { length: number; suggestions: Suggestion[] } | undefined {
  const [, subject, gap, operator, value = ''] =
    /^\s*([^\s=!<>]*)(\s*)(?:([=!<>]=?)\s*("[^"]*|[^\s"]*))?$/.exec(typed) ?? [];
  if (subject === undefined) return undefined;
  const [name = '', ...path] = subject.split('.');
  const root = subjects.get(name);
  if (operator) {
    const known = valuesOf(fieldAt(topology, root, path)?.schema ?? true) ?? [];
    return {
      length: value.replace('"', '').length,
      suggestions: values(known.map((item) => (value.startsWith('"') ? String(item) : printLiteral(item)))),
    };
  }
  if (gap && path.length > 0) {
    const isOrdered = typesOf(fieldAt(topology, root, path)?.schema ?? true)?.some(isNumeric) ?? true;
    const operators = OPERATORS.slice(0, isOrdered ? undefined : 2);
    return {
      length: 0,
      suggestions: operators.map((label) => ({ label, kind: 'operator', snippet: `${label} `, leadsOn: true })),
    };
  }
  if (path.length === 0) {
    const suggestions = [...subjects.keys()].map((label): Suggestion => ({
      label,
      kind: 'node',
      snippet: `${escapeSnippet(label)}.`,
      leadsOn: true,
    }));
    return { length: name.length, suggestions };
  }
  const suggestions = fieldsOf(fieldAt(topology, root, path.slice(0, -1))?.schema).map(
    ({ name: label, schema }): Suggestion => {
      const type = resolveSchema(topology, schema, root) ?? true;
      const snippet = escapeSnippet(label) + (fieldsOf(type).length > 0 ? '.' : ' ');
      return { label, kind: 'field', detail: describeType(type), snippet, leadsOn: true };
    },
  );
  return { length: path.at(-1)?.length ?? 0, suggestions };
}
