import { withField } from '../model/schema/edit';
import { kindOf, type Kind } from '../model/schema/kinds';
import type { SchemaTarget } from '../model/schema/targets';
import {
  HANDED_VALUE,
  OPERATORS,
  parseCondition,
  printCondition,
  type Condition,
  type Literal,
  type Operator,
} from '../model/condition';
import { fieldsOf } from '../model/fields';
import { isJsonArray, member, type JsonSchema } from '../model/json';
import { edgeAt, edgesFrom, edgesInto, nodeNamed, schemaNamed } from '../model/lookup';
import type { Edge, ElementKey, Topology } from '../model/model';
import { resolveSchema, testedSchema } from '../model/outputs';
import { refuse, sequence, type Command } from '../model/command';
import { updateEdge } from './edges';
import { updateSchema } from './schemas';

/** A field that a condition can test. */
export interface TestableField extends Pick<Condition, 'node' | 'path'> {
  readonly kind: Kind;
  /** All the values that it can have, where they can be listed. */
  readonly values?: readonly Literal[];
}

const NESTING_OFFERED = 3;
const NODES_OFFERED = 50;
/** For each node. A schema with many fields of its own type has their number cubed. */
const NESTED_FIELDS_OFFERED = 2000;

/** Whether a condition can spell the name of this field. */
export const isTestableName = (name: string): boolean => /^[^\s.=!<>"]+$/.test(name);

function testableField(node: string, path: readonly string[], schema: JsonSchema | undefined): TestableField {
  const kind = kindOf(schema);
  const listed = member(schema, 'enum');
  const values =
    kind === 'boolean'
      ? [true, false]
      : isJsonArray(listed)
        ? listed.filter((value) => typeof value !== 'object')
        : undefined;
  return { node, path, kind, values };
}

/** The names that may have run before the edge is taken, nearest first. */
function upstreamOf(topology: Topology, edge: Edge): string[] {
  const names = new Set([edge.from]);
  for (const name of names) {
    if (names.size >= NODES_OFFERED) break;
    for (const { from } of edgesInto(topology, name)) names.add(from);
  }
  return [...names.add('orchestrator')];
}

/** What a condition on this edge can test, those of its source first. Lists and objects cannot be compared. */
export function testableFields(topology: Topology, edge: Edge): TestableField[] {
  return (edge.chosen ? [HANDED_VALUE] : upstreamOf(topology, edge)).flatMap((node) => {
    const root = testedSchema(topology, edge, node);
    let room = NESTED_FIELDS_OFFERED;
    const within = (schema: JsonSchema | undefined, path: readonly string[]): TestableField[] =>
      fieldsOf(schema).flatMap(({ name, schema: declared }) => {
        if (path.length > 0 && room-- <= 0) return [];
        const resolved = resolveSchema(topology, declared, root);
        const field = testableField(node, [...path, name], resolved);
        if (field.kind === 'object')
          return field.path.length < NESTING_OFFERED && room > 0 ? within(resolved, field.path) : [];
        return field.kind === 'list' || !isTestableName(name) ? [] : [field];
      });
    return within(resolveSchema(topology, root), []);
  });
}

export const isNumeric = ({ kind, values }: TestableField): boolean =>
  kind === 'number' || kind === 'integer' || (kind === 'enum' && !!values?.every((value) => typeof value === 'number'));

export function operatorsFor(field: TestableField): readonly Operator[] {
  return isNumeric(field) || field.kind === 'any' ? OPERATORS : ['==', '!='];
}

/** Strings are quoted as the file's other conditions have it. Failing that, as on the website, unless they are enum words. */
export function quotesValues(topology: Topology, field: TestableField): boolean {
  for (const { when } of topology.edges) {
    const condition = when === undefined ? undefined : parseCondition(when);
    if (typeof condition?.value === 'string') return condition.quoted;
  }
  return field.kind !== 'enum';
}

/** A first condition on `field`, with a value that no sibling edge takes yet. Undefined where the value is free text. */
export function startingCondition(topology: Topology, edge: Edge, field: TestableField): Condition | undefined {
  const { node, path } = field;
  const siblings = edgesFrom(topology, edge.from).flatMap(
    (other) => (other.key !== edge.key && parseCondition(other.when ?? '')) || [],
  );
  const taken = new Set(
    siblings.filter((other) => other.node === node && other.path.join() === path.join()).map(({ value }) => value),
  );
  const value =
    field.values?.find((candidate) => !taken.has(candidate)) ?? field.values?.[0] ?? (isNumeric(field) ? 0 : undefined);
  return value === undefined
    ? undefined
    : { node, path, operator: field.values ? '==' : '>', value, quoted: quotesValues(topology, field) };
}

/** Where a new field for a condition on this edge goes: with the fields that its subject already has. */
export function outputTarget(topology: Topology, edge: Edge): SchemaTarget | undefined {
  const node = nodeNamed(topology, edge.chosen ? edge.to : edge.from);
  if (node && edge.chosen) return { key: node.key, slot: 'inputSchema' };
  if (node?.kind !== 'agent' && node?.kind !== 'orchestrator') return undefined;
  const named = node.outputRef === undefined ? undefined : schemaNamed(topology, node.outputRef);
  return named
    ? { key: named.key }
    : { key: node.key, slot: node.outputSchema && !node.outputs ? 'outputSchema' : 'outputs' };
}

/** Declares a field for the edge to test and, if a value suggests itself, tests it. */
export function addTestedField(key: ElementKey, name: string, schema: JsonSchema): Command {
  return (topology) => {
    const edge = edgeAt(topology, key);
    const target = edge && outputTarget(topology, edge);
    if (!edge || !target) return refuse('Only an agent or the orchestrator has outputs.');
    if (!/^[A-Za-z_][\w-]*$/.test(name))
      return refuse('A field’s name starts with a letter and goes on with letters, digits, - and _.');
    const subject = edge.chosen ? HANDED_VALUE : edge.from;
    if (fieldsOf(testedSchema(topology, edge, subject)).some((field) => field.name === name))
      return refuse(`There is already a field "${name}".`);
    const condition = startingCondition(topology, edge, testableField(subject, [name], schema));
    return sequence(
      updateSchema(target, (object) => withField(object, name, schema, true)),
      updateEdge(key, condition ? { when: printCondition(condition) } : {}),
    )(topology);
  };
}
