import { diagramOf, type Card, type Diagram, type Line } from '../diagram/diagram';
import type { Attempt } from '../dry-run/attempt';
import { edgesFrom, groupBy, nodeAt, nodeNamed } from '../model/lookup';
import type { Edge, ElementKey, Topology, TopologyNode } from '../model/model';

/** One step of a presentation. */
export interface Stop {
  readonly node: TopologyNode;
  /** The edges that lead on: all of them in the flow, and those that were taken in a scenario. */
  readonly exits: readonly Edge[];
  /** What the node did there, in a scenario. */
  readonly attempt?: Attempt;
}

const leadsOn = ({ kind, back }: Line): boolean => kind !== 'relation' && !back;

/**
 * Every node once, as the picture is read: none before all that lead to it, one branch to its end before the next,
 * and the nodes off the flow last.
 */
export function flowTour(topology: Topology): Stop[] {
  const { cards, lines } = diagramOf(topology);
  const flow = lines.filter(leadsOn);
  const exits = groupBy(flow, ({ source }) => source);
  const awaited = new Map([...groupBy(flow, ({ target }) => target)].map(([key, { length }]) => [key, length]));
  const visited = new Set<string>();

  function walkFrom({ key: first }: Card): void {
    const due = [first];
    for (let key = due.pop(); key !== undefined; key = due.pop()) {
      if (visited.has(key)) continue;
      visited.add(key);
      for (const { target } of exits.get(key)?.toReversed() ?? []) {
        awaited.set(target, (awaited.get(target) ?? 0) - 1);
        if (awaited.get(target) === 0) due.push(target);
      }
    }
  }

  const roots = cards.filter(({ key }) => exits.has(key) && !awaited.has(key));
  roots.filter(({ flags }) => flags?.some(({ role }) => role === 'start')).forEach(walkFrom);
  roots.forEach(walkFrom);
  cards.forEach(walkFrom);
  return [...visited].flatMap((key) => {
    const node = nodeAt(topology, key);
    return node ? [{ node, exits: nodeNamed(topology, node.name) === node ? edgesFrom(topology, node.name) : [] }] : [];
  });
}

/** A stop for each attempt, so a node on a loop is shown each time round. */
export function scenarioTour(topology: Topology, attempts: readonly Attempt[]): Stop[] {
  return attempts.flatMap((attempt) => {
    const node = nodeNamed(topology, attempt.node);
    const taken = new Set(attempt.edges.filter((verdict) => verdict.taken).map(({ key }) => key));
    return node ? [{ node, attempt, exits: edgesFrom(topology, node.name).filter(({ key }) => taken.has(key)) }] : [];
  });
}

/** The card that shows a stop: the node's own, or that of the folded frame which hides it. */
export const cardKeyOf = ({ cards }: Diagram, { node }: Stop): ElementKey =>
  cards.find(({ members }) => members?.some(({ key }) => key === node.key))?.key ?? node.key;
