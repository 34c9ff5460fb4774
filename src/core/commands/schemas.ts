import { mapSchemaUses } from '../model/schema/references';
import { schemaIn, type SchemaTarget } from '../model/schema/targets';
import { objectSchema } from '../model/fields';
import type { JsonSchema } from '../model/json';
import { freshKey } from '../model/keys';
import { nodeAt, schemaAt, schemaNamed } from '../model/lookup';
import type { ElementKey, Topology } from '../model/model';
import { NAME } from '../model/vocabulary/names';
import { refuse, sequence, type Command, type Refusal } from '../model/command';
import { NODE_IS_GONE, replaceNode } from './nodes';

const TYPE_WORDS = new Set(['string', 'number', 'integer', 'boolean', 'object', 'list', 'array']);
const GONE = refuse('That schema is no longer in the file.');

function nameRefusal(topology: Topology, name: string): Refusal | undefined {
  if (!NAME.test(name)) return refuse('A schema name starts with a letter, and holds letters, digits, - and _.');
  if (TYPE_WORDS.has(name)) return refuse(`"${name}" is the name of a built-in type.`);
  return schemaNamed(topology, name) && refuse(`There is already a schema called "${name}".`);
}

/** `base`, made a legal name, with a number after it if that is taken. */
export function freeSchemaName(topology: Topology, base: string): string {
  const stem = base.replace(/[^A-Za-z0-9_-]+/g, '-').replace(/^[^A-Za-z]+/, '') || 'result';
  let name = stem;
  for (let count = 2; nameRefusal(topology, name); count++) name = `${stem}-${count}`;
  return name;
}

export function addSchema(name: string, schema: JsonSchema = objectSchema([])): Command {
  return (topology) =>
    nameRefusal(topology, name) ?? {
      topology: { ...topology, schemas: [...topology.schemas, { key: freshKey(), name, schema }] },
    };
}

/** Replaces a schema as a whole. Undefined empties a node's slot, and takes its link with it. */
export function setSchema({ key, slot }: SchemaTarget, schema: JsonSchema | undefined): Command {
  return (topology) => {
    if (slot) {
      const node = nodeAt(topology, key);
      if (!node) return refuse(NODE_IS_GONE);
      const unlinked = slot === 'inputSchema' && schema === undefined && { inputLink: undefined };
      return { topology: replaceNode(topology, { ...node, [slot]: schema, ...unlinked }) };
    }
    if (!schemaAt(topology, key) || schema === undefined) return GONE;
    const schemas = topology.schemas.map((named) => (named.key === key ? { ...named, schema } : named));
    return { topology: { ...topology, schemas } };
  };
}

/** Edits the schema as it is when the command runs, so that a change made elsewhere since is kept. */
export function updateSchema(target: SchemaTarget, update: (schema: JsonSchema) => JsonSchema): Command {
  return (topology) => setSchema(target, update(schemaIn(topology, target) ?? objectSchema([])))(topology);
}

/** Sets `outputs: NAME`, or with undefined removes it. */
export function attachSchema(nodeKey: ElementKey, name: string | undefined): Command {
  return (topology) => {
    const node = nodeAt(topology, nodeKey);
    if (!node) return refuse(NODE_IS_GONE);
    if (name !== undefined && !schemaNamed(topology, name)) return refuse(`There is no schema called "${name}".`);
    return { topology: replaceNode(topology, { ...node, outputRef: name }) };
  };
}

/** Turns a node's own output fields into a named schema that it gives. */
export function extractSchema(target: SchemaTarget, name: string): Command {
  return (topology) =>
    sequence(
      addSchema(name, schemaIn(topology, target)),
      setSchema(target, undefined),
      attachSchema(target.key, name),
    )(topology);
}

export function renameSchema(key: ElementKey, name: string): Command {
  return (topology) => {
    const old = schemaAt(topology, key);
    if (!old) return GONE;
    if (old.name === name) return { topology };
    const refusal = nameRefusal(topology, name);
    if (refusal) return refusal;
    // Of two with one name, the uses belong to the first.
    const owns = schemaNamed(topology, old.name) === old;
    const next = owns ? mapSchemaUses(topology, (used) => (used === old.name ? name : used)) : topology;
    const schemas = next.schemas.map((named) => (named.key === key ? { ...named, name } : named));
    return { topology: { ...next, schemas }, needsSoundText: true };
  };
}

/** Nodes that gave it give nothing, and a field of its type becomes an object of no fixed shape. */
export function removeSchema(key: ElementKey): Command {
  return (topology) => {
    const old = schemaAt(topology, key);
    if (!old) return GONE;
    const rest = { ...topology, schemas: topology.schemas.filter((named) => named !== old) };
    if (schemaNamed(rest, old.name)) return { topology: rest };
    return { topology: mapSchemaUses(rest, (used) => (used === old.name ? undefined : used)), needsSoundText: true };
  };
}
