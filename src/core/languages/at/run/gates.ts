import { memoizeWeak } from '../../../base/memoize';
import { isHandOff } from '../../barnum/generated/plan';
import { listAt } from '../../../model/entries';
import { edgesBetween, edgesInto, groupBy } from '../../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../../model/model';

export interface Gates {
  /** Those that run whenever the node completes, before any of its edges is followed. */
  after(name: string): readonly TopologyNode[];
  /** Those that stand on the edge, in the order of their declaration. */
  on(edge: Edge): readonly TopologyNode[];
}

export const gatesOf = memoizeWeak((topology: Topology): Gates => {
  const placed: { gate: TopologyNode; after?: string; edge?: Edge }[] = [];
  for (const gate of topology.nodes) {
    // A gate that the flow names is an ordinary stop on it.
    if (gate.kind !== 'gate' || edgesInto(topology, gate.name).length > 0) continue;
    const [sources, targets] = [listAt(gate.entries, 'after'), listAt(gate.entries, 'before')];
    const guarded = sources.length === 0 ? targets.flatMap((name) => edgesInto(topology, name)) : [];
    for (const after of sources) {
      const edges = [...new Set(targets)].flatMap((to) => edgesBetween(topology, after, to)).filter(isHandOff);
      if (edges.length === 0) placed.push({ gate, after });
      guarded.push(...edges);
    }
    for (const edge of guarded.filter(isHandOff)) placed.push({ gate, edge });
  }
  const byPlace = groupBy(placed, ({ after, edge }) => edge ?? after);
  const at = (place: Edge | string): TopologyNode[] => byPlace.get(place)?.map(({ gate }) => gate) ?? [];
  return { after: at, on: at };
});
