import { describeType } from '../checks/analysis/types';
import { entriesAt } from '../commands/entries';
import { type Reading, isPastLimit } from '../model/reading';
import { partAt } from '../model/schema/targets';
import type { Span } from '../base/text/edit';
import { entryAt, textAt } from '../model/entries';
import { fieldsOf, referredName } from '../model/fields';
import { asArray, member, type JsonSchema } from '../model/json';
import { nodeAt, schemaAt } from '../model/lookup';
import type { Topology } from '../model/model';
import { outputOf } from '../model/outputs';
import { describeRow } from '../model/vocabulary/describe';
import type { CursorHelp, Keyword } from '../model/editor-help';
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
    if (named.kind === 'definition')
      return [
        `definition ${name}: ${plain(typeOf(schema))}`,
        ...optional(member(schema, 'description')),
        ...fieldList('Fields:', schema),
      ];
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
  const kind = topology.language.labels.term(node.kind);
  const facts = [...optional(textAt(node.entries, 'model')), ...optional(node.file && `from ${node.file}`)];
  return [
    [`${kind} ${name}`, ...facts].join(' · '),
    ...optional(textAt(node.entries, 'description')),
    ...fieldList('Takes:', node.inputSchema),
    ...fieldList('Gives:', outputOf(topology, node)),
  ];
}

function describeKeyword(keyword: Keyword): string[] {
  const word = `**${plain(keyword.word)}**`;
  if ('help' in keyword) return [word, keyword.help];
  const { row } = keyword;
  const note = row.newer ? ['Compiler 0.2.5 does not know it.'] : [];
  return [`${word}: ${describeRow(row)}`, row.help.replaceAll('<', '\\<'), ...note];
}

export function hoverIn(reading: Reading, offset: number, help: CursorHelp): Hover | undefined {
  const found = occurrenceAt(reading, offset);
  if (found) return { span: found, paragraphs: describeNamed(writtenTopology(reading), found.named) };
  const keyword = isPastLimit(reading) ? undefined : help.keywordAt(reading, offset);
  return keyword && { span: keyword.span, paragraphs: describeKeyword(keyword) };
}
