import { LINK_SLOTS, type LinkSlot } from '../../../commands/links';
import { textAt } from '../../../model/entries';
import { jsonSchemaFingerprint } from '../../../model/equal';
import type { JsonObject } from '../../../model/json';
import type { NamedSchema, TopologyNode } from '../../../model/model';
import { objectSchema } from '../../../model/fields';
import { SCHEMA_SLOT_NAMES, type SchemaSlot } from '../../../model/outputs';
import { NAME } from '../../../model/vocabulary/names';
import { hashOf } from '../../../carried/hash';
import { defined, objectIn, stringIn } from '../../../carried/json';
import type { TypeContext } from '../binding/schema-types';
import { liftEntries, lowerEntries } from './entries';
import { liftSchema, lowerSchema, type Dialect } from './schemas';
import { liftScript, lowerScript } from './script';

const RECORD_KEYS = { outputs: 'outputs', outputSchema: 'outputSchema', inputSchema: 'value_schema' } as const;
const contextOf = (slot: SchemaSlot): TypeContext => (slot === 'outputs' ? 'outputs' : 'schema');

function linkedHash({ inputSchema, entries }: TopologyNode, slot: LinkSlot): string {
  return hashOf(slot === 'inputLink' ? jsonSchemaFingerprint(inputSchema) : (textAt(entries, 'prompt') ?? ''));
}

/** `written` is the node as the text has it now. */
export function lowerNode(
  node: TopologyNode,
  written: TopologyNode | undefined,
  dialect: Dialect,
): { visible: TopologyNode; record: JsonObject } {
  const { key, kind, name, file, outputRef, inputLink, promptLink, residue } = node;
  const { entries: spoken, scriptAs } = lowerScript(node);
  const { visible: entries, record } = lowerEntries(spoken, written?.entries ?? [], kind);
  const slots = SCHEMA_SLOT_NAMES.map((slot) => {
    const schema = node[slot];
    // The language gives only an agent an input schema.
    const hasNoPlace = slot === 'inputSchema' && kind !== 'agent' && dialect !== 'edit' && schema !== undefined;
    return {
      slot,
      ...(hasNoPlace ? { record: { whole: schema } } : lowerSchema(schema, written?.[slot], contextOf(slot), dialect)),
    };
  });
  const showsRef = outputRef !== undefined && (outputRef === written?.outputRef || NAME.test(outputRef));
  return {
    visible: {
      key,
      kind,
      name,
      entries,
      ...(showsRef && { outputRef }),
      ...defined(
        Object.fromEntries(slots.map((lowered) => [lowered.slot, 'visible' in lowered ? lowered.visible : undefined])),
      ),
      ...(file !== undefined && { file }),
    },
    record: defined({
      ...record,
      scriptAs,
      outputRef: showsRef ? undefined : outputRef,
      ...Object.fromEntries(slots.map((lowered) => [RECORD_KEYS[lowered.slot], lowered.record])),
      inputLink: inputLink === undefined ? undefined : { path: inputLink, hash: linkedHash(node, 'inputLink') },
      promptLink: promptLink === undefined ? undefined : { path: promptLink, hash: linkedHash(node, 'promptLink') },
      residue,
    }),
  };
}

export function liftNode(visible: TopologyNode, record: JsonObject): TopologyNode {
  const [outputRef, residue] = [stringIn(record, 'outputRef'), objectIn(record, 'residue')];
  const slots = SCHEMA_SLOT_NAMES.map(
    (slot) => [slot, liftSchema(visible[slot], record[RECORD_KEYS[slot]], contextOf(slot))] as const,
  );
  const node = {
    ...(outputRef !== undefined && { outputRef }),
    ...visible,
    entries: liftScript(liftEntries(visible.entries, record), record.scriptAs),
    ...defined(Object.fromEntries(slots)),
    ...(residue && { residue }),
  };
  // Once the content has been edited here, the file that it came from no longer stands for it.
  const links = LINK_SLOTS.filter((slot) => record[slot] && stringIn(record[slot], 'hash') === linkedHash(node, slot));
  return { ...node, ...Object.fromEntries(links.map((slot) => [slot, stringIn(record[slot], 'path')])) };
}

export function lowerNamedSchema(
  named: NamedSchema,
  written: NamedSchema | undefined,
  dialect: Dialect,
): { visible: NamedSchema; record?: JsonObject } {
  const { visible = objectSchema([]), record } = lowerSchema(named.schema, written?.schema, 'schema', dialect);
  return { visible: { ...named, schema: visible }, record };
}

export const liftNamedSchema = (visible: NamedSchema, record: JsonObject): NamedSchema => ({
  ...visible,
  schema: liftSchema(visible.schema, record, 'schema') ?? visible.schema,
});
