import { stringIn } from '../../../carried/json';
import type { LoggedOutcome, LoggedResult, LoggedStep, LoggedTask, RunLog } from '../../../dry-run/real-run/log';
import { asArray, asObject, member, without, type Json, type JsonObject } from '../../../model/json';
import { SCRIPT_FILE } from '../folder/routes';
import { HAND_OFF_HEADING } from '../generated/instructions';

// The log of a folder export holds the routing script's own steps too. Here it is told as a run of the design.

const ERROR_OUTCOMES = new Map<Json | undefined, LoggedOutcome>([
  ['Timeout', 'timeout'],
  ['InvalidOutput', 'invalid-response'],
]);

const nameOf = (step: Json): string => stringIn(asObject(step), 'name') ?? '';
const nextOf = (step: Json | undefined): string[] =>
  asArray(member(step, 'next')).filter((name) => typeof name === 'string');
const scriptOf = (step: Json): Json | undefined => member(member(step, 'action'), 'script');

/** What a step is for. A reply only holds a node's output or failure. */
type Role = 'start' | 'dispatch' | 'skip' | 'reply' | 'node';

function roleOf(step: Json): Role {
  if (scriptOf(step) === `node ${SCRIPT_FILE} start`) return 'start';
  if (scriptOf(step) !== "echo '[]'") return 'node';
  if (member(step, 'finally') === `node ${SCRIPT_FILE} finally`) return 'dispatch';
  if (member(step, 'post') === undefined) return 'reply';
  return nextOf(step).length === 0 ? 'skip' : 'node';
}

const stepsIn = (config: Json | undefined): readonly Json[] => asArray(member(config, 'steps'));

export const isRoutedConfig = (config: Json | undefined): boolean =>
  stepsIn(config).some((step) => roleOf(step) === 'start');

/** The closing part of the instructions names steps that are left out. */
function withoutReplyRules(action: Json | undefined): JsonObject {
  const own = stringIn(asObject(action), 'instructions')?.split(HAND_OFF_HEADING)[0]?.trimEnd();
  return { ...asObject(action), ...(own !== undefined && { instructions: own }) };
}

/** The config with only the steps that are nodes of the design, each leading to the nodes that may follow it. */
export function withoutRouting(config: Json): JsonObject {
  const byName = new Map(stepsIn(config).map((step) => [nameOf(step), step]));
  const nodesAt = (name: string): string[] => {
    const step = byName.get(name);
    return step !== undefined && roleOf(step) === 'reply' ? nextOf(step) : [name];
  };
  const steps = stepsIn(config)
    .filter((step) => roleOf(step) === 'node')
    .map((step) => ({
      ...without(asObject(step), 'pre', 'post'),
      action: withoutReplyRules(member(step, 'action')),
      next: [...new Set(nextOf(step).flatMap(nodesAt))],
    }));
  return { ...asObject(config), steps };
}

/** One try at a node. It is the same object each time the log is read further. */
class NodeTask implements LoggedTask {
  readonly isFinally = false;
  readonly id: number;
  readonly try: number;
  readonly node: string;
  readonly from: readonly string[];
  readonly spawned: NodeTask[] = [];
  retry?: NodeTask;
  result?: LoggedResult;
  /** The task that holds its output or its failure. */
  reply?: LoggedTask;

  constructor(
    private readonly logged: LoggedTask,
    readonly isSkipped: boolean,
    readonly sender: NodeTask | undefined,
    readonly submittedAt: number,
  ) {
    const value = logged.value();
    const skipped = member(value, 'skipped');
    this.id = logged.id;
    this.try = logged.try;
    this.node = isSkipped && typeof skipped === 'string' ? skipped : logged.node;
    this.from = asArray(member(value, 'from')).filter((name) => typeof name === 'string');
    if (this.try === 1) sender?.spawned.push(this);
  }

  value = (): Json => member(this.logged.value(), 'input') ?? null;
  answer = (): Json | undefined => this.reply?.value();
}

export class RoutedLog {
  private readonly roles: ReadonlyMap<string, Role>;
  /** By node, the step that it names to say that it has failed. */
  private readonly failedSteps: ReadonlyMap<string, string | undefined>;
  private readonly steps: readonly LoggedStep[];
  private readonly tasks = new Map<LoggedTask | undefined, NodeTask>();

  constructor(config: Json | undefined) {
    const steps = stepsIn(config);
    this.roles = new Map(steps.map((step) => [nameOf(step), roleOf(step)]));
    this.failedSteps = new Map(steps.map((step) => [nameOf(step), nextOf(step).at(-1)]));
    this.steps = [...this.roles].flatMap(([name, role]) => (role === 'node' ? { name, isGenerated: false } : []));
  }

  /** Barnum's log, as far as it has been read, with only the tasks of nodes. */
  of(log: Omit<RunLog, 'source'>): Omit<RunLog, 'source'> {
    const isNode = ({ node, isFinally }: LoggedTask): boolean =>
      !isFinally && ['node', 'skip'].includes(this.roles.get(node) ?? '');
    const nodesBefore = [0];
    for (const task of log.completed) nodesBefore.push((nodesBefore.at(-1) ?? 0) + Number(isNode(task)));
    const done = log.completed.filter(isNode);
    for (const logged of log.tasks.filter((task) => isNode(task) && !this.tasks.has(task))) {
      const submittedAt = nodesBefore[logged.submittedAt] ?? 0;
      // What the script starts after a dropped task follows from that task.
      const sender = this.tasks.get(logged.sender) ?? this.tasks.get(done[submittedAt - 1]);
      this.tasks.set(logged, new NodeTask(logged, this.roles.get(logged.node) === 'skip', sender, submittedAt));
    }
    const last = log.completed.at(-1);
    const isOver = !!last?.isFinally && log.tasks.every(({ result }) => result);
    return {
      ...log,
      steps: this.steps,
      tasks: [...this.tasks.values()],
      completed: done.flatMap((logged, index) => this.complete(logged, index) ?? []),
      announced: log.announced + Number(!isOver),
      routed: { input: log.tasks[0]?.value() ?? {}, hasHalted: isOver && last?.result?.isDropped === true },
    };
  }

  /** To Barnum, a node that says it has failed has succeeded. */
  private complete(logged: LoggedTask, index: number): NodeTask | undefined {
    const task = this.tasks.get(logged);
    if (!task || !logged.result) return undefined;
    task.retry = this.tasks.get(logged.retry);
    task.reply = logged.spawned.find(({ node }) => this.roles.get(node) === 'reply');
    task.result = { ...logged.result, index };
    if (task.isSkipped) task.result = { ...task.result, outcome: 'skipped' };
    else if (task.reply && task.reply.node === this.failedSteps.get(task.node)) {
      const outcome = ERROR_OUTCOMES.get(member(task.answer(), 'error')) ?? 'failed';
      task.result = { ...task.result, outcome, isReported: true };
    }
    return task;
  }
}
