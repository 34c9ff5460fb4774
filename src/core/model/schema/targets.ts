import type { JsonSchema } from '../json';
import { nodeAt, schemaAt } from '../lookup';
import type { ElementKey, Topology } from '../model';
import { SCHEMA_SLOT_NAMES, SCHEMA_SLOTS, type SchemaSlot } from '../outputs';
import type { Place } from '../place';
import { valueAt, type JsonPath } from './json-path';

/** Where a schema is kept: in a slot of a node or, with no slot, as a named schema. */
export interface SchemaTarget {
  readonly key: ElementKey;
  readonly slot?: SchemaSlot;
}

/** A schema inside a kept one. A field's path ends in `'properties', NAME`. */
export interface SchemaAddress extends SchemaTarget {
  readonly path: JsonPath;
}

export const below = (address: SchemaAddress, ...steps: JsonPath): SchemaAddress => ({
  ...address,
  path: [...address.path, ...steps],
});

export const sameTarget = (a: SchemaTarget, b: SchemaTarget): boolean => a.key === b.key && a.slot === b.slot;

export function schemaIn(topology: Topology, { key, slot }: SchemaTarget): JsonSchema | undefined {
  return slot ? nodeAt(topology, key)?.[slot] : schemaAt(topology, key)?.schema;
}

export const partAt = (topology: Topology, address: SchemaAddress): JsonSchema | undefined =>
  valueAt(schemaIn(topology, address), address.path);

export function allTargets({ schemas, nodes }: Topology): SchemaTarget[] {
  const targets: SchemaTarget[] = schemas.map(({ key }) => ({ key }));
  for (const node of nodes)
    for (const slot of SCHEMA_SLOT_NAMES) if (node[slot] !== undefined) targets.push({ key: node.key, slot });
  return targets;
}

/** The key that holds the slot in a file of this format. */
export const slotKeyword = ({ language }: Topology, slot: SchemaSlot): string =>
  slot === 'inputSchema' ? language.labels.inputSchema : SCHEMA_SLOTS[slot];

export function describeTarget(topology: Topology, { key, slot }: SchemaTarget): string {
  if (!slot) return `schema ${schemaAt(topology, key)?.name}`;
  return `${slotKeyword(topology, slot)} of ${nodeAt(topology, key)?.name}`;
}

/** The place of the field that a part of a schema is, or is in. */
export function placeOf({ key, slot }: SchemaTarget, path: JsonPath = []): Place {
  const fields: string[] = [];
  for (let index = 0; index < path.length; index++)
    if (path[index] === 'properties') fields.push(String(path[++index]));
  return { key, path: slot ? [SCHEMA_SLOTS[slot], ...fields] : fields };
}
