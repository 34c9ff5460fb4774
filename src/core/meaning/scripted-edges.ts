import { entryAt } from '../model/entries';
import { nodeNamed } from '../model/lookup';
import type { Edge, Topology } from '../model/model';

/** Whether a script alone picks this edge. No instructions reach a script, so a condition or a bound has no effect. */
export function isChosenByScript(topology: Topology, edge: Edge): boolean {
  const source = edge.chosen ? nodeNamed(topology, edge.from) : undefined;
  return source?.kind === 'action' && (source.entries.length === 0 || entryAt(source.entries, 'script') !== undefined);
}
