import { promptFileOf } from '../../meaning/job';
import { memoizeWeak } from '../../base/memoize';
import type { LoweredConfig } from '../../languages/barnum/carried/lower';
import type { Step } from '../../languages/barnum/config';
import { isHandOff } from '../../meaning/anchors';
import { reachedFrom } from '../../meaning/reach';
import { exitsOf, handsOverNothing, planSteps, type Plan } from '../../languages/barnum/generated/plan';
import { arrivalsAt, ownCondition } from '../../languages/barnum/generated/value-schema';
import { decodeEntries } from '../../carried/entries';
import { listed, listedInFull, quoted } from '../../base/text/wording';
import { member } from '../../model/json';
import { groupBy, nodeNamed } from '../../model/lookup';
import type { Edge, Entry, Topology, TopologyNode } from '../../model/model';
import { outputOf } from '../../model/outputs';
import { barnumConsequences } from './barnum-consequences';
import { aboutEdge, aboutNode, aboutSchema, consequence, line, THE_TOPOLOGY, type ReportLine } from './report';

const keysOf = (entries: readonly Entry[]): string[] => [...new Set(entries.map(({ key }) => key))];
const noEffect = (keys: readonly string[]): string =>
  `${listedInFull(keys)} ${keys.length > 1 ? 'have' : 'has'} no effect in Barnum.`;
const wasGenerated = (step: Step | undefined, part: string): boolean =>
  member(step?.carried?.generated, part) !== undefined;

/** The fields that a generated script or paragraph says, so that they do have an effect. */
const RESTATED: Partial<Record<TopologyNode['kind'], readonly string[]>> = {
  action: ['commands'],
  gate: ['after', 'before', 'run', 'behavior'],
};

interface Context {
  readonly plan: Plan;
  /** The further steps of each gate that needs several. */
  readonly copiesOf: ReadonlyMap<string | undefined, readonly TopologyNode[]>;
  readonly stepOf: (name: string) => Step | undefined;
  /** The nodes from which a value may arrive at a step. */
  readonly sendersTo: (node: TopologyNode) => ReadonlySet<string>;
}

function conditionFault({ plan, stepOf, sendersTo }: Context, edge: Edge): string | undefined {
  if (edge.chosen) return 'Barnum does not enforce it';
  if (!ownCondition(edge)) return 'Barnum cannot enforce it: it does not test the output of this edge’s source';
  const target = plan.gatesOn(edge)[0] ?? nodeNamed(plan.topology, edge.to);
  if (target && (target.inputSchema !== undefined || target.inputLink !== undefined)) {
    return `"${target.name}" has a schema of its own, which is never narrowed`;
  }
  if (target && wasGenerated(stepOf(target.name), 'value_schema')) {
    const senders = sendersTo(target);
    if (senders.size === (senders.has(edge.from) ? 1 : 0)) return undefined;
  }
  return `another edge into "${target?.name ?? edge.to}" may let the same value in`;
}

function edgeLines(context: Context, edge: Edge): ReportLine[] {
  const subject = aboutEdge(edge);
  if (!isHandOff(edge))
    return [line('carried', subject, 'Barnum has no error edges: a task that fails is retried or dropped.')];
  const source = context.stepOf(edge.from);
  if (!source) return [line('carried', subject, `No step is named "${edge.from}", so nothing can take this edge.`)];
  const lines: ReportLine[] = [];
  const isTold = wasGenerated(source, 'handOff');
  const fault = edge.when === undefined ? undefined : conditionFault(context, edge);
  if (fault) {
    const stated = isTold ? 'is stated in the instructions, but' : 'is not stated to the step, and';
    const effect = `${edge.from} may hand over to ${edge.to} even when ${edge.when} does not hold`;
    lines.push(consequence('weakened', subject, `${effect}. The condition ${stated} ${fault}.`));
  }
  if (!edge.chosen && edge.when === undefined && !wasGenerated(source, 'script')) {
    const asker = isTold ? 'the instructions ask for it' : 'the step has to take it by itself';
    lines.push(line('weakened', subject, `It is always taken in .at. In Barnum "next" only permits it, and ${asker}.`));
  }
  if (edge.entries.length > 0) lines.push(line('carried', subject, noEffect(keysOf(edge.entries))));
  return lines;
}

function nodeLines(
  { plan, copiesOf }: Context,
  node: TopologyNode,
  step: Step,
  started: ReadonlySet<string>,
): ReportLine[] {
  const { topology } = plan;
  const weakenings: string[] = [];
  if ((node.kind === 'action' || node.kind === 'orchestrator') && step.kind === 'Pool')
    weakenings.push(`It becomes a Pool step whose instructions describe the ${node.kind}’s job.`);
  const promptFile = promptFileOf(node.entries);
  if (promptFile) weakenings.push(`Its prompt is the file ${promptFile}, which the instructions only point to.`);
  const copies = copiesOf.get(node.name) ?? [];
  if (copies.length > 0)
    weakenings.push(
      `It stands before ${copies.length + 1} steps, and is copied for each: every branch is checked by itself.`,
    );
  if (member(step.carried?.restated, 'timeout'))
    weakenings.push('timeout becomes options.timeout, which Barnum 0.2.4 passes on but does not enforce.');
  if (topology.root && !started.has(node.name))
    weakenings.push('No hand-off leads to it from the entry, so it runs only if --initial-state names it.');
  const fields = keysOf(decodeEntries(step.carried?.fields)).filter((key) => !RESTATED[node.kind]?.includes(key));
  const unsaid = fields.filter((key) => (key !== 'description' && key !== 'prompt') || !wasGenerated(step, 'opening'));
  const isUnchecked = outputOf(topology, node) !== undefined && !exitsOf(plan, node).some(isHandOff);
  const carried = [
    ...unsaid.map((key) => (key === 'retry' && member(step.carried?.restated, key) ? 'the rest of retry' : key)),
    ...(isUnchecked ? ['its output schema'] : []),
  ];
  return [
    ...weakenings.map((message) => line('weakened', aboutNode(node), message)),
    ...(carried.length > 0 ? [line('carried', aboutNode(node), noEffect(carried))] : []),
  ];
}

/** What Barnum will not do as the topology says. */
export function barnumReport(topology: Topology, lowered: LoweredConfig): ReportLine[] {
  const plan = planSteps(topology);
  const context: Context = {
    plan,
    copiesOf: groupBy(plan.steps, (step) => plan.gatePlacement(step)?.copyOf),
    stepOf: (name) => lowered.steps.get(nodeNamed(topology, name)?.key ?? ''),
    sendersTo: memoizeWeak(
      (node: TopologyNode) =>
        new Set(arrivalsAt(plan, node).flatMap((edge) => (handsOverNothing(plan, edge) ? [] : edge.from))),
    ),
  };
  const started = reachedFrom(topology, plan.roots, isHandOff);
  const record = [...lowered.steps.values()].find(({ carried }) => carried?.topology)?.carried?.topology;
  const sections = [
    ...(topology.name === undefined ? [] : ['The name']),
    ...(topology.patterns.length > 0 ? ['patterns'] : []),
    ...keysOf(decodeEntries(member(record, 'sections'))),
  ];
  const roots = `Barnum has one entrypoint, so a generated step starts ${listed(plan.roots.map(quoted))}.`;
  const converted = topology.nodes.flatMap((node) => {
    const step = lowered.steps.get(node.key);
    return step ? { node, isForModel: step.kind === 'Pool' } : [];
  });
  return [
    ...barnumConsequences(topology, converted),
    ...(plan.roots.length > 1 ? [line('weakened', THE_TOPOLOGY, roots)] : []),
    ...(sections.length > 0 ? [line('carried', THE_TOPOLOGY, noEffect(sections))] : []),
    ...topology.nodes.flatMap((node) => {
      const step = lowered.steps.get(node.key);
      const reason =
        node.kind === 'gate' ? 'Its after and before give it no place in the flow' : 'It is not in the flow';
      return step
        ? nodeLines(context, node, step, started)
        : [line('carried', aboutNode(node), `${reason}, so no step stands for it.`)];
    }),
    ...topology.edges.flatMap((edge) => edgeLines(context, edge)),
    ...topology.schemas.map((named) =>
      line('carried', aboutSchema(named), 'Barnum has no named schemas: each step that needs it gets a copy.'),
    ),
  ];
}
