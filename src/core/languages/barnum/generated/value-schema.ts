import { parseCondition, type Condition } from '../../../model/condition';
import { referredName } from '../../../model/fields';
import {
  isJsonArray,
  isJsonObject,
  member,
  merged,
  objectFrom,
  without,
  type Json,
  type JsonObject,
  type JsonSchema,
} from '../../../model/json';
import { edgesInto, nodeNamed, schemaNamed } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';
import { outputOf } from '../../../model/outputs';
import { enumIndex } from '../../../model/schema/enums';
import { defined, itemsIn, objectIn, unlessEmpty } from '../../../carried/json';
import { isHandOff } from '../../../meaning/anchors';
import { handsOverNothing, type Plan } from './plan';
import { stringifyJson } from '../../../model/json-numbers';
import { embedded, pointingInto } from '../../../model/schema/references';

const EMPTY_OBJECT = { type: 'object', maxProperties: 0 };
const BOUNDS = { '>': 'exclusiveMinimum', '>=': 'minimum', '<': 'exclusiveMaximum', '<=': 'maximum' } as const;

function fieldTest({ operator, value, digits }: Condition): JsonSchema {
  if (operator === '==') return objectFrom([['const', value, digits]]);
  if (operator === '!=') return { not: objectFrom([['const', value, digits]]) };
  return typeof value === 'number' && merged({ type: 'number' }, objectFrom([[BOUNDS[operator], value, digits]]));
}

/** What both accept, as one schema where their keywords do not clash. */
function intersection(schema: JsonSchema, test: JsonSchema): JsonSchema {
  if (schema === true || test === false) return test;
  if (!isJsonObject(schema) || !isJsonObject(test)) return { allOf: [schema, test] };
  const added = schema.type === 'integer' && test.type === 'number' ? without(test, 'type') : test;
  const clashes = Object.entries(added).some(([key, value]) => Object.hasOwn(schema, key) && schema[key] !== value);
  if (clashes) return { allOf: [schema, test] };
  const settlesEnum = added.const !== undefined && enumIndex(itemsIn(schema, 'enum')).values.has(added.const);
  return merged(settlesEnum ? without(schema, 'enum') : schema, added);
}

function narrowed(schema: JsonSchema, [name, ...rest]: readonly string[], test: JsonSchema): JsonSchema {
  if (name === undefined) return intersection(schema, test);
  const properties = objectIn(schema, 'properties');
  const field = member(properties, name);
  if (field === undefined || !isJsonObject(schema) || schema.type !== 'object') {
    const demand = { type: 'object', required: [name], properties: { [name]: narrowed(true, rest, test) } };
    // Beside `additionalProperties`, a new field would let more in.
    return member(schema, 'additionalProperties') === undefined
      ? intersection(schema, demand)
      : { allOf: [schema, demand] };
  }
  const required = [...new Set([...itemsIn(schema, 'required'), name])];
  return { ...schema, required, properties: { ...properties, [name]: narrowed(field, rest, test) } };
}

/** The condition of an edge, if it tests what the edge's own source gives. */
export function ownCondition(edge: Edge): Condition | undefined {
  const condition = edge.when === undefined || edge.chosen ? undefined : parseCondition(edge.when);
  return condition?.node === edge.from ? condition : undefined;
}

/** What may be handed over along an edge. `true` is anything. */
function branchOf(topology: Topology, edge: Edge): JsonSchema {
  const source = edge.chosen ? undefined : nodeNamed(topology, edge.from);
  const output = (source && outputOf(topology, source)) ?? true;
  // A branch is moved and narrowed, so references to its own parts are given an unchanged copy to point at.
  const copy = `${edge.from}-output`;
  const moved = pointingInto(copy, output);
  const given = moved === output ? output : withDefinitions(moved, { [copy]: embedded(moved) });
  const condition = ownCondition(edge);
  return condition ? narrowed(given, condition.path, fieldTest(condition)) : given;
}

function* referencesIn(schema: Json): Generator<string> {
  const name = referredName(schema)?.split('/')[0];
  if (name !== undefined) yield name;
  if (!isJsonArray(schema) && !isJsonObject(schema)) return;
  for (const inner of Object.values(schema)) yield* referencesIn(inner);
}

/** The named schemas that `schema` needs and does not define itself. Each Barnum schema is a document of its own. */
export function namedDefinitions(topology: Topology, schema: JsonSchema, ifUnknown?: JsonSchema): JsonObject {
  const found = new Map<string, JsonSchema>();
  const pending = new Set(referencesIn(schema));
  for (const name of pending) {
    if (member(member(schema, '$defs'), name) !== undefined) continue;
    const named = schemaNamed(topology, name);
    const definition = found.get(name) ?? (named ? pointingInto(name, named.schema) : ifUnknown);
    if (definition === undefined) continue;
    found.set(name, embedded(definition));
    for (const [local, inner] of Object.entries(objectIn(definition, '$defs') ?? {})) {
      if (!found.has(local)) found.set(local, inner);
    }
    for (const reference of referencesIn(definition)) pending.add(reference);
  }
  return Object.fromEntries(found);
}

export function withDefinitions(schema: JsonSchema, definitions: JsonObject): JsonSchema {
  if (!isJsonObject(schema) || !unlessEmpty(definitions)) return schema;
  return defined({ ...schema, $defs: { ...objectIn(schema, '$defs'), ...definitions } });
}

/** The edges whose values arrive at a step. */
export function arrivalsAt(plan: Plan, node: TopologyNode): readonly Edge[] {
  return plan.gatePlacement(node)?.edges ?? edgesInto(plan.topology, node.name).filter(isHandOff);
}

/** The `value_schema` of a step that has none of its own. Undefined when it would accept anything. */
export function generatedValueSchema(plan: Plan, node: TopologyNode, isRoot: boolean): JsonSchema | undefined {
  // In the order of their sources: that of the edges is not kept by a conversion.
  const arrivals = arrivalsAt(plan, node).toSorted((a, b) => plan.rankOf(a.from) - plan.rankOf(b.from));
  const branches = arrivals
    .filter((edge) => !handsOverNothing(plan, edge))
    .map((edge) => branchOf(plan.topology, edge));
  if (branches.length === 0 || branches.includes(true)) return undefined;
  const all = [...branches.map(embedded), ...(isRoot || branches.length < arrivals.length ? [EMPTY_OBJECT] : [])];
  const distinct = [...new Map(all.map((branch) => [stringifyJson(branch), branch])).values()];
  const local = Object.fromEntries(branches.flatMap((branch) => Object.entries(objectIn(branch, '$defs') ?? {})));
  const schema = withDefinitions(distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? true), local);
  return withDefinitions(schema, namedDefinitions(plan.topology, schema, true));
}
