import { listed } from '../../base/text/wording';
import { isHandOff } from '../../meaning/anchors';
import { errorHandler, fallbacksOf, policyOf } from '../../meaning/failure';
import { backEdges } from '../../meaning/loops';
import { entryAt, listAt, textAt } from '../../model/entries';
import { edgesFrom, nodeNamed } from '../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../model/model';
import { repeatedRuns } from './repeated-runs';
import { aboutEdge, aboutNode, consequence, type ReportLine } from './report';

/** A node that has become a step. */
export interface Converted {
  readonly node: TopologyNode;
  /** A model does its work, and no script. */
  readonly isForModel: boolean;
}

const about = (node: TopologyNode, message: string): ReportLine => consequence('weakened', aboutNode(node), message);

function modelsInCharge(topology: Topology, { node, isForModel }: Converted): ReportLine[] {
  const { kind, name, entries } = node;
  if (!isForModel) return [];
  if (kind === 'human') {
    const next = [
      ...new Set(
        edgesFrom(topology, name)
          .filter(isHandOff)
          .map(({ to }) => to),
      ),
    ];
    const unapproved = next.length > 0 ? `, so ${listed(next)} will run unapproved` : '';
    return [about(node, `No person will be asked at ${name}${unapproved}. A model answers in their place.`)];
  }
  if (kind === 'gate') return [about(node, `A model will decide whether ${name} passes. No script checks it.`)];
  if (kind === 'action' && listAt(entries, 'commands').length > 0)
    return [
      about(node, `A model will be asked to run the commands of ${name}. A script could not decide what to hand on.`),
    ];
  if (kind === 'group')
    return [about(node, `One model will play all of ${name}. Barnum has no conversation between agents.`)];
  return [];
}

function uncountedEdge(topology: Topology, edge: Edge): ReportLine[] {
  const { from, to, max } = edge;
  if (max === undefined) return [];
  const effect = backEdges(topology).has(edge)
    ? `The loop from ${from} back to ${to} may never end`
    : `${from} may hand over to ${to} any number of times`;
  return [
    consequence(
      'weakened',
      aboutEdge(edge),
      `${effect}. Barnum does not count, and no agent remembers how much of max ${max} is used.`,
    ),
  ];
}

function lostRescues(topology: Topology, { node }: Converted): ReportLine[] {
  const { name } = node;
  const caught = edgesFrom(topology, name).filter((edge) => !isHandOff(edge));
  const rescuers = [...new Set([...caught.map(({ to }) => to), ...fallbacksOf(node)])];
  const policy = policyOf(node, false)?.value;
  const lines: string[] = [];
  if (rescuers.length > 0)
    lines.push(`If ${name} fails, ${listed(rescuers)} will not take over. Barnum drops the task.`);
  if (policy === 'bounce-back')
    lines.push(`If ${name} fails, the work will not go back to be mended. Barnum drops the task.`);
  if (policy === 'skip' || policy === 'continue')
    lines.push(`If ${name} fails, its branch will end there. Barnum has no on-fail: ${policy}.`);
  if (errorHandler(topology) === name)
    lines.push(`${name} will not be called when a task fails. Barnum has no error handler.`);
  return lines.map((message) => about(node, message));
}

function ignoredFields({ node }: Converted): ReportLine[] {
  const [skip, denied] = [textAt(node.entries, 'skip'), listAt(node.entries, 'disallowed-tools')];
  return [
    ...(skip ? [about(node, `${node.name} will run even when ${skip}. Barnum has no skip.`)] : []),
    ...(denied.length > 0
      ? [
          about(
            node,
            `Nothing will keep ${node.name} from using ${listed(denied, 'or')}. Any agent in the pool may take its task.`,
          ),
        ]
      : []),
  ];
}

const EDGE_ATTRIBUTES: Record<string, (edge: Edge) => string> = {
  race: ({ to }) => `${to} will run to its end even if it loses the race. Barnum cancels nothing.`,
  weight: ({ from, to }) => `${to} will not get its share of the work of ${from}. Barnum draws no lots.`,
  finish: ({ from, to }) =>
    `The run will not end on the edge from ${from} to ${to}. Barnum goes on while any task is left.`,
};

const ignoredAttributes = (edge: Edge): ReportLine[] =>
  Object.entries(EDGE_ATTRIBUTES)
    .filter(([key]) => entryAt(edge.entries, key))
    .map(([, describe]) => consequence('weakened', aboutEdge(edge), describe(edge)));

/** What a run of the one-file config does that the design does not, the gravest kinds first. */
export function barnumConsequences(topology: Topology, steps: readonly Converted[]): ReportLine[] {
  const edges = topology.edges.filter((edge) => isHandOff(edge) && nodeNamed(topology, edge.from));
  return [
    ...steps.flatMap((step) => modelsInCharge(topology, step)),
    ...repeatedRuns(topology),
    ...edges.flatMap((edge) => uncountedEdge(topology, edge)),
    ...steps.flatMap((step) => lostRescues(topology, step)),
    ...steps.flatMap(ignoredFields),
    ...edges.flatMap(ignoredAttributes),
  ];
}
