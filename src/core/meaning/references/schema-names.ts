// The names that a schema declares: its fields, the values of its enums, and its own definitions.
import { memoizeWeak } from '../../base/memoize';
import type { Span } from '../../base/text/edit';
import { HANDED_VALUE, type Literal } from '../../model/condition';
import { kindMentions } from '../../model/instructions';
import { asArray, asObject, isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json';
import { edgeAt, groupBy, nodeNamed } from '../../model/lookup';
import type { ElementKey, Topology } from '../../model/model';
import type { JsonPath } from '../../model/schema/json-path';
import { pointerSteps } from '../../model/schema/pointer';
import { allTargets, below, schemaIn, type SchemaAddress } from '../../model/schema/targets';
import { allConditions } from '../../model/schema/usage';
import { eachSchema } from '../../model/schema/walk';
import { wordsInExample } from './example-words';
import { instructionsWithTasks } from './examples';
import {
  partId,
  referredAddress,
  shapeAt,
  shapeGivenBy,
  shapeInside,
  shapeTakenBy,
  type Shape,
  type ShapePart,
} from './shapes';

export type SchemaNameKind = 'field' | 'value' | 'definition';

/** A key or a string in a schema. In a `$ref`, the name is the pointer's step number `step`. */
export interface UseInSchema {
  readonly through: 'schema';
  readonly address: SchemaAddress;
  readonly part: 'key' | 'value';
  readonly step?: number;
  readonly declares?: boolean;
}

export type SchemaNameUse =
  | UseInSchema
  /** `step` is the place of a field in the condition's path. A compared value has none. */
  | { readonly through: 'condition'; readonly key: ElementKey; readonly step?: number }
  | { readonly through: 'example'; readonly key: ElementKey; readonly within: Span; readonly isQuoted: boolean };

export interface SchemaDeclaration {
  readonly kind: SchemaNameKind;
  readonly name: Literal;
  /** The schema of the field or definition, or the one that lists the value. */
  readonly address: SchemaAddress;
}

/** A name with its first declaration. */
export interface SchemaName extends SchemaDeclaration {
  /** The declarations too. */
  readonly uses: readonly SchemaNameUse[];
  /** The values of which it is a field or a choice. A new name must be free in each. */
  readonly shapes: readonly Shape[];
}

interface Mention {
  readonly kind: SchemaNameKind;
  readonly name: Literal;
  readonly path: JsonPath;
  readonly part: 'key' | 'value';
  readonly declares?: boolean;
}

const KEYED_BY: Record<string, SchemaNameKind> = {
  properties: 'field',
  dependentRequired: 'field',
  dependentSchemas: 'field',
  dependencies: 'field',
  $defs: 'definition',
  definitions: 'definition',
};

function* fieldsListed(list: Json | undefined, ...path: JsonPath): Iterable<Mention> {
  for (const [index, name] of asArray(list).entries())
    if (typeof name === 'string') yield { kind: 'field', name, path: [...path, index], part: 'value' };
}

function* mentionsIn(schema: JsonObject): Iterable<Mention> {
  for (const [keyword, kind] of Object.entries(KEYED_BY)) {
    const declares = keyword === 'properties' || kind === 'definition';
    for (const [name, inner] of Object.entries(asObject(schema[keyword]))) {
      yield { kind, name, path: [keyword, name], part: 'key', declares };
      if (!declares) yield* fieldsListed(inner, keyword, name);
    }
  }
  yield* fieldsListed(schema.required, 'required');
  yield* fieldsListed(asObject(schema.propertyNames).enum, 'propertyNames', 'enum');
  for (const [index, name] of asArray(schema.enum).entries())
    if (typeof name !== 'object') yield { kind: 'value', name, path: ['enum', index], part: 'value', declares: true };
  if (schema.const !== undefined && typeof schema.const !== 'object')
    yield { kind: 'value', name: schema.const, path: ['const'], part: 'value', declares: true };
}

/** One name in one part of a schema. Those that turn out to be the same name lead to one of them. */
interface Slot {
  readonly kind: SchemaNameKind;
  readonly name: Literal;
  same?: Slot;
}

function representative(slot: Slot): Slot {
  let first = slot;
  while (first.same) first = first.same;
  if (first !== slot) slot.same = first;
  return first;
}

const nameId = (kind: SchemaNameKind, name: Literal): string => `${kind} ${typeof name} ${name}`;

/** References that cross each other can describe more shapes than there are schemas, so a part is looked into only so often. */
const MOST_VISITS = 16;

class Indexer {
  private readonly slots = new Map<string, Map<string, Slot>>();
  private readonly shapesSeen = new Set<string>();
  private readonly visits = new Map<string, number>();
  private readonly firstShapes = new Map<string, Shape>();
  readonly uses: { slot: Slot; use: SchemaNameUse }[] = [];
  readonly shapes: { slot: Slot; shape: Shape }[] = [];

  constructor(readonly topology: Topology) {}

  private slotsOf({ id, schema }: ShapePart): Map<string, Slot> {
    const slots =
      this.slots.get(id) ??
      new Map([...mentionsIn(schema)].map(({ kind, name }) => [nameId(kind, name), { kind, name }]));
    this.slots.set(id, slots);
    return slots;
  }

  /** Joins the names that the parts of a shape have in common, and so on in the shapes inside it. */
  join(outermost: Shape): void {
    const pending = [outermost];
    for (const shape of pending) {
      const signature = shape.map(({ id }) => id).join();
      if (this.shapesSeen.has(signature)) continue;
      if (shape !== outermost && shape.every(({ id }) => (this.visits.get(id) ?? 0) >= MOST_VISITS)) continue;
      this.shapesSeen.add(signature);
      const firsts = new Map<string, Slot>();
      for (const part of shape) {
        this.visits.set(part.id, (this.visits.get(part.id) ?? 0) + 1);
        if (!this.firstShapes.has(part.id)) this.firstShapes.set(part.id, shape);
        for (const [id, slot] of this.slotsOf(part)) {
          if (slot.kind === 'definition') continue;
          const [first, own] = [representative(firsts.get(id) ?? slot), representative(slot)];
          if (first !== own) own.same = first;
          firsts.set(id, first);
        }
      }
      for (const slot of firsts.values()) {
        this.shapes.push({ slot, shape });
        if (slot.kind === 'field') pending.push(shapeInside(this.topology, shape, String(slot.name)));
      }
      if (shape.some(({ schema }) => 'items' in schema)) pending.push(shapeInside(this.topology, shape, Infinity));
    }
  }

  /** The first shape that the schema was found to be a part of. One that nothing leads to stands for itself. */
  shapeAround(address: SchemaAddress): Shape {
    const id = partId(this.topology, address);
    if (!this.firstShapes.has(id)) this.join(shapeAt(this.topology, [address]));
    return this.firstShapes.get(id) ?? [];
  }

  add(parts: readonly Pick<ShapePart, 'id'>[], kind: SchemaNameKind, name: Literal, use: SchemaNameUse): void {
    const slot = parts.map(({ id }) => this.slots.get(id)?.get(nameId(kind, name))).find(Boolean);
    if (slot) this.uses.push({ slot, use });
  }
}

/** A `default` or an example inside a schema. */
function addData(indexer: Indexer, shape: Shape, data: Json, address: SchemaAddress): void {
  if (data === null || shape.length === 0) return;
  if (typeof data !== 'object') return indexer.add(shape, 'value', data, { through: 'schema', address, part: 'value' });
  for (const [step, inner] of isJsonArray(data) ? data.entries() : Object.entries(data)) {
    const place = below(address, step);
    if (typeof step === 'string') indexer.add(shape, 'field', step, { through: 'schema', address: place, part: 'key' });
    addData(indexer, shapeInside(indexer.topology, shape, step), inner, place);
  }
}

function addPointer(indexer: Indexer, holder: SchemaAddress, reference: string): void {
  const referred = referredAddress(indexer.topology, holder, reference);
  if (!referred) return;
  const { path } = referred;
  const skipped = (pointerSteps(reference)?.length ?? 0) - path.length;
  for (const [index, name] of path.entries()) {
    const keyword = String(path[index - 1]);
    const kind = Object.hasOwn(KEYED_BY, keyword) ? KEYED_BY[keyword] : undefined;
    if (!kind) continue;
    const owner = { id: partId(indexer.topology, { ...referred, path: path.slice(0, index - 1) }) };
    const address = below(holder, '$ref');
    indexer.add([owner], kind, name, { through: 'schema', address, part: 'value', step: skipped + index });
  }
}

function addSchemas(indexer: Indexer): void {
  const { topology } = indexer;
  for (const node of topology.nodes) indexer.join(shapeGivenBy(topology, node));
  const parts = allTargets(topology).flatMap((target) => {
    const found: { address: SchemaAddress; schema: JsonObject }[] = [];
    eachSchema(schemaIn(topology, target), (schema, path) => found.push({ address: { ...target, path }, schema }));
    return found
      .toSorted((a, b) => a.address.path.length - b.address.path.length)
      .map((part) => ({ ...part, shape: indexer.shapeAround(part.address) }));
  });
  for (const { address, schema, shape } of parts) {
    const own = [{ id: partId(topology, address) }];
    for (const { kind, name, path, part, declares } of mentionsIn(schema))
      indexer.add(own, kind, name, { through: 'schema', address: below(address, ...path), part, declares });
    if (typeof schema.$ref === 'string') addPointer(indexer, address, schema.$ref);
    if (schema.default !== undefined) addData(indexer, shape, schema.default, below(address, 'default'));
    if (isJsonObject(schema.const)) addData(indexer, shape, schema.const, below(address, 'const'));
    for (const [index, example] of asArray(schema.examples).entries())
      addData(indexer, shape, example, below(address, 'examples', index));
  }
}

function addConditions(indexer: Indexer): void {
  const { topology } = indexer;
  for (const { key, condition } of allConditions(topology)) {
    const edge = edgeAt(topology, key);
    let shape =
      edge?.chosen && condition.node === HANDED_VALUE
        ? shapeTakenBy(topology, nodeNamed(topology, edge.to))
        : shapeGivenBy(topology, nodeNamed(topology, condition.node));
    for (const [step, name] of condition.path.entries()) {
      indexer.add(shape, 'field', name, { through: 'condition', key, step });
      shape = shapeInside(topology, shape, name);
    }
    indexer.add(shape, 'value', condition.value, { through: 'condition', key });
  }
}

function addExamples(indexer: Indexer): void {
  const { topology } = indexer;
  for (const node of topology.nodes) {
    const text = instructionsWithTasks(topology, node) ?? '';
    for (const { kind, task } of kindMentions(text)) {
      const taken = shapeTakenBy(topology, nodeNamed(topology, kind));
      if (!task || taken.length === 0) continue;
      for (const { path, isKey, word, isQuoted, from, to } of wordsInExample(text, task)) {
        if (path[0] !== 'value') continue;
        const shape = path.slice(1).reduce((outer, step) => shapeInside(topology, outer, step), taken);
        const use = { through: 'example', key: node.key, within: { from, to }, isQuoted } as const;
        indexer.add(shape, isKey ? 'field' : 'value', word, use);
      }
    }
  }
}

const isDeclaration = (use: SchemaNameUse): use is UseInSchema => use.through === 'schema' && use.declares === true;

/** The address by which a declaration is known: for a value, that of the schema that lists it. */
function declaredAt(kind: SchemaNameKind, { address }: UseInSchema): SchemaAddress {
  if (kind !== 'value') return address;
  return { ...address, path: address.path.slice(0, address.path.at(-1) === 'const' ? -1 : -2) };
}

/** Each name that a schema declares, with its uses in schemas, conditions and the examples in instructions. */
export const schemaNames = memoizeWeak((topology: Topology): readonly SchemaName[] => {
  const indexer = new Indexer(topology);
  for (const add of [addSchemas, addConditions, addExamples]) add(indexer);
  const shapes = groupBy(indexer.shapes, ({ slot }) => representative(slot));
  return [...groupBy(indexer.uses, ({ slot }) => representative(slot))].flatMap(([slot, found]) => {
    const { kind, name } = slot;
    const uses = found.map(({ use }) => use);
    const declarations = uses.filter(isDeclaration);
    // A `const` beside an enum only picks one of its values.
    const first = declarations.find(({ address }) => address.path.at(-1) !== 'const') ?? declarations[0];
    const around = shapes.get(slot)?.map(({ shape }) => shape) ?? [];
    return first ? [{ kind, name, address: declaredAt(kind, first), uses, shapes: around }] : [];
  });
});

const declarationId = (topology: Topology, { kind, name, address }: SchemaDeclaration): string =>
  `${nameId(kind, name)} ${partId(topology, address)}`;

const namesByDeclaration = memoizeWeak(
  (topology: Topology) =>
    new Map(
      schemaNames(topology).flatMap((known) =>
        known.uses
          .filter(isDeclaration)
          .map((use) => [declarationId(topology, { ...known, address: declaredAt(known.kind, use) }), known] as const),
      ),
    ),
);

/** The name that a declaration belongs to. The address of a value may also be that of a reference to its enum. */
export function schemaNameAt(topology: Topology, declaration: SchemaDeclaration): SchemaName | undefined {
  const places = declaration.kind === 'value' ? shapeAt(topology, [declaration.address]) : [declaration];
  return places
    .map(({ address }) => namesByDeclaration(topology).get(declarationId(topology, { ...declaration, address })))
    .find(Boolean);
}
