import { counted, listed } from '../../../base/text/wording';
import { textAt } from '../../../model/entries';
import type { Json } from '../../../model/json';
import { edgesFrom, groupBy, nodeNamed } from '../../../model/lookup';
import type { Topology, TopologyNode } from '../../../model/model';
import type { Attempt, EdgeVerdict, Engine, HookRun, Outcome, Task, Turn } from '../../../dry-run/attempt';
import { isSilence, mishapIn, NO_RESPONSE } from '../../../dry-run/response';
import { HANDS_ON } from '../generated/script';
import { judgeResponse, valueFault } from './response';

interface Job {
  readonly step: TopologyNode;
  readonly value: Json;
  readonly parent?: Job;
  try: number;
  /** The tasks that it spawned which are not done, with all their own. */
  open: number;
}

export function entryStep({ sections }: Topology): string[] {
  const entry = textAt(sections, 'entrypoint');
  return entry === undefined ? [] : [entry];
}

export const optionOf = ({ sections }: Topology, step: TopologyNode, key: string): string | undefined =>
  textAt(step.entries, 'options', key) ?? textAt(sections, 'options', key);

function hookOf(step: TopologyNode, hook: HookRun['hook']): HookRun[] {
  const script = textAt(step.entries, hook);
  return script === undefined ? [] : [{ hook, node: step.name, script }];
}

const RETRY_SWITCHES: Partial<Record<Outcome, string>> = { timeout: 'retry_on_timeout', failed: '' };

export class BarnumEngine implements Engine {
  readonly warnings: string[] = [];
  private readonly queue: Job[] = [];
  private done = 0;
  private readonly dropped: string[] = [];

  constructor(
    private readonly topology: Topology,
    start: readonly Task[],
  ) {
    if (start.length === 0)
      this.warnings.push('There is no task to start with: set "entrypoint", or give the scenario a "start".');
    if (textAt(topology.sections, 'options', 'max_concurrency') === '0') {
      this.warnings.push('With max_concurrency 0, Barnum runs nothing at all. The dry run ignores it.');
    }
    for (const { kind, value } of start) {
      const step = nodeNamed(topology, kind);
      const fault = step && valueFault(step, value);
      if (step && !fault) this.queue.push({ step, value, try: 1, open: 0 });
      else {
        const reason = step ? `its value does not fit the value_schema. ${fault}` : 'no step has that name.';
        this.warnings.push(`The initial task for ${kind} is skipped: ${reason} Barnum 0.2.4 aborts the run instead.`);
      }
    }
  }

  turn(): Turn | undefined {
    const job = this.queue[this.done];
    if (!job) return undefined;
    const { step, value } = job;
    const decides = edgesFrom(this.topology, step.name).length > 0 && textAt(step.entries, HANDS_ON) === undefined;
    const response = decides ? 'required' : 'optional';
    return { node: step, speaksFor: step, value, try: job.try, tries: this.triesOf(step), response };
  }

  attempt(response: Json | undefined): Attempt {
    const job = this.queue[this.done];
    if (!job) throw new Error('No attempt is due.');
    const { step } = job;
    const made = { node: step.name, try: job.try, value: job.value, response, spawned: [], edges: [], notes: [] };
    const hooks = [...hookOf(step, 'pre'), ...hookOf(step, 'post')];
    if (isSilence(response) && this.turn()?.response === 'required') {
      return {
        ...made,
        outcome: 'no-response',
        message: NO_RESPONSE,
        hooks: [...hookOf(step, 'pre'), ...this.close(job, false)],
      };
    }
    const verdict =
      mishapIn(response) ??
      judgeResponse(
        this.topology,
        step,
        response === undefined || isSilence(response) ? this.foregoneTasks(job) : response,
      );
    if (verdict.outcome === 'accepted') {
      const { spawned } = verdict;
      for (const { kind, value } of spawned) {
        const target = nodeNamed(this.topology, kind);
        if (target) this.queue.push({ step: target, value, parent: job, try: 1, open: 0 });
      }
      job.open = spawned.length;
      return {
        ...made,
        ...verdict,
        edges: this.edgeVerdicts(step, spawned),
        hooks: [...hooks, ...this.close(job, true)],
      };
    }
    const failed = {
      ...made,
      outcome: verdict.outcome,
      message: verdict.message,
      index: 'index' in verdict ? verdict.index : undefined,
    };
    const obstacle = this.obstacleToRetry(job, verdict.outcome);
    if (!obstacle) return { ...failed, hooks, notes: [`It is retried: try ${++job.try} of ${this.triesOf(step)}.`] };
    this.dropped.push(step.name);
    return { ...failed, hooks: [...hooks, ...this.close(job, false)], notes: [`The task is dropped: ${obstacle}.`] };
  }

  failure(): string | undefined {
    if (this.dropped.length === 0) return undefined;
    const steps = listed(this.droppedAt());
    return `The run ended with ${counted(this.dropped.length, 'task')} dropped, at ${steps}. Barnum would exit with 1.`;
  }

  droppedAt(): string[] {
    return [...new Set(this.dropped)];
  }

  /** What a step gives when it has nothing to decide. A generated script starts each step in its `next`. */
  private foregoneTasks({ step, value }: Job): Json {
    const handed = textAt(step.entries, HANDS_ON) === 'value' ? value : {};
    return edgesFrom(this.topology, step.name).map(({ to }) => ({ kind: to, value: handed }));
  }

  private triesOf(step: TopologyNode): number {
    return 1 + Math.max(0, Math.trunc(Number(optionOf(this.topology, step, 'max_retries'))) || 0);
  }

  private obstacleToRetry(job: Job, outcome: Outcome): string | undefined {
    const option = RETRY_SWITCHES[outcome] ?? 'retry_on_invalid_response';
    if (option && optionOf(this.topology, job.step, option) === 'false') return `${option} is false`;
    const retries = this.triesOf(job.step) - 1;
    if (job.try <= retries) return undefined;
    return retries === 0 ? 'max_retries is 0' : `max_retries (${retries}) is used up`;
  }

  private edgeVerdicts(step: TopologyNode, spawned: readonly Task[]): EdgeVerdict[] {
    const byKind = groupBy(spawned, ({ kind }) => kind);
    return edgesFrom(this.topology, step.name).map(({ key, to }) => {
      const count = byKind.get(to)?.length ?? 0;
      return { key, to, taken: count > 0, reason: count > 0 ? counted(count, 'task') : 'not in the response' };
    });
  }

  /** Takes the job off the queue, and gives the `finally` hooks that nothing holds back any longer. */
  private close(job: Job, succeeded: boolean): HookRun[] {
    this.done++;
    const hooks: HookRun[] = [];
    for (let current: Job | undefined = job; current?.open === 0; current = current.parent) {
      const last = current !== job || succeeded ? hookOf(current.step, 'finally') : [];
      if (last.length > 0) hooks.push(...last, ...hookOf(current.step, 'post'));
      if (current.parent) current.parent.open--;
    }
    return hooks;
  }
}
