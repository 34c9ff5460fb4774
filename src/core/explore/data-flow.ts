import { linkPath } from '../model/reading';
import { listAt } from '../model/entries';
import { fieldsOf, referredName } from '../model/fields';
import { nodeNamed } from '../model/lookup';
import type { Edge, Topology, TopologyNode } from '../model/model';
import { outputOf } from '../model/outputs';

/** A path's last part, which is all that a card has room for. */
export const shortName = (path: string): string => path.split(/\/(?!$)/).at(-1) ?? path;

/** The same file, or a folder and something in it. */
function overlap(a: string, b: string): boolean {
  const [one, other] = [`${linkPath(a)}/`, `${linkPath(b)}/`];
  return one.startsWith(other) || other.startsWith(one);
}

/** The paths that `reader` reads of what `writer` writes. */
export function filesBetween(writer: TopologyNode, reader: TopologyNode): string[] {
  const written = listAt(writer.entries, 'writes');
  return listAt(reader.entries, 'reads').filter((path) => written.some((other) => overlap(path, other)));
}

/** What an edge hands over: a schema's name or its fields, then the files that one end writes and the other reads. */
export function payloadOf(topology: Topology, edge: Edge): string[] {
  const [from, to] = [nodeNamed(topology, edge.from), nodeNamed(topology, edge.to)];
  // A Barnum step says what it takes, an agent what it gives. A node that failed gives nothing.
  const given = from && !edge.chosen && edge.onError === undefined ? outputOf(topology, from) : undefined;
  const schema = given ?? to?.inputSchema;
  const fields = fieldsOf(schema).map(({ name }) => name);
  const name = (given === undefined ? undefined : from?.outputRef) ?? referredName(schema);
  const value = name ?? (fields.length > 0 ? `{${fields.join(', ')}}` : undefined);
  return [...(value === undefined ? [] : [value]), ...(from && to ? filesBetween(from, to).map(shortName) : [])];
}
