import { promptFileOf } from '../../meaning/job';
import { listedInFull } from '../../base/text/wording';
import { planFolder, type FolderPlan } from '../../languages/barnum/folder/plan';
import { errorHandler } from '../../meaning/failure';
import { reachedFrom } from '../../meaning/reach';
import { entryAt, listAt, textAt } from '../../model/entries';
import { parseCondition } from '../../model/condition';
import type { Edge, Entry, Topology, TopologyNode } from '../../model/model';
import { aboutEdge, aboutNode, line, THE_TOPOLOGY, type ReportLine, type Subject } from '../convert/report';

/** The fields that the script follows, or that the instructions state. */
const FOLLOWED = new Set(
  `prompt description commands run checks source members max-rounds termination after before behavior join skip retry
  on-fail on-timeout timeout invocation options script pre post finally race tolerance weight finish`.split(/\s+/),
);

/** The fields that would change how a run goes, and what happens in their place. */
const NOT_DONE: Readonly<Record<string, string>> = {
  wait: 'The edge is taken at once: nothing waits.',
  per: 'The edge is taken once, and not once for each item.',
  scale: 'One agent does the work: it is not spread over several.',
  'circuit-breaker': 'Its circuit-breaker never opens.',
  compensates: 'It is not started to undo another node’s work.',
};

function fieldLines(subject: Subject, entries: readonly Entry[]): ReportLine[] {
  const keys = [...new Set(entries.map(({ key }) => key))].filter((key) => !FOLLOWED.has(key));
  const idle = keys.filter((key) => !Object.hasOwn(NOT_DONE, key));
  return [
    ...keys.filter((key) => !idle.includes(key)).map((key) => line('weakened', subject, NOT_DONE[key] ?? '')),
    ...(idle.length > 0
      ? [line('carried', subject, `${listedInFull(idle)} ${idle.length > 1 ? 'have' : 'has'} no effect in Barnum.`)]
      : []),
  ];
}

function shortcomings(plan: FolderPlan, node: TopologyNode, reached: ReadonlySet<string>): (string | false)[] {
  const { kind, name, entries } = node;
  if (!reached.has(name) && kind === 'orchestrator') return [];
  const { by, commands } = plan.jobOf(node);
  const [skip, promptFile] = [textAt(entries, 'skip'), promptFileOf(entries)];
  const retry = entryAt(entries, 'retry')?.entries ?? [];
  const byModel = by === 'agent' && kind !== 'agent' && kind !== 'orchestrator';
  return [
    !reached.has(name) && `Nothing leads to it, so it runs only if the run is started with START_AT=${name}.`,
    byModel && commands.length > 0 && 'A model is asked to run its commands, since an output is wanted of it.',
    byModel && commands.length === 0 && kind === 'gate' && 'It has no script to run, so a model does the checking.',
    byModel && commands.length === 0 && kind === 'action' && 'It has no commands, so a model is asked to carry it out.',
    kind === 'group' && 'One agent speaks for all its members.',
    by === 'agent' &&
      !!entryAt(entries, 'timeout') &&
      'The agent is told its timeout, but Barnum 0.2.4 does not enforce it.',
    retry.some(({ key }) => key !== 'max' && key !== 'non-retryable') && 'It is retried at once, with no backoff.',
    skip !== undefined && !parseCondition(skip) && `It is never skipped: "${skip}" is no condition on an output.`,
    promptFile !== undefined && `Its prompt is the file ${promptFile}, which the instructions only point to.`,
  ];
}

/** The scripts that a node's commands start, by a path from the folder. */
const scriptsOf = ({ kind, entries }: TopologyNode): string[] =>
  listAt(entries, kind === 'gate' ? 'run' : 'commands').flatMap(
    (command) => /^(?:(?:ba)?sh\s+)?([\w.-]+(?:\/[\w.-]+)+|[\w.-]+\.sh)(?=\s|$)/.exec(command)?.[1] ?? [],
  );

function edgeLines(edge: Edge): ReportLine[] {
  const subject = aboutEdge(edge);
  const notes = [
    entryAt(edge.entries, 'race') && 'An agent that loses the race is not stopped. Its answer is ignored.',
    edge.when !== undefined && !parseCondition(edge.when) && 'Its condition cannot be read, so it is never taken.',
  ];
  return [
    ...notes.flatMap((note) => (note ? line('weakened', subject, note) : [])),
    ...fieldLines(subject, edge.entries),
  ];
}

/** What a routed folder will not do as the design says. */
export function folderReport(topology: Topology): ReportLine[] {
  const plan = planFolder(topology);
  const rescuers = plan.nodes.flatMap((node) => plan.rescuersOf(node));
  const reached = reachedFrom(topology, [...plan.start, ...rescuers, errorHandler(topology) ?? '']);
  const sections = topology.sections.filter(({ key }) => !['meta', 'roles', 'interface'].includes(key));
  return [
    ...(plan.start.length === 0
      ? [line('weakened', THE_TOPOLOGY, 'There is no node to start with, so a run does nothing.')]
      : []),
    ...fieldLines(THE_TOPOLOGY, sections),
    ...plan.nodes.flatMap((node) => [
      ...shortcomings(plan, node, reached).flatMap((note) => (note ? line('weakened', aboutNode(node), note) : [])),
      ...scriptsOf(node).map((path) =>
        line('weakened', aboutNode(node), `It fails until you put ${path} into the folder, where its commands run.`),
      ),
      ...fieldLines(aboutNode(node), node.entries),
    ]),
    ...topology.edges.flatMap(edgeLines),
  ];
}
