import type { Reading } from '../../../model/reading';
import { HANDED_VALUE } from '../../../model/condition';
import { edgeAt, nodeNamed } from '../../../model/lookup';
import { outputOf } from '../../../model/outputs';
import { rowAmong } from '../../../model/vocabulary';
import { BARNUM_KEYS } from '../vocabulary/keys';
import { describeRow } from '../../../model/vocabulary/describe';
import type { Row } from '../../../model/rows';
import { completeCondition } from '../../../assist/complete-condition';
import { pathOf, spotAt, type Container, type JsonSpot } from '../../../model/json5/tokens';
import { escapeSnippet } from '../../../assist/suggestion';
import type { Completion, Suggestion } from '../../../model/editor-help';

/** The row of the member at a path of keys and indexes. */
export function barnumRowAt(container: Container, step?: string | number): Row | undefined {
  let row: Row | undefined = { key: '', type: 'block', help: '', rows: BARNUM_KEYS };
  for (const key of [...pathOf(container), step]) if (typeof key === 'string') row = rowAmong(row?.rows ?? [], key);
  return row;
}

const childOf = (container: Container | undefined, key: string): Container | undefined =>
  container?.children.find(({ step }) => step === key);
const rootOf = (container: Container): Container => (container.parent?.parent ? rootOf(container.parent) : container);
const stepOf = (container: Container): Container | undefined =>
  container.parent?.step === 'steps' ? container : container.parent && stepOf(container.parent);

const stepNames = (container: Container): string[] =>
  childOf(rootOf(container), 'steps')?.children.flatMap(({ members }) => members.get('name') ?? []) ?? [];
const itemsOf = (container: Container | undefined): string[] =>
  [...(container?.members.values() ?? [])].filter((item) => item !== undefined);

const STEP: Suggestion = {
  label: 'step',
  kind: 'block',
  help: 'A Pool step.',
  snippet: '{\n\t"name": "$1",\n\t"action": { "kind": "Pool", "instructions": { "inline": "$2" } },\n\t"next": [$0]\n}',
};

function keySuggestion(row: Row, hasColon: boolean): Suggestion {
  const isArray = row.type === 'list' || (row.type === 'block' && row.named);
  const isText = row.type === 'string' || (row.type === 'word' && row.values);
  const value = isArray ? '[$0]' : row.type === 'block' ? '{$0}' : isText ? '"$0"' : '';
  const snippet = `"${escapeSnippet(row.key)}"${hasColon ? '' : `: ${value}`}`;
  return {
    label: row.key,
    kind: 'key',
    snippet,
    detail: describeRow(row).replaceAll('`', ''),
    help: row.help,
    leadsOn: !hasColon,
  };
}

function textValues(labels: readonly string[], kind: Suggestion['kind']): Suggestion[] {
  return labels.map((label) => ({ label, kind, snippet: `"${escapeSnippet(label)}"` }));
}

function valuesAt({ container, step }: JsonSpot): Suggestion[] {
  const row = barnumRowAt(container, step);
  if (row?.key === 'steps' && container.isArray) return [STEP];
  if (!row || row.type === 'block' || (row.type === 'list') !== (container.isArray && row.key !== 'type')) return [];
  const listed = new Set(
    container.isArray ? [...container.members].flatMap(([index, item]) => (index === step ? [] : item)) : [],
  );
  const unlisted = (names: readonly string[]): string[] => names.filter((name) => !listed.has(name));
  if (row.refers === 'node') return textValues(unlisted(stepNames(container)), 'node');
  if (row.refers === 'field')
    return textValues(
      unlisted([...(childOf(container.parent, 'properties')?.members.keys() ?? [])].map(String)),
      'field',
    );
  return row.type === 'boolean'
    ? ['true', 'false'].map((label) => ({ label, kind: 'value' }))
    : textValues(row.values ?? [], 'value');
}

/** Inside a string: the kind of a task in instructions, and a carried condition. */
function inString(
  reading: Reading,
  { container, step }: JsonSpot,
  typed: string,
  offset: number,
): Completion | undefined {
  const { topology } = reading;
  const kind = step === 'inline' ? /kind\\?["']?\s*:\s*\\?["']([^"'\\]*)$/.exec(typed.slice(-200))?.[1] : undefined;
  const owner = stepOf(container);
  if (kind !== undefined) {
    const suggestions = itemsOf(childOf(owner, 'next')).map((label): Suggestion => ({
      label,
      kind: 'node',
      detail: 'in "next"',
    }));
    return { span: { from: offset - kind.length, to: offset }, suggestions };
  }
  if (step !== 'when') return undefined;
  const target = nodeNamed(
    topology,
    container.members.get('to') ?? edgeAt(topology, reading.elementAt(offset) ?? '')?.to ?? '',
  );
  const outputs = topology.nodes.map((node) => [node.name, outputOf(topology, node)] as const);
  const subjects = [[HANDED_VALUE, target?.inputSchema] as const, ...outputs].flatMap(([name, schema]) =>
    schema === undefined ? [] : [[name, schema] as const],
  );
  const found = completeCondition(topology, new Map(subjects), typed.replaceAll('\\"', '"'));
  return found && { span: { from: offset - found.length, to: offset }, suggestions: found.suggestions };
}

export function completeBarnum(reading: Reading, offset: number): Completion | undefined {
  const { text } = reading.source;
  const spot = spotAt(text, offset);
  if (!spot?.container.parent) return undefined;
  const { container, step, token } = spot;
  const inner = token && inString(reading, spot, text.slice(token.from + 1, offset), offset);
  if (inner) return inner;
  // A string that is still open runs to the end of its line, and only what is typed of it belongs to the name.
  const isOpen = token && /^["']/.test(token.text) && (token.text.length === 1 || token.text.at(-1) !== token.text[0]);
  const span = { from: token?.from ?? offset, to: token && !isOpen ? token.to : offset };
  if (step !== undefined) return { span, suggestions: valuesAt(spot) };
  const otherKind =
    container.step === 'action'
      ? { Pool: 'script', Command: 'instructions' }[container.members.get('kind') ?? '']
      : undefined;
  const rows =
    barnumRowAt(container)?.rows?.filter(
      ({ key }) => key !== '*' && key !== otherKind && !container.members.has(key),
    ) ?? [];
  const hasColon = /^\s*:/.test(text.slice(span.to, span.to + 40));
  return { span, suggestions: rows.map((row) => keySuggestion(row, hasColon)) };
}
