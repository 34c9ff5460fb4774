// Where the names that `meaning/references` knows stand in the text.
import { blocksOfKind, placeIn } from '../meaning/blocks';
import { allReferences, instructionsWithTasks, namespaceOf, schemaNames } from '../meaning/references';
import type { SchemaName, SchemaNameUse, UseInSchema } from '../meaning/references';
import { memoizeWeak } from '../base/memoize';
import { instructionLocator } from '../checks/locate-in-prompt';
import { textOf, type Reading } from '../model/reading';
import { allTargets, below, placeOf, schemaIn, type SchemaAddress } from '../model/schema/targets';
import { namedSchemaIn } from '../model/schema/references';
import { allConditions } from '../model/schema/usage';
import { eachSchema } from '../model/schema/walk';
import { slice, type Span } from '../base/text/edit';
import type { Literal } from '../model/condition';
import { edgeAt, nodeAt, nodeNamed, schemaAt, schemaNamed } from '../model/lookup';
import type { ElementKey, NamedSchema, Topology } from '../model/model';
import type { Place } from '../model/place';
import { generatedNames } from './generated-names';

/** Something that has a name and can be used by it. */
export type Named =
  | { readonly kind: 'node' | 'schema'; readonly name: string; readonly key: ElementKey }
  | { readonly kind: 'field' | 'definition'; readonly name: string; readonly address: SchemaAddress }
  | { readonly kind: 'value'; readonly name: string; readonly address: SchemaAddress; readonly value: Literal }
  | { readonly kind: 'block'; readonly name: string; readonly keyword: string; readonly at: Place };

export interface Occurrence extends Span {
  readonly named: Named;
  readonly declares: boolean;
}

/** What the text itself says: in a `.at` file, names as they are spelled rather than as they are carried. */
export const writtenTopology = (reading: Reading): Topology => reading.plain ?? reading.topology;

/** Equal for the occurrences of one thing. */
export function identityOf(named: Named): string {
  if (named.kind === 'block') return `${named.keyword} ${named.name}`;
  if (!('address' in named)) return named.key;
  const { key, slot, path } = named.address;
  return JSON.stringify([named.kind, key, slot, path, named.name]);
}

const isWordCharacter = (char = ''): boolean => /[\p{L}\p{N}_-]/u.test(char);

class Collector {
  readonly found = new Map<number, Occurrence>();
  readonly topology: Topology;
  private readonly locators = new Map<ElementKey, ReturnType<typeof instructionLocator>>();

  /** `reading` has the text of `file`, and gives the spans in that. */
  constructor(
    readonly reading: Reading,
    readonly file?: string,
  ) {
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

  /** Where a part of the instructions of a step is written, unless they are in a linked file. */
  inInstructions(key: ElementKey, part: Span): Span | undefined {
    const node = nodeAt(this.topology, key);
    if (!node || node.promptLink !== undefined) return undefined;
    const locate =
      this.locators.get(key) ?? instructionLocator(this.reading, key, instructionsWithTasks(this.topology, node) ?? '');
    this.locators.set(key, locate);
    return locate(part);
  }

  /** Notes a name whose span is known exactly. */
  put(named: Named | undefined, span: Span | undefined, declares = false): void {
    if (named && span && !this.found.has(span.from))
      this.found.set(span.from, { from: span.from, to: span.to, named, declares });
  }

  includedFileOf(place: Place): string | undefined {
    const { topology, reading } = this;
    const element = nodeAt(topology, place.key) ?? edgeAt(topology, place.key) ?? schemaAt(topology, place.key);
    if (element) return element.file;
    return topology.language.can.includeFiles ? reading.locateElsewhere?.(place)?.file : undefined;
  }

  isInOtherFile(key: ElementKey): boolean {
    return this.includedFileOf({ key }) !== this.file;
  }

  /** An included element is declared, as far as the main text goes, where its file is named. */
  declare(named: Named, at: Place, file: string | undefined): void {
    const span = this.reading.locate(at);
    if (file === this.file) this.add(named, span, { declares: true });
    else if (this.file === undefined)
      this.found.set(-this.found.size - 1, { from: span.from, to: span.from, named, declares: true });
  }
}

const RENAMED_BLOCKS = ['store', 'retrieval', 'artifact', 'skill', 'server', 'machine', 'person', 'record', 'rule'];

const schemaAsNamed = ({ name, key }: NamedSchema): Named => ({ kind: 'schema', name, key });

function collectElements(collector: Collector): void {
  const { reading, topology } = collector;
  for (const { key, name, file } of topology.nodes) collector.declare({ kind: 'node', name, key }, { key }, file);
  for (const named of topology.schemas) collector.declare(schemaAsNamed(named), { key: named.key }, named.file);
  const blocks = new Map<string, Named>();
  for (const keyword of RENAMED_BLOCKS) {
    for (const holder of blocksOfKind(topology, keyword)) {
      const named: Named = { kind: 'block', name: holder.name ?? '', keyword, at: placeIn(holder) };
      if (!blocks.has(identityOf(named))) blocks.set(identityOf(named), named);
      collector.declare(named, named.at, collector.includedFileOf(named.at));
    }
  }

  function declared(refers: string, name: string): Named | undefined {
    const node = namespaceOf(refers) === 'node' ? nodeNamed(topology, name) : undefined;
    const schema = refers === 'schema' ? schemaNamed(topology, name) : undefined;
    return node
      ? { kind: 'node', name, key: node.key }
      : schema
        ? schemaAsNamed(schema)
        : blocks.get(`${refers} ${name}`);
  }
  for (const { refers, name, through, at, within } of allReferences(topology)) {
    const named = declared(refers, name);
    if (!named || through === 'schema' || collector.includedFileOf(at) !== collector.file) continue;
    if (through === 'example' && within) collector.put(named, collector.inInstructions(at.key, within));
    else {
      const span = reading.locate(at);
      const start = span.from + Number(reading.source.text[span.from] === '"');
      const exact = within && { from: start + within.from, to: start + within.to };
      if (exact && slice(reading.source.text, exact) === name) collector.put(named, exact);
      else collector.add(named, span, { last: through === 'field' });
    }
  }
}

function asNamed({ kind, name, address }: SchemaName): Named {
  return kind === 'value' ? { kind, name: String(name), address, value: name } : { kind, name: String(name), address };
}

/** The text that holds a use. The DSL spells only declarations and the names of types. */
function spanOfUse(reading: Reading, { address, part, step, declares }: UseInSchema): Span | undefined {
  if (!reading.locateInSchema) {
    const isSpelled = (declares && !address.path.includes('$defs')) || step !== undefined;
    return isSpelled
      ? reading.locate({ ...placeOf(address, address.path), ...(part === 'key' && { part }) })
      : undefined;
  }
  const found = reading.locateInSchema(address);
  const span = found?.file === undefined ? found?.[part] : undefined;
  if (!span || step === undefined) return span;
  const before = slice(reading.source.text, span).split('/', step + 1);
  return { from: span.from + before.join('/').length, to: span.to };
}

/** Where each name of a condition's path stands, and then its value. */
function spansInCondition(reading: Reading, topology: Topology): Map<ElementKey, Span[]> {
  return new Map(
    allConditions(topology).map(({ key, condition }) => {
      const whole = reading.locate({ key, path: [edgeAt(topology, key) ? 'when' : 'skip'] });
      const subject = slice(reading.source.text, whole).indexOf([condition.node, ...condition.path].join('.'));
      let to = whole.from + subject + condition.node.length;
      const steps = condition.path.map(({ length }) => {
        to += 1 + length;
        return { from: to - length, to };
      });
      return [key, subject < 0 ? [] : [...steps, { from: to, to: whole.to }]];
    }),
  );
}

function collectSchemaNames(collector: Collector): void {
  const { reading, topology } = collector;
  const conditions = spansInCondition(reading, topology);
  function spanOf(use: SchemaNameUse): Span | undefined {
    if (collector.isInOtherFile(use.through === 'schema' ? use.address.key : use.key)) return undefined;
    if (use.through === 'example') return collector.inInstructions(use.key, use.within);
    return use.through === 'schema' ? spanOfUse(reading, use) : conditions.get(use.key)?.at(use.step ?? -1);
  }
  for (const known of schemaNames(topology)) {
    const named = asNamed(known);
    for (const use of known.uses) {
      const span = spanOf(use);
      if (span) collector.add(named, span, { declares: use.through === 'schema' && use.declares });
    }
  }
}

function collectTypeNames(collector: Collector): void {
  const { reading, topology } = collector;
  for (const target of allTargets(topology).filter(({ key }) => !collector.isInOtherFile(key))) {
    const root = schemaIn(topology, target);
    eachSchema(root, (schema, path) => {
      const named = schemaNamed(topology, namedSchemaIn(root, schema) ?? '');
      const address = below({ ...target, path }, '$ref');
      const span = named && spanOfUse(reading, { through: 'schema', address, part: 'value', step: 1 });
      if (span) collector.add(schemaAsNamed(named), span, { last: true });
    });
  }
}

function collectGenerated(collector: Collector): void {
  const { reading, topology } = collector;
  const mayHaveAny = reading.locateInSchema && topology.edges.some(({ chosen }) => !chosen);
  if (!mayHaveAny) return;
  const asRun = topology.language.readAsRun(reading.source);
  for (const { use, origin } of generatedNames(topology, asRun.topology)) {
    const span = spanOfUse(asRun, use);
    // What a named schema declares has no other place in this text to go to.
    const declares = use.declares && use.address.path[0] === '$defs';
    if (span) collector.add('uses' in origin ? asNamed(origin) : schemaAsNamed(origin), span, { declares });
  }
}

const NOWHERE: Span = { from: 0, to: 0 };

/** The reading with the text of one of its files. A place that another file holds has an empty span there. */
function seenFrom(reading: Reading, file: string): Reading {
  return {
    ...reading,
    source: { ...reading.source, text: textOf(reading.source, file) },
    locate(place) {
      const found = reading.locateElsewhere?.(place);
      return found?.file === file ? found.span : NOWHERE;
    },
  };
}

const occurrencesByFile = memoizeWeak<Reading, Map<string | undefined, readonly Occurrence[]>>(() => new Map());

/** Every declaration and use of a name in the main text, or in an included `file`, in order. */
export function occurrencesIn(reading: Reading, file?: string): readonly Occurrence[] {
  const known = occurrencesByFile(reading).get(file);
  if (known) return known;
  const collector = new Collector(file === undefined ? reading : seenFrom(reading, file), file);
  for (const collect of [collectElements, collectSchemaNames, collectTypeNames, collectGenerated]) collect(collector);
  const found = [...collector.found.values()].toSorted((a, b) => a.from - b.from);
  occurrencesByFile(reading).set(file, found);
  return found;
}
