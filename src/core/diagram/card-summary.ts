import { roleOf } from '../meaning/references/roles';
import { listAt, textAt } from '../model/entries';
import { fieldsOf, referredName } from '../model/fields';
import { isJsonArray, member, type JsonSchema } from '../model/json';
import type { Topology, TopologyNode } from '../model/model';
import { outputOf, resolveSchema } from '../model/outputs';
import { kindOf } from '../model/schema/kinds';
import { isNullable, withoutNull } from '../model/schema/nullable';
import { oneLine } from './text';

/** What a card tells close up and on hover. */
export interface CardSummary {
  /** What it does, in the author's words. */
  readonly purpose?: string;
  /** Its outputs; for a node that declares none, such as a Barnum step, what it takes. */
  readonly fields: readonly { readonly name: string; readonly type: string }[];
  readonly fieldsRole: 'Gives' | 'Takes';
}

const LONGEST_PURPOSE = 220;
const VALUES_SHOWN = 6;

/** The first paragraph that is no heading. */
function openingOf(text: string): string | undefined {
  const paragraphs = text
    .slice(0, 10 * LONGEST_PURPOSE)
    .replace(/^\s*#+ .*$/gm, '')
    .split(/\n\s*\n/);
  const first = Array.from(paragraphs.map((paragraph) => oneLine(paragraph).trim()).find(Boolean) ?? '');
  return first.length > LONGEST_PURPOSE ? `${first.slice(0, LONGEST_PURPOSE).join('')}…` : first.join('') || undefined;
}

function purposeOf(topology: Topology, { kind, name, entries }: TopologyNode): string | undefined {
  const texts = [
    textAt(entries, 'description'),
    kind === 'agent' ? roleOf(topology, name)?.value : undefined,
    ...['prompt', 'script', 'run'].map((key) => textAt(entries, key)),
    listAt(entries, 'commands').join('; '),
  ];
  return texts.map((text) => text && openingOf(text)).find(Boolean);
}

function typeInWords(schema: JsonSchema | undefined): string {
  if (schema !== undefined && isNullable(schema)) return `${typeInWords(withoutNull(schema))} or null`;
  const [kind, values] = [kindOf(schema), member(schema, 'enum')];
  if (kind === 'reference') return referredName(schema) ?? 'object';
  if (kind === 'list') return `list of ${typeInWords(member(schema, 'items') as JsonSchema | undefined)}`;
  if (kind !== 'enum' || !isJsonArray(values)) return kind === 'custom' ? 'other' : kind;
  const words = values
    .slice(0, VALUES_SHOWN)
    .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
  return [...words, ...(values.length > VALUES_SHOWN ? [`${values.length - VALUES_SHOWN} more`] : [])].join(' | ');
}

export function cardSummary(topology: Topology, node: TopologyNode): CardSummary {
  const fieldsIn = (schema: JsonSchema | undefined): CardSummary['fields'] =>
    fieldsOf(resolveSchema(topology, schema)).map((field) => ({
      name: field.required ? field.name : `${field.name}?`,
      type: typeInWords(field.schema),
    }));
  const gives = fieldsIn(outputOf(topology, node));
  return {
    purpose: purposeOf(topology, node),
    fields: gives.length > 0 ? gives : fieldsIn(node.inputSchema),
    fieldsRole: gives.length > 0 ? 'Gives' : 'Takes',
  };
}
