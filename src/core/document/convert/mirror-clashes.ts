import { changedSide, mapVersions, type ThreeVersions } from '../../base/three-way';
import { entriesById } from '../../model/entries';
import { edgeFingerprint, jsonSchemaFingerprint, nodeFingerprint } from '../../model/equal';
import { groupBy } from '../../model/lookup';
import type { Entry, Topology } from '../../model/model';
import { SCHEMA_SLOT_NAMES, SCHEMA_SLOTS } from '../../model/outputs';

type Part = readonly [label: string, fingerprint: string];

function entryParts(entries: readonly Entry[], owner: string, path = ''): Part[] {
  return [...entriesById(entries)].flatMap(([id, entry]): Part[] => [
    [`${path}${id}${owner}`, JSON.stringify(entry.value ?? null)],
    ...entryParts(entry.entries ?? [], owner, `${path}${id}.`),
  ]);
}

/** Each part that a merge takes whole from one side. */
function partsOf({ nodes, edges, schemas, sections }: Topology): Map<string, string> {
  return new Map([
    ...nodes.flatMap((node): Part[] => [
      ...entryParts(node.entries, ` of ${node.name}`),
      [`output of ${node.name}`, node.outputRef ?? ''],
      ...SCHEMA_SLOT_NAMES.map((slot): Part => [
        `${SCHEMA_SLOTS[slot]} block of ${node.name}`,
        jsonSchemaFingerprint(node[slot]),
      ]),
    ]),
    ...[...groupBy(edges, ({ from, to }) => `edge ${from} -> ${to}`)].map(([label, twins]): Part => [
      label,
      twins.map(edgeFingerprint).toSorted().join(),
    ]),
    ...schemas.map(({ name, schema }): Part => [`schema ${name}`, jsonSchemaFingerprint(schema)]),
    ...entryParts(sections, ''),
  ]);
}

function clashing(versions: ThreeVersions<ReadonlyMap<string, string>>): string[] {
  const labels = new Set([...versions.mine.keys(), ...versions.theirs.keys()]);
  return [...labels].filter((label) => !changedSide(mapVersions(versions, (parts) => parts.get(label))));
}

/** Names what a draft and the document have both changed, in different ways. */
export function clashesBetween(topologies: ThreeVersions<Topology>): string[] {
  const nodes = mapVersions(topologies, (one) => new Map(one.nodes.map((node) => [node.name, nodeFingerprint(node)])));
  // A node that both sides still had and have is merged part by part.
  const whole = clashing(nodes).filter((name) =>
    Object.values(nodes).some((side: Map<string, string>) => !side.has(name)),
  );
  const parts = clashing(mapVersions(topologies, partsOf));
  return [...whole, ...parts.filter((label) => !whole.some((name) => label.endsWith(` of ${name}`)))];
}
