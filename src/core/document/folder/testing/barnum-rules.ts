import { validateValue } from '../../../model/schema/validator';

// Runs a config by the rules of Barnum 0.2.4, one attempt at a time, and writes the same state log.

export const POOL_TIMEOUT = Symbol('the pool gave up');
const DEFAULT_OPTIONS = { max_retries: 0, retry_on_invalid_response: true, retry_on_timeout: true };

/** A config as the first line of a state log has it. */
export function resolveConfig({ steps, options }, readFile) {
  const resolve = (step) => ({
    ...step,
    action: {
      kind: step.action.kind,
      script: step.action.script,
      instructions: step.action.instructions && readFile(step.action.instructions.link),
    },
    value_schema: step.value_schema?.link ? JSON.parse(readFile(step.value_schema.link)) : step.value_schema,
    ...Object.fromEntries(['pre', 'post', 'finally'].map((hook) => [hook, step[hook]?.script])),
    options: { ...DEFAULT_OPTIONS, ...options, ...step.options },
  });
  return { max_concurrency: options?.max_concurrency, steps: steps.map(resolve) };
}

export class BarnumRun {
  log = [];
  /** Why each script failed, as Barnum would print it. */
  errors = [];
  dropped = 0;
  private readonly tasks = new Map();
  private nextId = 0;

  /** `shell(script, input)` gives what the script prints, or throws. `pool(task)` gives an agent's text. */
  constructor(
    readonly config,
    private readonly shell,
    private readonly pool,
  ) {}

  start(kind, value) {
    this.submit({ kind, value, parent: null, retries: 0 }, { kind: 'Initial' });
    return this;
  }

  /** What `--resume-from` keeps of a run: every open task, but no count of retries. */
  resume() {
    for (const task of this.tasks.values()) task.retries = 0;
    this.dropped = 0;
    return this;
  }

  /** `pick` says which of the tasks under way completes next. Without one, the run is stopped. */
  async run(pick = ([first]) => first) {
    for (;;) {
      for (const task of this.inState('pending')) if (this.hasRoom()) task.state = 'running';
      const task = await pick(this.inState('running'));
      if (!task) return this;
      await this.complete(task);
    }
  }

  private inState = (state) => [...this.tasks.values()].filter((task) => task.state === state);
  private hasRoom = () => this.inState('running').length < (this.config.max_concurrency ?? 20);
  private stepOf = (name) => this.config.steps.find((step) => step.name === name);

  private submit(fields, origin) {
    const [id, state] = [this.nextId++, this.hasRoom() ? 'running' : 'pending'];
    if (!this.stepOf(fields.kind)) throw new Error(`Barnum crashes: there is no step ${fields.kind}.`);
    // A task that has to wait for a slot loses its count of retries.
    this.tasks.set(id, { ...fields, id, state, retries: state === 'running' ? fields.retries : 0 });
    const { kind: step, value, parent } = fields;
    this.log.push({ kind: 'TaskSubmitted', task_id: id, step, value, parent_id: parent, origin });
  }

  private async script(script, input) {
    try {
      return await this.shell(script, JSON.stringify(input));
    } catch (error) {
      this.errors.push(error.message);
      throw error;
    }
  }

  private judge(step, text, input) {
    const invalid = (error) => ({ reason: 'InvalidResponse', hook: { kind: 'Error', input, error } });
    let output;
    try {
      output = JSON.parse(text);
    } catch {
      return invalid('failed to parse response JSONC');
    }
    const isValid = ({ kind, value }) =>
      step.next?.includes(kind) &&
      value !== undefined &&
      validateValue(this.stepOf(kind).value_schema, value).length === 0;
    if (!Array.isArray(output) || !output.every(isValid)) return invalid('invalid response');
    return { hook: { kind: 'Success', input, output, next: output.map(({ kind, value }) => ({ kind, value })) } };
  }

  private async attempt(step, task) {
    let input = task.value;
    let failure = 'PreHookError';
    try {
      if (step.pre && !task.isFinally) input = JSON.parse(await this.script(step.pre, input));
      failure = 'Error';
      if (task.isFinally) {
        const next = JSON.parse(await this.script(step.finally, input));
        return { hook: { kind: 'Success', input, output: next, next } };
      }
      if (step.action.kind === 'Command')
        return this.judge(step, await this.script(step.action.script, { kind: step.name, value: input }), input);
    } catch (error) {
      return { reason: 'AgentLost', hook: { kind: failure, input, error: `[E021] ${error.message}` } };
    }
    const text = this.pool({ ...task, value: input });
    return text === POOL_TIMEOUT
      ? { reason: 'Timeout', hook: { kind: 'Timeout', input } }
      : this.judge(step, text, input);
  }

  private async complete(task) {
    const step = this.stepOf(task.kind);
    const attempt = await this.attempt(step, task);
    let { reason, hook } = attempt;
    try {
      if (step.post) hook = JSON.parse(await this.script(step.post, hook));
    } catch {
      reason = 'AgentLost';
    }
    if (reason) this.fail(step, task, reason);
    else this.succeed(task, hook.kind === 'Success' ? hook.next : [], attempt.hook.input);
  }

  private succeed(task, next, input) {
    const value = { spawned_task_ids: next.map((_, index) => this.nextId + index), finally_value: input };
    this.log.push({ kind: 'TaskCompleted', task_id: task.id, outcome: { kind: 'Success', value } });
    Object.assign(task, { state: 'waiting', input });
    for (const child of next) this.submit({ ...child, parent: task.id, retries: 0 }, { kind: 'Spawned' });
    this.closeIfDone(task);
  }

  private fail({ options }, task, kind) {
    const isAllowed = { Timeout: options.retry_on_timeout, InvalidResponse: options.retry_on_invalid_response }[kind];
    const isRetried = isAllowed !== false && task.retries < options.max_retries;
    const reason = kind === 'InvalidResponse' ? { kind, message: 'invalid response' } : { kind };
    const value = { reason, retry_task_id: isRetried ? this.nextId : null };
    this.log.push({ kind: 'TaskCompleted', task_id: task.id, outcome: { kind: 'Failed', value } });
    if (isRetried) this.submit({ ...task, retries: task.retries + 1 }, { kind: 'Retry', replaces: task.id });
    else this.dropped++;
    this.tasks.delete(task.id);
    this.closeIfDone(this.tasks.get(task.parent));
  }

  private closeIfDone(task) {
    if (!task || [...this.tasks.values()].some(({ parent }) => parent === task.id)) return;
    const { id, kind, input: value, parent, isFinally } = task;
    if (this.stepOf(kind).finally && !isFinally)
      this.submit({ kind, value, parent, retries: 0, isFinally: true }, { kind: 'Finally', finally_for: id });
    this.tasks.delete(id);
    this.closeIfDone(this.tasks.get(parent));
  }
}
