import { listed } from '../../base/text/wording';
import { isHandOff } from '../../meaning/anchors';
import { errorHandler, policyOf } from '../../meaning/failure';
import { gatesOf } from '../../meaning/gates';
import { joinedSources } from '../../meaning/joins';
import { endsRun } from '../../meaning/start';
import { entryAt, textAt } from '../../model/entries';
import type { Topology, TopologyNode } from '../../model/model';
import type { Reading } from '../../model/reading';

/** Whether the steps are Barnum's own kind, which choose what comes next. Then a script has nothing to decide. */
export function routesItself({ topology, runsAsDesigned }: Reading): boolean {
  if (runsAsDesigned) return false;
  const hasOwnScript = ({ entries }: TopologyNode): boolean =>
    ['script', 'pre', 'post', 'finally'].some((key) => textAt(entries, key) !== undefined);
  return (
    (topology.language.can.chooseSuccessors && !topology.root) ||
    entryAt(topology.sections, 'entrypoint') !== undefined ||
    topology.edges.some(({ chosen }) => chosen) ||
    topology.nodes.some(hasOwnScript)
  );
}

/** What would go wrong in a one-file config, the worst first. */
function needsOf(topology: Topology): string[] {
  const { nodes, edges } = topology;
  const person = nodes.find(({ kind }) => kind === 'human');
  const join = nodes.find(({ name }) => joinedSources(topology, name).length > 1);
  const bounded = edges.find(({ max }) => max !== undefined);
  const recovers = (node: TopologyNode): boolean => (policyOf(node, false)?.value ?? 'halt') !== 'halt';
  const needs = [
    person && `a model would answer for the person at ${person.name}`,
    join && `${join.name} would run once for each branch that reaches it`,
    bounded && `max ${bounded.max} would stop nothing`,
    (!edges.every(isHandOff) || nodes.some(recovers) || errorHandler(topology)) && 'nothing would follow a failure',
    edges.some(({ when }) => when !== undefined) && 'a model would decide which conditions hold',
    nodes.some(({ entries }) => entryAt(entries, 'skip')) && 'nothing would be skipped',
    edges.some((edge) => endsRun(edge) || ['race', 'weight'].some((key) => entryAt(edge.entries, key))) &&
      'race, weight and finish would have no effect',
    nodes.some((node) => gatesOf(topology).placesOf(node).length > 0) && 'an agent could end its branch unchecked',
  ];
  return needs.filter((need) => typeof need === 'string');
}

export interface Advice {
  readonly take: 'folder' | 'file';
  readonly reason: string;
}

/** Which of the two Barnum exports to take, and why. */
export function exportAdvice(reading: Reading): Advice {
  if (routesItself(reading))
    return { take: 'file', reason: 'The one-file config is enough: its steps choose for themselves what comes next.' };
  const needs = needsOf(reading.topology).slice(0, 3);
  if (needs.length > 0) return { take: 'folder', reason: `Take the folder. In a one-file config ${listed(needs)}.` };
  if (reading.runsAsDesigned)
    return { take: 'folder', reason: 'Take the folder: this config needs its routing script.' };
  return {
    take: 'file',
    reason: 'The one-file config is enough: the design has no condition, loop, join, gate or approval to enforce.',
  };
}
