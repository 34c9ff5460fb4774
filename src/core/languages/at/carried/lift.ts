import { usedNames } from '../../../commands/names';
import { entryAt } from '../../../model/entries';
import { member, type Json, type JsonObject } from '../../../model/json';
import { edgesFrom } from '../../../model/lookup';
import type { Edge, ElementKey, Topology } from '../../../model/model';
import { itemsIn, objectIn, stringIn } from '../../../carried/json';
import { liftExits } from './edges';
import { liftEntries } from './entries';
import { legalName, recordKeys, respelled } from './names';
import { liftNamedSchema, liftNode } from './nodes';
import { schemaRecordKey, takeRecords, TOPOLOGY_RECORD, type Taken } from './records';

export interface LiftedAt extends Pick<Taken, 'unreadable' | 'isForeign'> {
  /** What the DSL itself says, the lines of carried data among its sections. */
  readonly plain: Topology;
  /** With the carried data applied, but under the names that the text has. */
  readonly spelled: Topology;
  readonly topology: Topology;
  /** For each name that is spelled otherwise in the text, that spelling. */
  readonly spellings: ReadonlyMap<string, string>;
  readonly records: ReadonlyMap<ElementKey, JsonObject>;
  /** The lines whose element is gone from the text, by their key. */
  readonly orphans: ReadonlyMap<string, JsonObject>;
  /** The records of edges that are gone, by the name of their source. */
  readonly orphanEdges: ReadonlyMap<string, readonly Json[]>;
}

/** Applies the carried data of an `.at` file to what its DSL says. */
export function lift(plain: Topology): LiftedAt {
  const { records: lines, sections: visibleSections, ...faults } = takeRecords(plain.sections);
  const [records, orphans, orphanEdges] = [
    new Map<ElementKey, JsonObject>(),
    new Map(lines),
    new Map<string, Json[]>(),
  ];
  const found = { ...faults, plain, records, orphans, orphanEdges };
  if (lines.size === 0) return { ...found, spelled: plain, topology: plain, spellings: new Map() };

  const take = (line: string, key: ElementKey): JsonObject | undefined => {
    const record = orphans.get(line);
    orphans.delete(line);
    if (record) records.set(key, record);
    return record;
  };
  const own = take(TOPOLOGY_RECORD, TOPOLOGY_RECORD);
  const keys = recordKeys(plain);
  const nodes = plain.nodes.map((node, index) => {
    const record = take(keys[index] ?? '', node.key);
    return record ? liftNode(node, record) : node;
  });
  const schemas = plain.schemas.map((named) => {
    const record = take(schemaRecordKey(named.name), named.key);
    return record ? liftNamedSchema(named, record) : named;
  });
  for (const [index, item] of itemsIn(own, 'schemas').entries()) {
    const [name, schema] = [stringIn(item, 'name'), member(item, 'schema')];
    if (name !== undefined && schema !== undefined) schemas.push({ key: `carried-schema:${index}`, name, schema });
  }

  const completed = new Map<Edge, Edge>();
  const realNames = new Map<string, string>();
  const used = usedNames(plain);
  for (const name of used) {
    const record = lines.get(name);
    // The line of a name that only edges use has its spelling and its edges. With more in it, its node was removed.
    if (orphans.has(name) && record?.undeclared !== true) continue;
    orphans.delete(name);
    realNames.set(name, stringIn(record, 'name') ?? name);
    const exits = liftExits(edgesFrom(plain, name), record);
    for (const [edge, lifted] of exits.edges) completed.set(edge, lifted);
    if (exits.orphans.length > 0) orphanEdges.set(name, exits.orphans);
  }

  const entry = nodes.find(({ key }) => records.get(key)?.entrypoint === true);
  const sections = [...liftEntries(visibleSections, own)];
  if (entry && !entryAt(sections, 'entrypoint')) sections.push({ key: 'entrypoint', value: entry.name });
  if (own?.extensions === true && !entryAt(sections, 'extensions')) sections.push({ key: 'extensions', entries: [] });
  const name = stringIn(own, 'name');
  const spelled: Topology = {
    ...plain,
    ...(name !== undefined && legalName(name) === plain.name && { name }),
    nodes,
    edges: plain.edges.map((edge) => completed.get(edge) ?? edge),
    schemas,
    sections,
    residue: objectIn(own, 'residue'),
    spelling: objectIn(own, 'spelling'),
  };
  // A carried name gives way to a node that has that name in the text.
  const changed = [...realNames].filter(([spelling, real]) => real !== spelling && realNames.get(real) !== real);
  const spellings = new Map(changed.map(([spelling, real]) => [real, spelling]));
  return { ...found, spelled, topology: respelled(spelled, new Map(changed)), spellings };
}
