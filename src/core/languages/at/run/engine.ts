import { selfContained } from '../../../model/schema/references';
import { validateValue } from '../../../model/schema/validator';
import { textAt } from '../../../model/entries';
import type { Json } from '../../../model/json';
import { edgesFrom, nodeNamed } from '../../../model/lookup';
import type { Topology } from '../../../model/model';
import type { Attempt, EdgeVerdict, Engine, Task, Turn } from '../../../dry-run/attempt';
import { isSilence, mishapIn, NO_RESPONSE } from '../../../dry-run/response';
import { errorHandler, fallbackIn, goesOn, isRetryable, policyOf, triesOf } from '../../../meaning/failure';
import { anchorsOf } from '../../../meaning/anchors';
import { joinOf } from '../../../meaning/joins';
import { evaluate, judgeOutput, testsOf } from './output';
import { Schedule, type Effects, type Job } from './schedule';
import { firstNodes } from '../../../meaning/start';

interface Result extends Effects {
  edges: readonly EdgeVerdict[];
}

type Verdict = Pick<Attempt, 'outcome' | 'message'>;

export class AtEngine implements Engine {
  readonly warnings: string[] = [];
  private readonly schedule: Schedule;
  private halt?: string;

  constructor(
    private readonly topology: Topology,
    start: readonly Task[],
  ) {
    this.schedule = new Schedule(topology);
    if (start.length === 0) this.warnings.push('There is no node to start with.');
    const names = start.map(({ kind }) => kind);
    const leaders = firstNodes(topology, names).filter((name) => !names.includes(name));
    for (const { kind, value } of [...leaders.map((name) => ({ kind: name, value: {} })), ...start]) {
      const node = nodeNamed(topology, kind);
      if (node) this.schedule.start(node, value);
      else this.warnings.push(`The initial task for ${kind} is skipped: nothing has that name.`);
    }
  }

  turn(): Turn | undefined {
    const job = this.schedule.due();
    if (!job) return undefined;
    const { node, value } = job;
    const speaksFor = job.handover ? node : job.owner;
    const need = testsOf(this.topology, speaksFor).length > 0 ? 'required' : 'optional';
    return {
      node,
      speaksFor,
      value,
      try: job.try,
      tries: triesOf(node),
      response: this.skipReason(job) ? 'unused' : need,
    };
  }

  attempt(response: Json | undefined): Attempt {
    const [job, turn] = [this.schedule.due(), this.turn()];
    if (!job || !turn) throw new Error('No attempt is due.');
    const result: Result = { spawned: [], edges: [], notes: job.try === 1 ? this.inputNotes(job) : [] };
    const verdict = this.resolve(job, turn, response, result);
    if (job.try === turn.try) this.schedule.finish(job, result);
    return { node: job.node.name, try: turn.try, value: job.value, response, hooks: [], ...verdict, ...result };
  }

  failure(): string | undefined {
    return this.halt;
  }

  private resolve(job: Job, turn: Turn, response: Json | undefined, result: Result): Verdict {
    if (turn.response === 'unused') {
      const message = `Its skip condition holds: ${this.skipReason(job)}.`;
      this.goOn(job, undefined, result);
      return { outcome: 'skipped', message };
    }
    const isSilent = response === undefined || isSilence(response);
    if (isSilent && turn.response === 'required') return { outcome: 'no-response', message: NO_RESPONSE };
    const verdict = isSilent
      ? { outcome: 'accepted' as const, output: {} }
      : (mishapIn(response) ?? judgeOutput(this.topology, turn.speaksFor, response));
    if (verdict.outcome === 'accepted') {
      this.schedule.joins.failed.delete(turn.speaksFor.name);
      this.schedule.win(job, result);
      this.goOn(job, verdict.output, result, 'route' in verdict ? verdict.route : undefined);
      return { outcome: 'accepted' };
    }
    const retryable = isRetryable(job.node, verdict.errorType);
    if (job.try < turn.tries && retryable) result.notes.push(`It is retried: try ${++job.try} of ${turn.tries}.`);
    else {
      if (turn.tries > 1) result.notes.push(retryable ? 'No retry is left.' : `${verdict.errorType} is non-retryable.`);
      this.recover(job, verdict.errorType, verdict.outcome === 'timeout', result);
    }
    return { outcome: verdict.outcome, message: verdict.message };
  }

  private skipReason({ node }: Job): string | undefined {
    const { holds, reason } = evaluate(textAt(node.entries, 'skip') ?? '', this.schedule.router.outputs);
    return holds ? reason : undefined;
  }

  /** An agent may also read its input from files, so a mismatch is only worth a note. */
  private inputNotes({ node, value }: Job): string[] {
    const [error] = validateValue(node.inputSchema && selfContained(this.topology, node.inputSchema), value);
    return error ? [`What it was handed does not fit its input-schema. ${error.message}`] : [];
  }

  private stop(reason: string): void {
    this.halt = `The run halted: ${reason}.`;
    this.schedule.stop();
  }

  /** Follows the ordinary edges. `output` is undefined when the node gave none. */
  private goOn(job: Job, output: Json | undefined, result: Result, route?: Json): void {
    if (job.handover) return this.schedule.carry(job.handover, result);
    const { router } = this.schedule;
    for (const { name } of [job.node, job.owner]) {
      if (output === undefined) router.outputs.delete(name);
      else router.outputs.set(name, output);
    }
    const { verdicts, taken, unmatched } = router.afterSuccess(job.owner.name, route);
    result.edges = verdicts;
    if (unmatched && output !== undefined) return this.stop(`no condition on the edges from ${job.owner.name} holds`);
    // A gate that the flow names passes on what it checked.
    this.schedule.handOver(job, job.node.kind === 'gate' ? job.value : (output ?? {}), taken, result);
  }

  /** What follows a failure that is not retried. The first remedy that applies is the only one. */
  private recover(job: Job, errorType: string, timedOut: boolean, result: Result): void {
    const { node } = job;
    const { router, joins } = this.schedule;
    const error = { error: errorType || 'Error', node: node.name };
    joins.failed.add(job.handover ? node.name : job.owner.name);
    const { verdicts, taken } = router.afterFailure(node.name, errorType);
    if (edgesFrom(this.topology, node.name).some(({ onError }) => onError !== undefined)) result.edges = verdicts;
    if (taken.length > 0) {
      this.tellJoins(job, result);
      return this.schedule.deliver(taken, error, result);
    }
    const policy = policyOf(node, timedOut);
    if (policy) return this.applyPolicy(job, policy.value, `${policy.field}: ${policy.value}`, result);
    const absorber = this.absorber(job);
    if (absorber) {
      result.notes.push(`The run goes on: ${absorber}.`);
      return this.tellJoins(job, result);
    }
    const handler = nodeNamed(this.topology, errorHandler(this.topology) ?? '');
    if (!handler || handler === node) return this.stop(`${node.name} failed, and nothing handles that`);
    result.notes.push(`The failure goes to the error-handler, ${handler.name}.`);
    this.schedule.add({ node: handler, owner: handler, value: error }, result);
  }

  private applyPolicy(job: Job, policy: string, written: string, result: Result): void {
    if (goesOn(policy)) {
      result.notes.push(`The run goes on (${written}).`);
      return this.goOn(job, undefined, result);
    }
    if (policy === 'bounce-back' && !job.handover?.isStart) {
      const after = nodeNamed(this.topology, anchorsOf(job.node, 'after')[0] ?? '');
      const { node, owner, value } = job.handover?.source ?? { node: after, owner: after, value: job.value };
      if (node && owner) {
        result.notes.push(`The work goes back to ${node.name} (${written}).`);
        return this.schedule.add({ node, owner, value }, result);
      }
    }
    const fallback = nodeNamed(this.topology, fallbackIn(policy) ?? '');
    if (!fallback) return this.stop(`${job.node.name} failed (${written})`);
    const standsIn = edgesFrom(this.topology, fallback.name).length === 0 && !job.handover;
    result.notes.push(`${fallback.name} ${standsIn ? 'stands in for it' : 'takes over'} (${written}).`);
    this.schedule.add({ node: fallback, owner: standsIn ? job.owner : fallback, value: job.value }, result);
  }

  /** What lets the run do without this branch, if anything does. */
  private absorber({ owner, fanOut, handover }: Job): string | undefined {
    if (handover) return undefined;
    if (fanOut && fanOut.racers.size > 1) return 'others are still in the race';
    if (fanOut && fanOut.tolerance-- > 0) return "the fan-out's tolerance allows for it";
    const judge = edgesFrom(this.topology, owner.name).find(
      ({ to, onError }) => onError === undefined && (joinOf(this.topology, to) ?? 'all') !== 'all',
    );
    return judge && `it is for the join of ${judge.to} to decide`;
  }

  /** For `join: all-done`, a failure is an arrival too. */
  private tellJoins({ owner, handover }: Job, result: Result): void {
    const edges = edgesFrom(this.topology, owner.name).filter(
      ({ to, onError }) => onError === undefined && joinOf(this.topology, to) === 'all-done',
    );
    if (!handover) this.schedule.deliver(edges, null, result);
  }
}
