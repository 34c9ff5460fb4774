import { memoizeWeak } from '../../base/memoize';
import { LINK_SLOTS } from '../../commands/links';
import { linkPath, type Reading } from '../../model/reading';
import { LIMITS } from '../../base/limits';
import { namesUsedBy } from '../../model/schema/references';
import { isJsonObject, type JsonObject, type JsonSchema } from '../../model/json';
import { edgesInto, nodeNamed, schemaNamed } from '../../model/lookup';
import type { Topology, TopologyNode } from '../../model/model';
import { outputOf } from '../../model/outputs';

// One file or schema that thousands of steps share is small as it is read, and gigabytes once each has its own copy.
const MOST_COPIED = 5 * LIMITS.fileBytes;

export const TOO_MANY_COPIES =
  'With a copy for each step that uses them, the schemas and linked files come to more than the limit of 50 MB.';

const lengthOf = memoizeWeak((schema: JsonObject) => JSON.stringify(schema).length);

/** What a step's `value_schema` holds: each different thing that may arrive, and the named schemas that those need. */
function schemaLength(
  topology: Topology,
  node: TopologyNode,
  givenBy: (node: TopologyNode) => JsonSchema | undefined,
): number {
  const arrivals = node.inputSchema === undefined ? edgesInto(topology, node.name) : [];
  const schemas = new Set([
    node.inputSchema,
    ...arrivals.map(({ from }) => nodeNamed(topology, from)).map((source) => source && givenBy(source)),
  ]);
  let total = 0;
  for (const schema of schemas) {
    if (!isJsonObject(schema)) continue;
    total += lengthOf(schema);
    for (const name of namesUsedBy(schema)) schemas.add(schemaNamed(topology, name)?.schema);
  }
  return total;
}

function linkedLength({ source }: Reading, node: TopologyNode): number {
  const links = LINK_SLOTS.flatMap((slot) => node[slot] ?? []);
  return links.reduce((sum, link) => sum + (source.files.get(linkPath(link))?.length ?? 0), 0);
}

function isTooMuch({ nodes }: Topology, lengthFor: (node: TopologyNode) => number): boolean {
  let total = 0;
  return nodes.some((node) => (total += lengthFor(node)) > MOST_COPIED);
}

/** Whether the linked files, counted once for each step that links them, pass the limit. */
export const linksTooMuch = (reading: Reading): boolean =>
  isTooMuch(reading.topology, (node) => linkedLength(reading, node));

/** Whether what the other format would have to repeat passes the limit. Nothing is copied to find out. */
export function copiesTooMuch(reading: Reading): boolean {
  if (reading.topology.language.can.linkFields) return linksTooMuch(reading);
  const { topology } = reading;
  const givenBy = memoizeWeak((node: TopologyNode) => outputOf(topology, node));
  return isTooMuch(topology, (node) => schemaLength(topology, node, givenBy));
}
