import { isNumeric, typesOf, valuesOf } from '../meaning/regions';
import { describeType } from '../checks/analysis/types';
import { OPERATORS, printLiteral } from '../model/condition';
import { fieldsOf } from '../model/fields';
import type { JsonSchema } from '../model/json';
import type { Topology } from '../model/model';
import { fieldAt, resolveSchema } from '../model/outputs';
import type { Suggestion } from '../model/editor-help';
import { escapeSnippet, values } from './suggestion';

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
