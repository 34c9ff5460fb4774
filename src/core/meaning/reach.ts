import { edgesFrom } from '../model/lookup';
import type { Edge, Topology } from '../model/model';
import { gatesOf } from './gates';

/** The names that work can come to from `starts`, these and the gates on the way included. */
export function reachedFrom(
  topology: Topology,
  starts: readonly string[],
  follows: (edge: Edge) => boolean = () => true,
): Set<string> {
  const gates = gatesOf(topology);
  const reached = new Set(starts.flatMap((start) => [...gates.beforeStart(start).map(({ name }) => name), start]));
  for (const from of reached) {
    for (const { name } of gates.after(from)) reached.add(name);
    for (const edge of edgesFrom(topology, from).filter(follows)) {
      for (const { name } of gates.on(edge)) reached.add(name);
      reached.add(edge.to);
    }
  }
  return reached;
}
