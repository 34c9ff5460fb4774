import { startingNodes } from '../../barnum/generated/plan';
import { allConditions } from '../../../model/schema/usage';
import { textAt } from '../../../model/entries';
import { edgesInto, nodeNamed } from '../../../model/lookup';
import type { Topology } from '../../../model/model';
import { errorHandler, fallbackIn } from './failure';

/** The declared entry, or else each node that the flow begins with. A fallback or error handler waits to be called. */
export function startNodes(topology: Topology): string[] {
  const entry = textAt(topology.sections, 'interface', 'entry');
  if (entry !== undefined && nodeNamed(topology, entry)) return [entry];
  const fallbacks = topology.nodes.flatMap(({ entries }) =>
    ['on-fail', 'on-timeout'].map((key) => fallbackIn(textAt(entries, key))),
  );
  const standby = new Set([...fallbacks, errorHandler(topology)]);
  const roots = startingNodes(topology);
  const willing = roots.filter((name) => !standby.has(name));
  if (roots.length > 0) return willing.length > 0 ? willing : roots;
  return topology.nodes
    .filter(({ kind }) => kind === 'agent')
    .slice(0, 1)
    .map(({ name }) => name);
}

/** An orchestrator that conditions test but no edge leads to decides before anything else runs. */
export function leadingOrchestrator(topology: Topology): string | undefined {
  const name = topology.nodes.find(({ kind }) => kind === 'orchestrator')?.name;
  const isTested = allConditions(topology).some(({ condition }) => condition.node === name);
  return name !== undefined && isTested && edgesInto(topology, name).length === 0 ? name : undefined;
}
