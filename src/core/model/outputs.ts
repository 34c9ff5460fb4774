import { HANDED_VALUE } from './condition';
import { fieldsOf, objectSchema, referredName, type SchemaField } from './fields';
import { member, type JsonSchema } from './json';
import { nodeNamed, schemaNamed } from './lookup';
import type { Edge, Topology, TopologyNode } from './model';

/** The node properties that hold a schema, and the key that each has in the DSL and in a `Place`. */
export const SCHEMA_SLOTS = { outputs: 'outputs', outputSchema: 'output-schema', inputSchema: 'input-schema' } as const;
export type SchemaSlot = keyof typeof SCHEMA_SLOTS;
export const SLOT_KEYS: ReadonlySet<string> = new Set(Object.values(SCHEMA_SLOTS));
export const SCHEMA_SLOT_NAMES: readonly SchemaSlot[] = ['outputs', 'outputSchema', 'inputSchema'];

/** Follows references: first to the `$defs` of `root`, then to the named schemas. Undefined if one leads nowhere. */
export function resolveSchema(
  topology: Topology,
  schema: JsonSchema | undefined,
  root: JsonSchema | undefined = schema,
): JsonSchema | undefined {
  const seen = new Set<string>();
  let current = schema;
  for (let name = referredName(current); name !== undefined; name = referredName(current)) {
    if (seen.has(name)) return undefined;
    seen.add(name);
    current = member(member(root, '$defs'), name) ?? schemaNamed(topology, name)?.schema;
  }
  return current;
}

/** The three ways to declare output, as one schema. Where they share a field, `outputs { }` has the last word. */
export function outputOf(topology: Topology, node: TopologyNode): JsonSchema | undefined {
  const named = node.outputRef === undefined ? undefined : schemaNamed(topology, node.outputRef)?.schema;
  const parts = [named, node.outputSchema, node.outputs].filter((part) => part !== undefined);
  return parts.length > 1 ? objectSchema(parts.flatMap(fieldsOf)) : parts[0];
}

/** The schema of what `subject` stands for in a condition on `edge`. */
export function testedSchema(topology: Topology, edge: Edge, subject: string): JsonSchema | undefined {
  if (edge.chosen && subject === HANDED_VALUE) return nodeNamed(topology, edge.to)?.inputSchema;
  const node = nodeNamed(topology, subject);
  return node && outputOf(topology, node);
}

/** The field at a dotted path, with references followed. It is required only if each step to it is. */
export function fieldAt(
  topology: Topology,
  root: JsonSchema | undefined,
  path: readonly string[],
): SchemaField | undefined {
  let found: SchemaField = { name: '', schema: resolveSchema(topology, root) ?? true, required: true };
  for (const name of path) {
    const field = fieldsOf(found.schema).find((candidate) => candidate.name === name);
    if (!field) return undefined;
    const schema = resolveSchema(topology, field.schema, root) ?? true;
    found = { name, schema, required: found.required && field.required };
  }
  return found;
}
