import { quoted } from '../../../base/text/wording';
import type { Rule } from '../../../checks/rule';
import { isHandOff } from '../../../meaning/anchors';
import { testsOf } from '../../../meaning/edge-conditions';
import { flowOf } from '../../../meaning/flow';
import { canAllHold } from '../../../meaning/regions';
import { edgesFrom } from '../../../model/lookup';
import type { Edge, Topology } from '../../../model/model';

/** Whether `other` can be taken in a case that `edge` is for. */
function mayGoWith(topology: Topology, edge: Edge, other: Edge): boolean {
  const [own, others] = [testsOf(topology).get(edge), testsOf(topology).get(other)];
  if (!own || !others || own.subject !== others.subject) return true;
  return canAllHold(own.field.schema, [own.condition, others.condition]);
}

export const spentBound: Rule = {
  id: 'spent-bound',
  severity: 'info',
  summary:
    'Once the `max` of a loop is used up, no edge can be taken, so the branch ends without an error and short of what follows the loop.',
  *check(topology) {
    const bounded = topology.edges.filter((edge) => edge.max !== undefined && isHandOff(edge));
    if (bounded.length === 0) return;
    const flow = flowOf(topology);
    const exits = new Map(
      topology.edges
        .filter((edge) => isHandOff(edge) && flow.loopOf(edge.from) !== flow.loopOf(edge.to))
        .map((edge) => [flow.loopOf(edge.from), edge]),
    );
    const alwaysLeft = new Set(
      topology.edges
        .filter((edge) => isHandOff(edge) && edge.when === undefined && flow.loopOf(edge.from) !== flow.loopOf(edge.to))
        .map(({ from }) => flow.loopOf(from)),
    );
    for (const edge of bounded) {
      const { key, from, to, when, max = 0 } = edge;
      const loop = flow.loopOf(from);
      const exit = exits.get(loop);
      if (!exit || loop !== flow.loopOf(to) || alwaysLeft.has(loop)) continue;
      const isWayOn = (other: Edge): boolean =>
        isHandOff(other) && (other.max ?? Infinity) > max && mayGoWith(topology, edge, other);
      if (edgesFrom(topology, from).some(isWayOn)) continue;
      yield {
        at: { key, path: ['max'] },
        message: `Once max ${max} is used up, no edge leaves ${quoted(from)}${when === undefined ? '' : ` when ${when}`}. The branch then ends there without an error, and ${quoted(exit.to)} does not run.`,
      };
    }
  },
};
