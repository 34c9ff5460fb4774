import { withKindsRenamed } from '../commands/instructions';
import { mapNodeUses, roleOf, rolesIn } from '../meaning/references';
import { pairBy, renamesIn } from '../model/pairing';
import { linkPath, type Reading } from '../model/reading';
import { mapSchemaUses } from '../model/schema/references';
import { parseCondition, printCondition } from '../model/condition';
import { entryAt, textAt, updateEntry, withValue } from '../model/entries';
import { nodeNamed } from '../model/lookup';
import { fieldsOf } from '../model/fields';
import { isJsonObject, membersOf, type Json } from '../model/json';
import type { Edge, ElementKey, Entry, NamedSchema, Topology, TopologyNode } from '../model/model';
import { rowsWithCarried } from '../model/vocabulary';
import { pairNodes } from './renames';
import { schemaMeaning } from './schemas';
import { entriesMeaning, wordsOf } from './values';
import { stringifyJson } from '../model/json-numbers';

type Names = ReadonlyMap<string, string>;

/** Two versions in which an element that both have has one key and one name. */
export interface Alignment {
  /** With the renames applied. An element that is gone has a key that `after` cannot have. */
  readonly before: Topology;
  readonly after: Topology;
  /** By the shared key: the key and the name that the old text has. */
  readonly origins: ReadonlyMap<ElementKey, { readonly key: ElementKey; readonly name?: string }>;
  readonly renames: Names;
}

export const IGNORED = ' (ignored)';

/** The keys of a config that Barnum ignores are listed too. A null or an empty list is one way to say nothing. */
function ignoredEntries(json: Json | undefined, path: readonly string[] = []): Entry[] {
  if (isJsonObject(json))
    return membersOf(json).flatMap(([key, inner, digits]) => ignoredEntries(digits ?? inner, [...path, key]));
  const value = typeof json === 'string' ? json : stringifyJson(json ?? []);
  return value === '[]' ? [] : [{ key: path.join('.') + IGNORED, value }];
}

/** In which file a declaration stands is no matter of meaning. */
function comparable(reading: Reading, other: Reading): Topology {
  // Across formats, whichever side has no root (a config, a snippet) is filled in as a conversion to the DSL would.
  const [own, others] = [reading.topology.language, other.topology.language];
  const language = own.can.nameDocument ? own : others;
  const topology =
    own === others ? reading.topology : { ...language.exchange.withDefaults(reading.topology), language };
  const isReadIn = ({ key, name = '', file }: Entry): boolean =>
    key === 'include' && reading.source.files.has(linkPath(name, file));
  return {
    ...topology,
    nodes: topology.nodes.map((node) => ({ ...node, entries: [...node.entries, ...ignoredEntries(node.residue)] })),
    sections: [...topology.sections.filter((section) => !isReadIn(section)), ...ignoredEntries(topology.residue)],
  };
}

/**
 * An agent finds its role by its name. A role that moved or was copied to the new name is part of the rename, and one
 * that the agent lost by it shows as removed under the new name.
 */
function withRolesFollowing(
  before: Topology,
  sections: readonly Entry[],
  after: Topology,
  names: Names,
): readonly Entry[] {
  return [...names].reduce((result, [old, name]) => {
    const role = nodeNamed(after, name)?.kind === 'agent' ? roleOf(before, old) : undefined;
    if (!role || roleOf(after, name)?.key === role.key || rolesIn(before).has(name)) return result;
    const place = rolesIn(after).has(role.key) || !entryAt(result, 'roles', role.key) ? name : role.key;
    return updateEntry(result, ['roles', place], () => ({ ...role, key: name }));
  }, sections);
}

/** A step's name in instructions need not follow a rename. Where it did, that is part of it. */
function withMentionsFollowing(entries: readonly Entry[], partner: TopologyNode, names: Names): readonly Entry[] {
  const prompt = textAt(entries, 'prompt') ?? '';
  const renamedTo =
    names.get(textAt(entries, 'role') ?? '') ?? ([...names.values()].includes(partner.name) ? partner.name : undefined);
  const followed = { prompt: withKindsRenamed(prompt, names), role: textAt(entries, 'role') && renamedTo };
  return Object.entries(followed).reduce((result, [key, text]) => {
    const now = textAt(partner.entries, key);
    return text && now && wordsOf(text).join(' ') === wordsOf(now).join(' ') ? withValue(result, [key], now) : result;
  }, entries);
}

export function conditionMeaning(when: string | undefined): string | undefined {
  const condition = parseCondition(when ?? '');
  return condition ? printCondition({ ...condition, quoted: false }) : when && wordsOf(when).join(' ');
}

function pairEdges({ edges: before }: Topology, { edges: after, language }: Topology): Map<Edge, Edge> {
  const rows = rowsWithCarried(language, 'edge');
  const ends = ({ from, to, onError }: Edge): string => JSON.stringify([from, to, onError === undefined]);
  const guarded = (edge: Edge): string => ends(edge) + JSON.stringify([conditionMeaning(edge.when), edge.onError]);
  const whole = (edge: Edge): string =>
    guarded(edge) + [edge.max, edge.chosen, ...entriesMeaning(edge.entries, rows)].join();
  return pairBy(before, after, whole, guarded, ends);
}

function pairSchemas(before: readonly NamedSchema[], after: readonly NamedSchema[]): Map<NamedSchema, NamedSchema> {
  const fieldNames = ({ schema }: NamedSchema): string =>
    JSON.stringify(
      fieldsOf(schema)
        .map(({ name }) => name)
        .toSorted(),
    );
  return pairBy(
    before,
    after,
    ({ name }) => name,
    ({ schema }) => schemaMeaning(schema),
    fieldNames,
  );
}

export function align(oldReading: Reading, newReading: Reading): Alignment {
  const [original, after] = [comparable(oldReading, newReading), comparable(newReading, oldReading)];
  const schemaPairs = pairSchemas(original.schemas, after.schemas);
  const schemaRenames = renamesIn(schemaPairs);
  const typed =
    schemaRenames.size === 0 ? original : mapSchemaUses(original, (name) => schemaRenames.get(name) ?? name);
  const nodePairs = pairNodes(typed, after);
  const renames = renamesIn(nodePairs);
  const mapped = renames.size === 0 ? typed : mapNodeUses(typed, (name) => renames.get(name) ?? name);
  const edgePairs = pairEdges(mapped, after);

  const origins = new Map<ElementKey, { key: ElementKey; name?: string }>();
  function aligned<T extends { key: ElementKey; name?: string }>(element: T, partner: T | undefined): T {
    const key = partner?.key ?? `gone:${element.key}`;
    origins.set(key, element);
    return { ...element, key, ...(partner?.name !== undefined && { name: partner.name }) };
  }
  const nodes = typed.nodes.map((node, index) => {
    const [partner, { entries }] = [nodePairs.get(node), mapped.nodes[index] ?? node];
    const followed = partner && renames.size > 0 ? withMentionsFollowing(entries, partner, renames) : entries;
    return aligned<TopologyNode>({ ...node, entries: followed }, partner);
  });
  const before = {
    ...mapped,
    nodes,
    edges: mapped.edges.map((edge) => aligned(edge, edgePairs.get(edge))),
    schemas: original.schemas.map((named, index) => aligned(typed.schemas[index] ?? named, schemaPairs.get(named))),
    sections: withRolesFollowing(typed, mapped.sections, after, renames),
  };
  return { before, after, origins, renames: new Map([...schemaRenames, ...renames]) };
}
