import { counted } from '../../base/text/wording';
import { anchoredGate } from '../../meaning/anchors';
import { firstNodes } from '../../meaning/start';
import { refuse, type Refusal } from '../../model/command';
import { member, type Json } from '../../model/json';
import { groupBy, nodeNamed } from '../../model/lookup';
import type { Topology } from '../../model/model';
import type { Task, Turn } from '../attempt';
import { endingOf, scenarioOf } from '../recording';
import { failureResponse, TIMEOUT_RESPONSE } from '../response';
import { attemptLimit, run } from '../run';
import type { Runnable } from '../runner';
import { visitsIn, type Scenario } from '../scenario';
import { isLoggedVisit, type LoggedOutcome, type LoggedTask, type RunLog } from './log';
import { inFigures } from './tally';

/** One visit of a real run, as plain data that a worker can be sent. */
export interface RecordedVisit {
  readonly node: string;
  /** One for each try that completed. */
  readonly outcomes: readonly LoggedOutcome[];
  readonly spawned: readonly Task[];
  /** What its last try gave, where the log has it. */
  readonly answer?: Json;
}

export interface Recording {
  readonly start: readonly Task[];
  /** First in, first out, which is the order of a dry run whatever order they completed in. */
  readonly visits: readonly RecordedVisit[];
  readonly unfinished: number;
  /** How many tasks `finally` hooks handed over. A dry run runs no script, so it cannot have them. */
  readonly fromHooks: number;
  readonly routed?: RunLog['routed'];
}

const asTask = (task: LoggedTask): Task => ({ kind: task.node, value: task.value() });

/** What a scenario of the design needs of a log. */
export function recordingOf(log: RunLog, design: Topology): Recording | Refusal {
  const [attempts, limit] = [log.tasks.filter(({ isFinally }) => !isFinally).length, attemptLimit(design)];
  if (attempts === 0) return refuse('The log has no task.');
  if (attempts > limit)
    return refuse(
      `The run has ${inFigures(attempts)} attempts, and a scenario of this design may have ${inFigures(limit)}.`,
    );
  const first = log.tasks.filter((task) => !task.sender && isLoggedVisit(task));
  const start = first.map(asTask);
  // The routing script starts its tasks in the order of a dry run.
  const queue = log.routed
    ? log.tasks.filter((task) => isLoggedVisit(task) && task.result?.outcome !== 'skipped')
    : first;
  const visits: RecordedVisit[] = [];
  let unfinished = 0;
  for (const task of queue) {
    const tries = [task];
    for (const { retry } of tries) if (retry) tries.push(retry);
    const { spawned, result, answer } = tries.at(-1) ?? task;
    if (!result) unfinished++;
    visits.push({
      node: task.node,
      outcomes: tries.flatMap((one) => one.result?.outcome ?? []),
      spawned: spawned.map(asTask),
      answer: answer?.(),
    });
    if (!log.routed) queue.push(...spawned);
  }
  const fromHooks = log.tasks.filter((task) => task.sender?.isFinally && task.try === 1).length;
  return { start, visits, unfinished, fromHooks, routed: log.routed };
}

export interface Converted {
  readonly scenario: Scenario;
  readonly name: string;
  /** What the log did not allow, each in a sentence. */
  readonly remarks: readonly string[];
}

const FAILURES: Record<Exclude<LoggedOutcome, 'accepted' | 'skipped'>, Json> = {
  'invalid-response': 'An invalid response. The log does not hold its text.',
  failed: failureResponse(),
  timeout: TIMEOUT_RESPONSE,
};

function responder(
  topology: Runnable,
  visits: readonly RecordedVisit[],
  hasAnswers: boolean,
): (turn: Turn) => Json | undefined {
  const waiting = new Map([...groupBy(visits, ({ node }) => node)].map(([node, own]) => [node, own.values()]));
  let visit: RecordedVisit | undefined;
  return (turn) => {
    if (turn.try === 1) visit = waiting.get(turn.node.name)?.next().value;
    // Barnum may retry more often than it was told to. The last try that the design allows then ends as the task did.
    const outcome = visit?.outcomes.at(turn.try === turn.tries ? -1 : turn.try - 1);
    if (!visit || !outcome || outcome === 'skipped') return undefined;
    if (hasAnswers && outcome === 'accepted') return visit.answer ?? {};
    const type = turn.try === visit.outcomes.length ? member(visit.answer, 'error') : undefined;
    if (hasAnswers && outcome === 'failed' && typeof type === 'string') return failureResponse(type);
    if (outcome === 'accepted') return topology.runner.responseBehind(topology, turn.speaksFor, visit.spawned);
    const failure = FAILURES[outcome];
    // A node that may answer in prose would pass with the text that stands for an invalid response.
    const passes = typeof failure === 'string' && !topology.runner.faultIn(topology, turn.speaksFor, failure);
    return passes ? failureResponse('InvalidOutput') : failure;
  };
}

function firstDifference(real: readonly string[], dry: readonly string[]): string | undefined {
  const [inReal, inDry] = [groupBy(real, String), groupBy(dry, String)];
  const times = (counts: typeof inReal, name: string): number => counts.get(name)?.length ?? 0;
  const name = [...real, ...dry].find((one) => times(inReal, one) !== times(inDry, one));
  if (name === undefined) return undefined;
  return `It fails: ${name} had ${counted(times(inReal, name), 'task')} in the real run, and gets ${times(inDry, name) || 'none'} in a dry run with what the log holds.`;
}

function atMostAsOften(names: readonly string[], allowed: readonly string[]): string[] {
  const left = new Map([...groupBy(allowed, String)].map(([name, own]) => [name, own.values()]));
  return names.filter((name) => left.get(name)?.next().done === false);
}

/** A routed run begins where the design does, unless it was started at another node. */
function routedStart(topology: Runnable, [first]: readonly Task[], value: Json): Task[] {
  const isElsewhere = first && !firstNodes(topology).includes(first.kind) && !anchoredGate(topology, first.kind);
  return (isElsewhere ? [first.kind] : topology.runner.entries(topology)).map((kind) => ({ kind, value }));
}

/** A scenario that expects what the real run did. It fails if the design, given the same answers, does otherwise. */
export function scenarioFrom(
  topology: Runnable,
  { start: initial, visits, unfinished, fromHooks, routed }: Recording,
): Converted {
  const isDrawn = (name: string): boolean => nodeNamed(topology, name) !== undefined;
  // Laid over a config whose steps choose what follows, the outputs are no responses.
  const hasAnswers = routed !== undefined && !topology.language.can.chooseSuccessors;
  const start = hasAnswers
    ? routedStart(topology, initial, routed.input)
    : initial.flatMap((task, index) => (isDrawn(task.kind) ? [task] : (visits[index]?.spawned ?? [])));
  const dry = run(topology, start, responder(topology, visits, hasAnswers));
  const real = visits.map(({ node }) => node).filter(isDrawn);
  // Branches run at the same time, so at a halt some have got further than a dry run takes them.
  const haveHalted = routed?.hasHalted === true && dry.status === 'failed';
  const compared = haveHalted ? atMostAsOften(real, visitsIn(dry.attempts)) : real;
  const difference = firstDifference(compared, visitsIn(dry.attempts));
  const scenario = scenarioOf(dry, start);
  const hasInvalid = visits.some(({ outcomes }) => outcomes.includes('invalid-response'));
  const remarks = [
    difference,
    compared.length < real.length &&
      `It leaves out ${counted(real.length - compared.length, 'task')} of other branches, since a dry run halts sooner.`,
    unfinished > 0 && `It has no last response for ${counted(unfinished, 'unfinished task')}.`,
    fromHooks > 0 && `It leaves out ${counted(fromHooks, 'task')} from finally hooks.`,
    hasInvalid && 'A placeholder stands for each invalid response, since the log does not hold them.',
  ];
  return {
    scenario: difference ? { ...scenario, expect: { visits: real } } : scenario,
    name:
      difference || unfinished > 0
        ? 'Real run'
        : `Real run: ${endingOf(dry).replace(/^./, (first) => first.toLowerCase())}`,
    remarks: remarks.filter((remark) => typeof remark === 'string'),
  };
}
