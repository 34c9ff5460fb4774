import { usedNames } from '../../../commands/names';
import { entryAt } from '../../../model/entries';
import { isIdentical } from '../../../model/equal';
import { without, type JsonObject } from '../../../model/json';
import { edgeAt, groupBy, nodeAt, nodeNamed, schemaAt } from '../../../model/lookup';
import type { NamedSchema, Topology, TopologyNode } from '../../../model/model';
import { NAME } from '../../../model/vocabulary/names';
import { CARRIED_VERSION, defined, itemsIn, stringIn, unlessEmpty } from '../../../carried/json';
import { exitsRecord, lowerEdge } from './edges';
import { lowerEntries } from './entries';
import type { LiftedAt } from './lift';
import { legalName, recordKeys, respelled, spellingsFor } from './names';
import { lowerNamedSchema, lowerNode } from './nodes';
import { hasEmptyExtensions, putRecords, schemaRecordKey, takeRecords, TOPOLOGY_RECORD, type Records } from './records';
import type { Dialect } from './schemas';

export interface LoweredAt {
  /** What the DSL can say. */
  readonly visible: Topology;
  /** The rest, by the key of its line. */
  readonly records: Records;
}

/** A node that did not change keeps its text and its record, whatever we would write today. */
function lowerChangedNode(node: TopologyNode, old: LiftedAt, dialect: Dialect): ReturnType<typeof lowerNode> {
  const written = nodeAt(old.plain, node.key);
  if (!written || !isIdentical(node, nodeAt(old.spelled, node.key))) return lowerNode(node, written, dialect);
  return {
    visible: written,
    record: without(old.records.get(node.key) ?? {}, 'name', 'entrypoint', 'chooses', 'edges'),
  };
}

function lowerChangedSchema(named: NamedSchema, old: LiftedAt, dialect: Dialect): ReturnType<typeof lowerNamedSchema> {
  const written = schemaAt(old.plain, named.key);
  const isUnchanged = written && isIdentical(named, schemaAt(old.spelled, named.key));
  return isUnchanged
    ? { visible: written, record: old.records.get(named.key) }
    : lowerNamedSchema(named, written, dialect);
}

/** Splits a topology into what the DSL can say and what must be carried. `old` is the text that it will be written into. */
export function lower(topology: Topology, old: LiftedAt, dialect: Dialect): LoweredAt {
  const inText = new Map([...usedNames(old.topology)].map((name) => [name, old.spellings.get(name) ?? name]));
  const spellings = spellingsFor(topology, inText);
  const realNames = new Map([...spellings].map(([real, spelling]) => [spelling, real]));
  const next = respelled(topology, spellings);
  const records = new Map<string, JsonObject>();
  const add = (key: string, record: JsonObject = {}): void => {
    if (unlessEmpty(record)) records.set(key, { ...records.get(key), ...record });
  };

  // The entrypoint is a mark on its node, so that it goes when the node goes.
  const written = takeRecords(old.plain.sections).sections;
  const entrypoint = entryAt(written, 'entrypoint') ? undefined : entryAt(next.sections, 'entrypoint');
  const entry = typeof entrypoint?.value === 'string' ? nodeNamed(next, entrypoint.value) : undefined;
  const sections = lowerEntries(
    entry ? next.sections.filter((section) => section !== entrypoint) : next.sections,
    written,
  );

  const keys = recordKeys(next);
  const nodes = next.nodes.map((node, index) => {
    const { visible, record } = lowerChangedNode(node, old, dialect);
    add(
      keys[index] ?? '',
      defined({ name: realNames.get(node.name), entrypoint: node === entry || undefined, ...record }),
    );
    return visible;
  });

  const edges = next.edges.map((edge) => lowerEdge(edge, edgeAt(old.plain, edge.key)));
  const exits = groupBy(edges, ({ visible }) => visible.from);
  for (const name of usedNames(next)) {
    const own = exits.get(name) ?? [];
    const targets = new Set(own.map(({ visible }) => visible.to));
    const orphans = old.orphanEdges.get(name)?.filter((item) => !targets.has(stringIn(item, 'to') ?? '')) ?? [];
    const record = exitsRecord(own);
    add(
      name,
      defined({ name: realNames.get(name), ...record, edges: unlessEmpty([...itemsIn(record, 'edges'), ...orphans]) }),
    );
    if (records.has(name) && !nodeNamed(next, name)) add(name, { undeclared: true });
  }

  const isNameable = ({ key, name }: NamedSchema): boolean =>
    NAME.test(name) || name === schemaAt(old.plain, key)?.name;
  const schemas = next.schemas.filter(isNameable).map((named) => {
    const { visible, record } = lowerChangedSchema(named, old, dialect);
    add(schemaRecordKey(named.name), record);
    return visible;
  });

  const owned = new Set([...keys, ...schemas.map(({ name }) => schemaRecordKey(name))]);
  for (const [key, record] of old.orphans) if (!owned.has(key) && !records.has(key)) add(key, record);

  const name = next.name === undefined || /^[^\s:{}#"]+$/.test(next.name) ? next.name : legalName(next.name);
  const own = defined({
    name: name === next.name ? undefined : next.name,
    ...sections.record,
    schemas: unlessEmpty(
      next.schemas.filter((named) => !isNameable(named)).map((named) => ({ name: named.name, schema: named.schema })),
    ),
    residue: next.residue,
    spelling: next.spelling,
  });
  const visible = {
    ...next,
    name,
    nodes,
    edges: edges.map((edge) => edge.visible),
    schemas,
    sections: sections.visible,
  };
  if (records.size === 0 && !unlessEmpty(own)) return { visible, records };
  const header = defined({
    version: CARRIED_VERSION,
    ...own,
    extensions: hasEmptyExtensions(next.sections) || undefined,
  });
  return { visible, records: new Map([[TOPOLOGY_RECORD, header], ...records]) };
}

/** The topology that the plain writer is given: what the DSL can say, with the rest in its `extensions`. */
export function withCarriedLines({ visible, records }: LoweredAt, old: LiftedAt): Topology {
  return { ...visible, sections: putRecords(visible.sections, records, old.plain.sections) };
}

/** What to write into the text that `old` was read from, so that it is read as `next`. */
export function plainFor(next: Topology, old: LiftedAt): Topology {
  return isIdentical(next, old.topology) ? old.plain : withCarriedLines(lower(next, old, 'edit'), old);
}
