import { applyEdits, replace } from '../base/text/edit';
import {
  schemaNameAt,
  type SchemaDeclaration,
  type SchemaName,
  type SchemaNameUse,
  type UseInSchema,
} from '../meaning/references';
import { listedValues } from '../meaning/references/shapes';
import { refuse, type Command, type Refusal } from '../model/command';
import { printCondition, printLiteral, type Condition, type Literal } from '../model/condition';
import { textAt, withValue } from '../model/entries';
import { asObject, member, membersOf, objectFrom, type Json, type JsonSchema, type Member } from '../model/json';
import { groupBy, schemaNamed } from '../model/lookup';
import type { Topology, TopologyNode } from '../model/model';
import { SCHEMA_SLOT_NAMES } from '../model/outputs';
import { hasField } from '../model/schema/edit';
import { valueAt, withValueAt } from '../model/schema/json-path';
import { withPointerStep } from '../model/schema/pointer';
import { namesUsedBy } from '../model/schema/references';
import { partAt, schemaIn, type SchemaAddress } from '../model/schema/targets';
import { allConditions } from '../model/schema/usage';
import { isTestableName } from './conditions';

function withUseRenamed(root: JsonSchema, { address: { path }, part, step }: UseInSchema, name: Literal): Json {
  if (part === 'key') {
    const members = membersOf(asObject(valueAt(root, path.slice(0, -1))));
    const renamed = members.map(([key, ...rest]): Member => [key === path.at(-1) ? String(name) : key, ...rest]);
    return withValueAt(root, path.slice(0, -1), objectFrom(renamed));
  }
  const old = valueAt(root, path);
  const isPointer = step !== undefined && typeof old === 'string';
  const renamed = withValueAt(root, path, isPointer ? withPointerStep(old, step, String(name)) : name);
  if (path.at(-2) !== 'enum' || typeof old === typeof name) return renamed;
  // A `type` would shut out a value of another type.
  return withValueAt(renamed, [...path.slice(0, -2), 'type'], undefined);
}

const renamedCondition = (condition: Condition, step: number | undefined, name: Literal): Condition =>
  step === undefined ? { ...condition, value: name } : { ...condition, path: condition.path.with(step, String(name)) };

function withUsesRenamed(topology: Topology, uses: readonly SchemaNameUse[], name: Literal): Topology {
  // The deepest first, since a renamed key changes the path to all that is inside it.
  const inSchemas = groupBy(
    uses.filter((use) => use.through === 'schema').toSorted((a, b) => b.address.path.length - a.address.path.length),
    ({ address }) => `${address.slot} ${address.key}`,
  );
  const inConditions = groupBy(
    uses.filter((use) => use.through === 'condition'),
    ({ key }) => key,
  );
  const inExamples = groupBy(
    uses.filter((use) => use.through === 'example'),
    ({ key }) => key,
  );
  const conditions = new Map(
    allConditions(topology).flatMap(({ key, condition }) => {
      const renamed = inConditions.get(key)?.reduce((old, { step }) => renamedCondition(old, step, name), condition);
      return renamed ? [[key, printCondition(renamed)] as const] : [];
    }),
  );
  const inSchema = (key: string, slot: string | undefined, schema: JsonSchema = true): JsonSchema | undefined =>
    inSchemas.get(`${slot} ${key}`)?.reduce((root, use) => withUseRenamed(root, use, name), schema);

  function inNode(old: TopologyNode): TopologyNode {
    let node = old;
    for (const slot of SCHEMA_SLOT_NAMES) {
      const schema = inSchema(old.key, slot, old[slot]);
      if (schema !== undefined) node = { ...node, [slot]: schema };
    }
    const skip = conditions.get(old.key);
    if (skip !== undefined) node = { ...node, entries: withValue(node.entries, ['skip'], skip) };
    const edits = inExamples.get(old.key)?.map(({ within, isQuoted }) => {
      const isWord = /^[\p{L}\p{N}_$.-]+$/u.test(String(name));
      const json = JSON.stringify(String(name));
      return replace(within, isQuoted ? json.slice(1, -1) : isWord ? String(name) : json);
    });
    if (!edits) return node;
    const prompt = applyEdits(textAt(node.entries, 'prompt') ?? '', edits);
    return { ...node, entries: withValue(node.entries, ['prompt'], prompt) };
  }

  return {
    ...topology,
    nodes: topology.nodes.map(inNode),
    edges: topology.edges.map((edge) =>
      conditions.has(edge.key) ? { ...edge, when: conditions.get(edge.key) } : edge,
    ),
    schemas: topology.schemas.map((named) => {
      const schema = inSchema(named.key, undefined, named.schema);
      return schema === undefined ? named : { ...named, schema };
    }),
  };
}

function renameDeclared(
  declaration: SchemaDeclaration,
  name: Literal,
  objection: (known: SchemaName, topology: Topology) => Refusal | false,
): Command {
  return (topology) => {
    const known = schemaNameAt(topology, declaration);
    if (!known)
      return refuse(`The ${declaration.kind} ${printLiteral(declaration.name, true)} is no longer in the schema.`);
    if (name === known.name) return { topology };
    if (name === '' && known.kind !== 'value') return refuse(`A ${known.kind} needs a name.`);
    return (
      objection(known, topology) || { topology: withUsesRenamed(topology, known.uses, name), needsSoundText: true }
    );
  };
}

const isTested = ({ uses }: SchemaName): boolean => uses.some(({ through }) => through === 'condition');

/** Renames the field at `address` in every schema, condition and example that names it. */
export function renameField(address: SchemaAddress, name: string): Command {
  return renameDeclared({ kind: 'field', name: String(address.path.at(-1)), address }, name, (field) => {
    if (field.shapes.flat().some(({ schema }) => hasField(schema, name)))
      return refuse(`There is already a field called "${name}".`);
    return (
      isTested(field) &&
      !isTestableName(name) &&
      refuse('A condition tests this field, so its name cannot hold a space or any of . = ! < > ".')
    );
  });
}

/** Renames a value of the enum at `address` in every schema, condition and example that names it. */
export function renameEnumValue(address: SchemaAddress, from: Literal, to: Literal): Command {
  return renameDeclared({ kind: 'value', name: from, address }, to, (value) => {
    if (value.shapes.flat().some(({ schema }) => listedValues(schema).includes(to)))
      return refuse(`${printLiteral(to)} is already a value.`);
    return (
      isTested(value) &&
      String(to).includes('"') &&
      refuse('A condition compares with this value, so it cannot hold a double quote.')
    );
  });
}

/** Renames the entry of `$defs` at `address`, and each `$ref` that leads to it or into it. */
export function renameDefinition(address: SchemaAddress, name: string): Command {
  return renameDeclared({ kind: 'definition', name: String(address.path.at(-1)), address }, name, (_, topology) => {
    const siblings = partAt(topology, { ...address, path: address.path.slice(0, -1) });
    const wouldHide = namesUsedBy(schemaIn(topology, address)).has(name) && schemaNamed(topology, name) !== undefined;
    return (
      (member(siblings, name) !== undefined || wouldHide) && refuse(`There is already a definition called "${name}".`)
    );
  });
}
