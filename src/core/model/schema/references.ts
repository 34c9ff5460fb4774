import { memoizeWeak } from '../../base/memoize';
import { REFERENCE_PREFIX, referenceTo, referredName } from '../fields';
import { isJsonObject, member, without, type Json, type JsonObject, type JsonSchema } from '../json';
import { schemaNamed } from '../lookup';
import type { Topology } from '../model';
import { SCHEMA_SLOT_NAMES } from '../outputs';
import { eachSchema, mapSchemas } from './walk';
import { encodeStep, pointerSteps } from './pointer';

/** The named schema that a part of `root` refers to. A name under the `$defs` of `root` is not one. */
export function namedSchemaIn(root: JsonSchema | undefined, part: JsonSchema): string | undefined {
  const name = referredName(part);
  return name !== undefined && member(member(root, '$defs'), name) === undefined ? name : undefined;
}

const NO_NAMES: ReadonlySet<string> = new Set();

const namesIn = memoizeWeak((schema: JsonObject): ReadonlySet<string> => {
  const names = new Set<string>();
  eachSchema(schema, (inner) => {
    const name = namedSchemaIn(schema, inner);
    if (name !== undefined) names.add(name);
  });
  return names.size > 0 ? names : NO_NAMES;
});

/** The named schemas that `schema` itself refers to. */
export const namesUsedBy = (schema: JsonSchema | undefined): ReadonlySet<string> =>
  isJsonObject(schema) ? namesIn(schema) : NO_NAMES;

/** Whether the reference points into the schema that holds it, other than at one of its `$defs`. */
const pointsAtOwnPart = (reference: Json | undefined): reference is string =>
  typeof reference === 'string' && pointerSteps(reference) !== undefined && !reference.startsWith(REFERENCE_PREFIX);

/** `schema` with its references to its own parts pointing below the definition `name`, where a copy of it is to stand. */
export const pointingInto = (name: string, schema: JsonSchema): JsonSchema =>
  mapSchemas(schema, (inner) =>
    pointsAtOwnPart(inner.$ref) ? { ...inner, $ref: REFERENCE_PREFIX + encodeStep(name) + inner.$ref.slice(1) } : inner,
  );

/** A schema as a part of another, whose root takes over its definitions. */
export const embedded = (schema: JsonSchema): JsonSchema =>
  isJsonObject(schema) ? without(schema, '$schema', '$id', '$defs') : schema;

/** `schema` with every named schema that it needs under `$defs`, so that it can be compiled alone. */
export function selfContained(topology: Topology, schema: JsonSchema): JsonSchema {
  if (namesUsedBy(schema).size === 0) return schema;
  const names = new Set(namesUsedBy(schema));
  const definitions: [string, JsonSchema][] = [];
  for (const name of names) {
    const named = schemaNamed(topology, name)?.schema;
    if (named === undefined) continue;
    const moved = pointingInto(name, named);
    const own = member(moved, '$defs');
    definitions.push([name, embedded(moved)], ...(isJsonObject(own) ? Object.entries(own) : []));
    for (const inner of namesUsedBy(named)) names.add(inner);
  }
  if (definitions.length === 0 || !isJsonObject(schema)) return schema;
  const own = member(schema, '$defs');
  return { ...schema, $defs: { ...Object.fromEntries(definitions), ...(isJsonObject(own) && own) } };
}

/**
 * Rewrites every use of a schema's name. Where `mapping` gives undefined, a node that gave the schema gives nothing, and
 * a field of its type becomes an object of no fixed shape. What uses no changed name keeps its identity.
 */
export function mapSchemaUses(topology: Topology, mapping: (name: string) => string | undefined): Topology {
  const rewrite = (schema: JsonSchema): JsonSchema =>
    mapSchemas(schema, (inner) => {
      const used = namedSchemaIn(schema, inner);
      const name = used === undefined ? undefined : mapping(used);
      if (name === used) return inner;
      return name === undefined ? { type: 'object', ...without(inner, '$ref') } : { ...inner, ...referenceTo(name) };
    });
  const nodes = topology.nodes.map((old) => {
    const outputRef = old.outputRef && mapping(old.outputRef);
    let node = outputRef === old.outputRef ? old : { ...old, outputRef };
    for (const slot of SCHEMA_SLOT_NAMES) {
      const schema = old[slot] && rewrite(old[slot]);
      if (schema !== old[slot]) node = { ...node, [slot]: schema };
    }
    return node;
  });
  const schemas = topology.schemas.map((named) => {
    const schema = rewrite(named.schema);
    return schema === named.schema ? named : { ...named, schema };
  });
  return { ...topology, nodes, schemas };
}
