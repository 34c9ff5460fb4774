// Several schemas may describe one value: the branches of a `oneOf`, what a `$ref` leads to, the ways in which an agent
// declares its output. A field that two of them name is one field.
import { asArray, asObject, isJsonArray, isJsonObject, member, type Json, type JsonObject } from '../../model/json';
import { nodeAt, schemaNamed } from '../../model/lookup';
import type { Topology, TopologyNode } from '../../model/model';
import { linkPath } from '../../model/reading';
import type { JsonPath } from '../../model/schema/json-path';
import { pathAlong, pointerSteps } from '../../model/schema/pointer';
import { below, partAt, schemaIn, type SchemaAddress, type SchemaTarget } from '../../model/schema/targets';
import { outputTargets } from '../../model/schema/usage';

export interface ShapePart {
  readonly address: SchemaAddress;
  readonly schema: JsonObject;
  /** See `partId`. */
  readonly id: string;
}

/** All the schemas that describe one value. */
export type Shape = readonly ShapePart[];

/** Equal for one place in one text. Steps that link the same file each have an address for it. */
export function partId(topology: Topology, { key, slot, path }: SchemaAddress): string {
  const link =
    slot === 'inputSchema' && topology.language.can.linkFields ? nodeAt(topology, key)?.inputLink : undefined;
  return JSON.stringify([link === undefined ? [key, slot] : linkPath(link), path]);
}

/** Where a `$ref` inside `holder` leads: to a part of the same schema or, failing that, into a named one. */
export function referredAddress(
  topology: Topology,
  holder: SchemaTarget,
  reference: string,
): SchemaAddress | undefined {
  const steps = pointerSteps(reference);
  if (!steps) return undefined;
  const local = pathAlong(schemaIn(topology, holder), steps);
  if (local) return { key: holder.key, slot: holder.slot, path: local };
  const named = steps[0] === '$defs' ? schemaNamed(topology, steps[1] ?? '') : undefined;
  const path = named && pathAlong(named.schema, steps.slice(2));
  return named && path && { key: named.key, path };
}

function* describingTheSameValue(topology: Topology, { address, schema }: ShapePart): Iterable<SchemaAddress> {
  const referred = typeof schema.$ref === 'string' && referredAddress(topology, address, schema.$ref);
  if (referred) yield referred;
  for (const keyword of ['allOf', 'anyOf', 'oneOf'])
    for (const index of asArray(schema[keyword]).keys()) yield below(address, keyword, index);
  for (const keyword of ['not', 'if', 'then', 'else']) if (keyword in schema) yield below(address, keyword);
  for (const keyword of ['dependentSchemas', 'dependencies'])
    for (const name of Object.keys(asObject(schema[keyword]))) yield below(address, keyword, name);
}

export function shapeAt(topology: Topology, addresses: readonly SchemaAddress[]): Shape {
  const parts = new Map<string, ShapePart>();
  const pending = [...addresses];
  for (const address of pending) {
    const schema = partAt(topology, address);
    if (!isJsonObject(schema)) continue;
    const part = { address, schema, id: partId(topology, address) };
    if (parts.has(part.id)) continue;
    parts.set(part.id, part);
    for (const other of describingTheSameValue(topology, part)) pending.push(other);
  }
  return [...parts.values()];
}

export const shapeTakenBy = (topology: Topology, node: TopologyNode | undefined): Shape =>
  node ? shapeAt(topology, [{ key: node.key, slot: 'inputSchema', path: [] }]) : [];

export const shapeGivenBy = (topology: Topology, node: TopologyNode | undefined): Shape =>
  shapeAt(topology, node ? outputTargets(topology, node).map((target) => ({ ...target, path: [] })) : []);

function stepsTo(schema: JsonObject, step: string | number): JsonPath {
  if (typeof step === 'string')
    return member(schema.properties, step) === undefined ? ['additionalProperties'] : ['properties', step];
  if (isJsonArray(schema.items)) return step < schema.items.length ? ['items', step] : ['additionalItems'];
  return step < asArray(schema.prefixItems).length ? ['prefixItems', step] : ['items'];
}

/** The shape of a field of the value, or of one of its items. */
export const shapeInside = (topology: Topology, shape: Shape, step: string | number): Shape =>
  shapeAt(
    topology,
    shape.map(({ address, schema }) => below(address, ...stepsTo(schema, step))),
  );

/** The values that a schema lists. */
export const listedValues = (schema: JsonObject): readonly Json[] =>
  schema.const === undefined ? asArray(schema.enum) : [...asArray(schema.enum), schema.const];
