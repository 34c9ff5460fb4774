import { search } from '../../base/graph-search';
import { listed } from '../../base/text/wording';
import { isHandOff } from '../../meaning/anchors';
import { exclusion } from '../../meaning/edge-conditions';
import { backEdges } from '../../meaning/loops';
import { startingNodes } from '../../meaning/start';
import { entryAt } from '../../model/entries';
import { edgesFrom, edgesInto, groupBy, nodeNamed } from '../../model/lookup';
import type { Edge, Topology } from '../../model/model';
import { aboutNode, consequence, type ReportLine } from './report';

/** How often a node runs in one pass through the flow, if nothing waits for anything. */
interface Runs {
  readonly name: string;
  readonly times: number;
  /** No condition lies on the way, so `times` is more than a bound. */
  readonly isCertain: boolean;
  /** The nearest node, this one included, at which branches meet. */
  readonly join?: string;
}

const MOST_COUNTED = 1000;
/** Comparing the conditions of edges takes quadratic time. */
const MOST_COMPARED = 24;

/** The edges in groups, of each of which one pass takes one at most. */
function alternativesAmong(topology: Topology, edges: readonly Edge[]): Edge[][] {
  if (edges.length > MOST_COMPARED) return [...groupBy(edges, ({ from }) => from).values()];
  const groups: Edge[][] = [];
  for (const edge of edges) {
    const group = groups.find((others) =>
      others.every((other) => other.from === edge.from || exclusion(topology, edge, other)),
    );
    if (group) group.push(edge);
    else groups.push([edge]);
  }
  return groups;
}

function runsWithoutJoins(topology: Topology): Runs[] {
  const [starts, back] = [new Set(startingNodes(topology)), backEdges(topology)];
  const isForward = (edge: Edge): boolean => isHandOff(edge) && !edge.chosen && !back.has(edge);
  const runs = new Map<string, Runs>();
  for (const name of search(starts, (from) => edgesFrom(topology, from).filter(isForward)).postOrder.toReversed()) {
    const edges = edgesInto(topology, name).filter((edge) => isForward(edge) && runs.has(edge.from));
    const arrivals = alternativesAmong(topology, edges).map((group) =>
      group.reduce((most, { from }) => Math.max(most, runs.get(from)?.times ?? 0), 0),
    );
    if (starts.has(name)) arrivals.push(1);
    const times = Math.min(
      MOST_COUNTED + 1,
      arrivals.reduce((sum, count) => sum + count, 0),
    );
    const isCertain = edges.every(
      ({ from, when, entries }) => when === undefined && !entryAt(entries, 'weight') && runs.get(from)?.isCertain,
    );
    const inherited = edges.map(({ from }) => runs.get(from)).find((source) => source?.times === times)?.join;
    runs.set(name, { name, times, isCertain, join: arrivals.length > 1 ? name : inherited });
  }
  return [...runs.values()];
}

const WORDS = ['twice', 'three times', 'four times', 'five times'];

function sentence(runs: readonly Runs[], verb: string): string[] {
  const [first] = runs;
  if (!first) return [];
  const bound = first.isCertain ? '' : 'up to ';
  const often =
    first.times > MOST_COUNTED ? 'over 1,000 times' : bound + (WORDS[first.times - 2] ?? `${first.times} times`);
  return [`${listed(runs.map(({ name }) => name))} ${verb} ${often}${runs.length > 1 ? ' each' : ''}`];
}

/** For each node at which branches meet: who runs several times in Barnum, where the design runs them once. */
export function repeatedRuns(topology: Topology): ReportLine[] {
  return [...groupBy(runsWithoutJoins(topology), ({ join }) => join)].flatMap(([join, runs]) => {
    const node = join === undefined ? undefined : nodeNamed(topology, join);
    if (!node) return [];
    const parts = [
      ...sentence(
        runs.filter(({ isCertain }) => isCertain),
        'will run',
      ),
      ...sentence(
        runs.filter(({ isCertain }) => !isCertain),
        'may run',
      ),
    ];
    const reason = `Barnum has no join, so ${node.name} starts once for each branch that arrives, and sees only that branch.`;
    return consequence('weakened', aboutNode(node), `${parts.join(', and ')}. ${reason}`);
  });
}
