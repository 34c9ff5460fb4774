import { entryItems } from '../binding/entries';
import type { AtReading } from '../read';
import { outlineOf, type Scope } from '../binding/sites';
import { slice } from '../../../base/text/edit';
import { lineStart } from '../../../base/text/lines';
import { outputOf } from '../../../model/outputs';
import { rowAmong } from '../../../model/vocabulary';
import { PATTERNS, STRUCTURE, TYPE_WORDS } from '../vocabulary/structure';
import { describeRow } from '../../../model/vocabulary/describe';
import type { Row } from '../../../model/rows';
import { completeCondition, type Subjects } from '../../../assist/complete-condition';
import { nodeNames, values, valuesFor } from '../../../assist/suggestion';
import { AT_VOCABULARY } from '../vocabulary';
import type { Completion, Suggestion } from '../../../model/editor-help';

export const EDGE_ROWS: readonly Row[] = [...(STRUCTURE.edge ?? []), ...AT_VOCABULARY.edge];

const ROOT: Suggestion = {
  label: 'topology',
  kind: 'block',
  snippet: 'topology ${1:name} : [${2:pipeline}] {\n\t$0\n}',
};

function snippetFor(row: Row): string {
  if (row.key === 'include') return 'include "./$0"';
  if (row.key === 'import') return 'import "./$1" as $0';
  if (row.type === 'block' || row.type === 'prompt')
    return `${row.key}${row.type === 'block' && row.named ? ' ${1:name}' : ''} {\n\t$0\n}`;
  return `${row.key}: ${{ list: '[$0]', string: '"$0"' }[row.type as string] ?? ''}`;
}

const suggestRow = (row: Row, snippet: string): Suggestion => ({
  label: row.key,
  kind: row.type === 'block' || row.type === 'prompt' ? 'block' : 'key',
  snippet,
  detail: describeRow(row).replaceAll('`', ''),
  help: row.help,
  leadsOn: row.type !== 'block' && row.type !== 'prompt',
});

function keysFor({ body, rows }: Scope, offset: number): Suggestion[] {
  const present = new Set(
    entryItems(body)
      .filter(({ key }) => key.to < offset || key.from > offset)
      .map(({ key }) => key.text),
  );
  const offered = rows.filter(
    (row) => row.key !== '*' && row.key !== 'talk' && ((row.type === 'block' && row.named) || !present.has(row.key)),
  );
  return offered
    .toSorted((a, b) => Number(b.common ?? false) - Number(a.common ?? false))
    .map((row) => suggestRow(row, snippetFor(row)));
}

function subjectsOf({ plain }: AtReading, first = ''): Subjects {
  const nodes = plain.nodes.toSorted((a, b) => Number(b.name === first) - Number(a.name === first));
  return new Map(
    nodes.flatMap((node) => {
      const output = outputOf(plain, node);
      return output === undefined ? [] : [[node.name, output] as const];
    }),
  );
}

const schemaNames = ({ plain }: AtReading): Suggestion[] =>
  plain.schemas.map(({ name }) => ({ label: name, kind: 'schema', detail: 'schema' }));

function typesFor(reading: AtReading, { fields }: Scope): Suggestion[] {
  const words = Object.entries(TYPE_WORDS).map(([label, help]): Suggestion => ({ label, kind: 'value', help }));
  const array: Suggestion = {
    label: 'array of',
    kind: 'value',
    snippet: 'array of ',
    help: 'A list of one type.',
    leadsOn: true,
  };
  return [...words, array, ...(fields === 'schema' ? schemaNames(reading) : [])];
}

type Found = { readonly length?: number; readonly suggestions: readonly Suggestion[] } | undefined;

function inFlow(reading: AtReading, before: string): Found {
  const { plain } = reading;
  // A bracket after a name holds attributes. One after an arrow, or at the start, holds names.
  const [, source, attributes] =
    /([\w-]*)\]?\s*-(?:x(?:\[[^\]]*\])?-)?>\s*(?:[\w-]+|\[[^\]]*\])\s*(?:\[[^\]]*\]\s*)*\[([^\]]*)$/.exec(before) ?? [];
  if (attributes === undefined) return /-x\[[^\]]*$/.test(before) ? undefined : { suggestions: nodeNames(plain) };
  const [, key = '', value] = /^\s*([\w-]*)(?:[:\s]+(.*))?$/.exec(attributes.split(',').at(-1) ?? '') ?? [];
  if (key === 'when' && value !== undefined) return completeCondition(plain, subjectsOf(reading, source), value);
  const row = value === undefined ? undefined : rowAmong(EDGE_ROWS, key);
  if (value !== undefined) return row && row.type !== 'block' ? { suggestions: valuesFor(plain, row) } : undefined;
  const separator = (attribute: Row): string =>
    attribute.type === 'flag' ? '' : attribute.newer || attribute.key === 'tolerance' ? ': ' : ' ';
  const unused = EDGE_ROWS.filter(
    (attribute) => attribute.key !== 'join' && !new RegExp(`\\b${attribute.key}\\b.*,`).test(attributes),
  );
  return { suggestions: unused.map((attribute) => suggestRow(attribute, attribute.key + separator(attribute))) };
}

function inValue(reading: AtReading, scope: Scope, key: string, typed: string): Found {
  const { plain } = reading;
  if (scope.fields) return typed.includes('|') ? undefined : { suggestions: typesFor(reading, scope) };
  const row = rowAmong(scope.rows, key);
  if (row?.key === 'outputs') return { suggestions: schemaNames(reading) };
  if (!row || row.type === 'block') return undefined;
  if (row.key === 'skip') return completeCondition(plain, subjectsOf(reading), typed);
  return {
    suggestions: row.refersAfter && typed.startsWith(`${row.refersAfter} `) ? nodeNames(plain) : valuesFor(plain, row),
  };
}

function find(reading: AtReading, offset: number, before: string): Found {
  const { tree, text } = reading.binding;
  const { root } = tree;
  if (/^\s*topology\s+\S+\s*:\s*\[[^\]]*$/.test(before)) return { suggestions: values(PATTERNS) };
  const scope = outlineOf(reading.binding).scopes.findLast(({ body }) => body.from <= offset && offset <= body.to);
  if (!scope) return undefined;
  if (scope.site?.item.key.text === 'flow' && !scope.site.scope.site)
    return inFlow(reading, before.slice(before.lastIndexOf('{') + 1));
  const field = entryItems(scope.body).find(({ value }) => value && value.from < offset && offset < value.to);
  if (field?.value?.type === 'prompt') return undefined;
  if (field?.value) return inValue(reading, scope, field.key.text, slice(text, { from: field.value.from, to: offset }));
  const [, key, typed = ''] = /([\w-]+)\??:\s*([^:{}]*)$/.exec(before) ?? [];
  if (key !== undefined) return /["\]]\s*$/.test(typed) ? undefined : inValue(reading, scope, key, typed);
  if (!/(?:^|[{}])\s*[\w-]*$/.test(before)) return undefined;
  return { suggestions: [...(root || scope.site ? [] : [ROOT]), ...keysFor(scope, offset)] };
}

/** How much of the line is looked at, which keeps the patterns quick on a very long one. */
const LOOK_BACK = 400;

export function completeAt(reading: AtReading, offset: number): Completion | undefined {
  const { text, tree } = reading.binding;
  if (tree.comments.some(({ from, to }) => from < offset && offset <= to)) return undefined;
  const before = text.slice(Math.max(lineStart(text, offset), offset - LOOK_BACK), offset);
  const found = find(reading, offset, before);
  const length = found?.length ?? /[\w-]*$/.exec(before)?.[0].length ?? 0;
  return found && { span: { from: offset - length, to: offset }, suggestions: found.suggestions };
}
