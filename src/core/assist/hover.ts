import { describeType } from '../checks/analysis/types';
import { entriesAt } from '../commands/entries';
import { isAtReading, type AtReading } from '../languages/at/read';
import { outlineOf } from '../languages/at/binding/sites';
import type { Reading } from '../model/reading';
import { partAt } from '../model/schema/targets';
import { holds, type Span } from '../base/text/edit';
import { entryAt, textAt } from '../model/entries';
import { fieldsOf, referredName } from '../model/fields';
import { asArray, member, type JsonSchema } from '../model/json';
import { nodeAt, schemaAt } from '../model/lookup';
import type { Topology } from '../model/model';
import { outputOf } from '../model/outputs';
import { rowAmong } from '../model/vocabulary';
import { TYPE_WORDS } from '../languages/at/vocabulary/structure';
import { describeRow } from '../model/vocabulary/describe';
import type { Row } from '../model/vocabulary/rows';
import { EDGE_ROWS } from '../languages/at/assist/complete';
import { barnumRowAt } from '../languages/barnum/assist/complete';
import { contentOf, spotAt } from '../model/json5/tokens';
import { occurrenceAt } from './navigate';
import { writtenTopology, type Named } from './symbols';

export interface Hover {
  readonly span: Span;
  /** Markdown, a paragraph each. */
  readonly paragraphs: readonly string[];
}

/** Users' text stays text. */
const plain = (text: string): string => text.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&').replaceAll(/\s+/g, ' ');

const MOST_FIELDS = 12;

function typeOf(schema: JsonSchema): string {
  const items = member(schema, 'items');
  return items === undefined ? (referredName(schema) ?? describeType(schema)) : `a list, each item ${typeOf(items)}`;
}

function fieldList(title: string, schema: JsonSchema | undefined): string[] {
  const fields = fieldsOf(schema);
  const lines = fields
    .slice(0, MOST_FIELDS)
    .map(
      ({ name, schema: type, required }) =>
        `- **${plain(name)}**: ${plain(typeOf(type))}${required ? '' : ' (optional)'}`,
    );
  const more = fields.length > MOST_FIELDS ? [`- and ${fields.length - MOST_FIELDS} more`] : [];
  return fields.length > 0 ? [[title, ...lines, ...more].join('\n')] : [];
}

const optional = (text: unknown): string[] => (typeof text === 'string' && text !== '' ? [plain(text)] : []);

function describeNamed(topology: Topology, named: Named): string[] {
  const name = `**${plain(named.name)}**`;
  if (named.kind === 'schema')
    return [`schema ${name}`, ...fieldList('Fields:', schemaAt(topology, named.key)?.schema)];
  if (named.kind === 'block') {
    const block = entryAt(entriesAt(topology, named.at.key) ?? [], ...(named.at.path ?? []));
    return [`${named.keyword} ${name}`, ...optional(textAt(block?.entries ?? [], 'description'))];
  }
  if ('address' in named) {
    const { address } = named;
    const schema = partAt(topology, address) ?? true;
    if (named.kind === 'value') return [`${name}, one of ${plain(describeType(schema))}`];
    const isRequired = asArray(
      partAt(topology, { ...address, path: [...address.path.slice(0, -2), 'required'] }),
    ).includes(named.name);
    return [
      `${isRequired ? 'field' : 'optional field'} ${name}: ${plain(typeOf(schema))}`,
      ...optional(member(schema, 'description')),
    ];
  }
  const node = nodeAt(topology, named.key);
  if (!node) return [];
  const kind = topology.format === 'at' ? node.kind : `${node.kind === 'action' ? 'Command' : 'Pool'} step`;
  const facts = [...optional(textAt(node.entries, 'model')), ...optional(node.file && `from ${node.file}`)];
  return [
    [`${kind} ${name}`, ...facts].join(' · '),
    ...optional(textAt(node.entries, 'description')),
    ...fieldList('Takes:', node.inputSchema),
    ...fieldList('Gives:', outputOf(topology, node)),
  ];
}

function rowHover(span: Span, key: string, row: Row | undefined): Hover | undefined {
  const note = row?.newer ? ['Compiler 0.2.5 does not know it.'] : [];
  return (
    row && { span, paragraphs: [`**${plain(key)}**: ${describeRow(row)}`, row.help.replaceAll('<', '\\<'), ...note] }
  );
}

function hoverInAt({ binding }: AtReading, offset: number): Hover | undefined {
  const isUnderCursor = (span: Span | undefined): boolean => !!span && holds(span, offset);
  for (const { item, row, scope } of outlineOf(binding).sites) {
    if (isUnderCursor(item.key)) return rowHover(item.key, item.key.text, row);
    if (!scope.fields || item.value?.type !== 'scalar' || !isUnderCursor(item.value)) continue;
    const [word, help] =
      Object.entries(TYPE_WORDS).find(([type]) => item.value?.type === 'scalar' && item.value.text.endsWith(type)) ??
      [];
    return help ? { span: item.value, paragraphs: [`**${word}**`, help] } : undefined;
  }
  const hop = [...binding.edges.values()].find((edge) => edge.hop.brackets.some(isUnderCursor))?.hop;
  const key = hop?.attributes.find((attribute) => isUnderCursor(attribute.key))?.key;
  return key && rowHover(key, key.text, rowAmong(EDGE_ROWS, key.text));
}

function hoverInBarnum({ source }: Reading, offset: number): Hover | undefined {
  const { container, step, token } = spotAt(source.text, offset) ?? {};
  return container && token && step === undefined
    ? rowHover(token, contentOf(token), barnumRowAt(container, contentOf(token)))
    : undefined;
}

export function hoverAt(reading: Reading, offset: number): Hover | undefined {
  const found = occurrenceAt(reading, offset);
  if (found) return { span: found, paragraphs: describeNamed(writtenTopology(reading), found.named) };
  return isAtReading(reading) ? hoverInAt(reading, offset) : hoverInBarnum(reading, offset);
}
