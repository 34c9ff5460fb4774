import { blocksOfKind, placeIn, walk } from '../meaning/blocks';
import { memoizeWeak } from '../base/memoize';
import { instructionLocator } from '../checks/locate-in-prompt';
import type { Reading } from '../model/reading';
import { allTargets, partAt, placeOf, schemaIn, type SchemaAddress } from '../model/schema/targets';
import { allConditions } from '../model/schema/usage';
import { eachSchema } from '../model/schema/walk';
import { slice, type Span } from '../base/text/edit';
import type { Literal } from '../model/condition';
import { asList, textAt } from '../model/entries';
import { fieldsOf, referredName } from '../model/fields';
import { kindMentions } from '../model/instructions';
import { asArray } from '../model/json';
import { edgeAt, nodeAt, nodeNamed, schemaAt, schemaNamed } from '../model/lookup';
import type { ElementKey, Topology } from '../model/model';
import type { Place } from '../model/place';
import { namesNode, referenceIn } from '../model/vocabulary/references';

/** Something that has a name and can be used by it. */
export type Named =
  | { readonly kind: 'node' | 'schema'; readonly name: string; readonly key: ElementKey }
  | { readonly kind: 'field'; readonly name: string; readonly address: SchemaAddress }
  | { readonly kind: 'value'; readonly name: string; readonly address: SchemaAddress; readonly value: Literal }
  | { readonly kind: 'block'; readonly name: string; readonly keyword: string; readonly at: Place };

export interface Occurrence extends Span {
  readonly named: Named;
  readonly declares: boolean;
}

/** What the text itself says: in a `.at` file, names as they are spelled rather than as they are carried. */
export const writtenTopology = (reading: Reading): Topology => reading.plain ?? reading.topology;

/** Equal for the occurrences of one thing. A field that is in both `outputs` and `output-schema` is one field. */
export function identityOf(named: Named): string {
  if (named.kind === 'block') return `${named.keyword} ${named.name}`;
  if (!('address' in named)) return named.key;
  const { key, slot, path } = named.address;
  return JSON.stringify([named.kind, key, slot === 'outputSchema' ? 'outputs' : slot, path, named.name]);
}

const isWordCharacter = (char = ''): boolean => /[\p{L}\p{N}_-]/u.test(char);

class Collector {
  readonly found = new Map<number, Occurrence>();
  readonly topology: Topology;

  constructor(readonly reading: Reading) {
    this.topology = writtenTopology(reading);
  }

  /** Notes the first whole-word `name` inside the span, or with `last` the last, and returns the rest of the span. */
  add(named: Named | undefined, span: Span, { declares = false, last = false, name = named?.name ?? '' } = {}): Span {
    const text = slice(this.reading.source.text, span);
    const next = (from: number): number =>
      last ? (from < 0 ? -1 : text.lastIndexOf(name, from)) : text.indexOf(name, from);
    let at = name === '' ? -1 : next(last ? text.length : 0);
    while (at >= 0 && (isWordCharacter(text[at - 1]) || isWordCharacter(text[at + name.length])))
      at = next(at + (last ? -1 : 1));
    if (at < 0) return span;
    const from = span.from + at;
    if (named && !this.found.has(from)) this.found.set(from, { from, to: from + name.length, named, declares });
    return { from: from + name.length, to: span.to };
  }

  node(name: string): Named | undefined {
    const node = nodeNamed(this.topology, name);
    return node && { kind: 'node', name, key: node.key };
  }

  schema(name: string | undefined): Named | undefined {
    const named = name === undefined ? undefined : schemaNamed(this.topology, name);
    return named && { kind: 'schema', name: named.name, key: named.key };
  }

  /** An included element is declared, as far as this text goes, where its file is named. */
  declare(named: Named, at: Place, file: string | undefined): void {
    const span = this.reading.locate(at);
    if (file === undefined) this.add(named, span, { declares: true });
    else this.found.set(-this.found.size - 1, { from: span.from, to: span.from, named, declares: true });
  }
}

function collectElements(collector: Collector): void {
  const { reading, topology } = collector;
  for (const { key, name, file } of topology.nodes) collector.declare({ kind: 'node', name, key }, { key }, file);
  for (const { key, name, file } of topology.schemas) collector.declare({ kind: 'schema', name, key }, { key }, file);
  for (const edge of topology.edges.filter(({ file }) => file === undefined)) {
    for (const end of ['from', 'to'] as const)
      collector.add(collector.node(edge[end]), reading.locate({ key: edge.key, path: [end] }));
  }
  for (const { key, outputRef, entries, promptLink } of topology.nodes) {
    if (outputRef !== undefined) collector.add(collector.schema(outputRef), reading.locate({ key, path: ['outputs'] }));
    const text =
      topology.language.can.nameNodesInPrompts && promptLink === undefined ? textAt(entries, 'prompt') : undefined;
    if (text === undefined) continue;
    const locate = instructionLocator(reading, key, text);
    for (const mention of kindMentions(text)) {
      const span = locate(mention);
      if (span) collector.add(collector.node(mention.kind), span);
    }
  }
}

function collectReferences(collector: Collector): void {
  const { reading, topology } = collector;
  const blocks = new Map<string, Named>();
  for (const keyword of ['store', 'retrieval', 'artifact', 'skill', 'server', 'machine', 'person', 'record', 'rule']) {
    for (const holder of blocksOfKind(topology, keyword)) {
      const named: Named = { kind: 'block', name: holder.name ?? '', keyword, at: placeIn(holder) };
      if (!blocks.has(identityOf(named))) blocks.set(identityOf(named), named);
      collector.add(named, reading.locate(named.at), { declares: true });
    }
  }
  for (const { entry, row, at } of walk(topology).visits) {
    if (!row || row.type === 'block' || !row.refers) continue;
    for (const [item, text] of asList(entry.value).entries()) {
      const name = referenceIn(row, text) ?? '';
      collector.add(
        namesNode(row) ? collector.node(name) : blocks.get(`${row.refers} ${name}`),
        reading.locate({ ...at, item }),
        { last: true },
      );
    }
  }
}

const fieldNamed = (address: SchemaAddress): Named => ({ kind: 'field', name: String(address.path.at(-1)), address });
const valueNamed = (address: SchemaAddress, value: Literal): Named => ({
  kind: 'value',
  name: String(value),
  address,
  value,
});

function collectSchemas(collector: Collector): void {
  const { reading, topology } = collector;
  for (const target of allTargets(topology)) {
    if ((nodeAt(topology, target.key) ?? schemaAt(topology, target.key))?.file !== undefined) continue;
    eachSchema(schemaIn(topology, target) ?? true, (schema, path) => {
      const spanAt = (part: 'key' | 'value', ...inner: (string | number)[]): Span => {
        const address = { ...target, path: [...path, ...inner] };
        if (!reading.locateInSchema)
          return reading.locate({ ...placeOf(address, address.path), ...(part === 'key' && { part }) });
        return reading.locateInSchema(address)?.[part] ?? { from: 0, to: 0 };
      };
      const required = asArray(schema.required);
      for (const { name } of fieldsOf(schema)) {
        const named = fieldNamed({ ...target, path: [...path, 'properties', name] });
        collector.add(named, spanAt('key', 'properties', name), { declares: true });
        if (reading.locateInSchema && required.includes(name))
          collector.add(named, spanAt('value', 'required', required.indexOf(name)));
      }
      for (const [index, value] of asArray(schema.enum).entries()) {
        if (typeof value !== 'object')
          collector.add(valueNamed({ ...target, path }, value), spanAt('value', 'enum', index), { declares: true });
      }
      if ('$ref' in schema)
        collector.add(collector.schema(referredName(schema)), spanAt('value', '$ref'), { last: true });
    });
  }
}

function collectConditions(collector: Collector): void {
  const { reading, topology } = collector;
  for (const { key, condition, fields, tested } of allConditions(topology)) {
    let rest = reading.locate({ key, path: [edgeAt(topology, key) ? 'when' : 'skip'] });
    rest = collector.add(collector.node(condition.node), rest, { name: condition.node });
    for (const address of fields) rest = collector.add(fieldNamed(address), rest);
    const isListed =
      tested && asArray(partAt(topology, { ...tested, path: [...tested.path, 'enum'] })).includes(condition.value);
    if (isListed) collector.add(valueNamed(tested, condition.value), rest, { last: true });
  }
}

/** Every declaration and use of a name in the main text, in order. */
export const occurrencesIn = memoizeWeak((reading: Reading): readonly Occurrence[] => {
  const collector = new Collector(reading);
  for (const collect of [collectElements, collectReferences, collectSchemas, collectConditions]) collect(collector);
  return [...collector.found.values()].toSorted((a, b) => a.from - b.from);
});
