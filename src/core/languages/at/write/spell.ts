import { fieldsOf } from '../../../model/fields';
import type { JsonSchema } from '../../../model/json';
import type { Entry, NamedSchema, TopologyNode } from '../../../model/model';
import { SCHEMA_SLOT_NAMES, SCHEMA_SLOTS } from '../../../model/outputs';
import { spellType, type TypeContext } from '../binding/schema-types';
import type { Style } from './style';

/** An element or a part of one as entries, which is all that the printer and the patcher know. */
export interface Spelled extends Entry {
  readonly entries?: readonly Spelled[];
  /** Set on the fields of a schema: `value` is a type, written as it is, and their order counts. */
  readonly schemaField?: { readonly optional: boolean };
}

function spellFields(schema: JsonSchema, context: TypeContext): Spelled[] {
  return fieldsOf(schema).map(({ name, schema: type, required }) => ({
    key: name,
    schemaField: { optional: !required },
    ...(fieldsOf(type).length > 0 ? { entries: spellFields(type, context) } : { value: spellType(type, context) }),
  }));
}

export function spellSchema({ name, schema }: NamedSchema, { schemaKeyword }: Pick<Style, 'schemaKeyword'>): Spelled {
  return { ...(schemaKeyword ? { key: 'schema', name } : { key: name }), entries: spellFields(schema, 'schema') };
}

/** Lists come before the prompt and other blocks after it: the compiler takes the first of each that it meets. */
export function spellNode(node: TopologyNode): Spelled {
  const slots = SCHEMA_SLOT_NAMES.flatMap((slot): Spelled[] => {
    const schema = node[slot];
    if (schema === undefined) return [];
    return [{ key: SCHEMA_SLOTS[slot], entries: spellFields(schema, slot === 'outputs' ? 'outputs' : 'schema') }];
  });
  // Repeats of a key stay together and in order, since their order decides which one counts.
  const blockKeys = new Set(node.entries.filter(({ entries }) => entries).map(({ key }) => key));
  return {
    key: node.kind,
    ...(node.kind !== 'orchestrator' && { name: node.name }),
    entries: [
      ...node.entries.filter(({ key }) => !blockKeys.has(key) && key !== 'prompt'),
      ...(node.outputRef === undefined ? [] : [{ key: 'outputs', value: node.outputRef }]),
      ...slots,
      ...node.entries.filter(({ key }) => key === 'prompt'),
      ...node.entries.filter(({ key }) => blockKeys.has(key) && key !== 'prompt'),
    ],
  };
}
