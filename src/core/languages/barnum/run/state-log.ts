import type { LoggedOutcome, LoggedResult, LoggedStep, LoggedTask, RunLog } from '../../../dry-run/real-run/log';
import { asArray, member, type Json } from '../../../model/json';
import { NO_FILES } from '../../../model/reading';
import { readJson } from '../../../model/schema/json-text';
import { configAsWritten, loggedSteps } from './logged-config';
import { isRoutedConfig, RoutedLog, withoutRouting } from './routed-log';

const REASONS = new Map<Json | undefined, LoggedOutcome>([
  ['InvalidResponse', 'invalid-response'],
  ['Timeout', 'timeout'],
]);

const NOT_A_LOG =
  'It is not a Barnum state log, which starts with a line {"kind":"Config", …}. Such a log is written by barnum run --state-log FILE.';

/** Whether a text starts as only a state log does. */
export const startsLikeStateLog = (text: string): boolean =>
  /^\s*\{\s*"kind"\s*:\s*"Config"\s*,\s*"config"\s*:/.test(text);

/** A member of a line, read by the reader of documents and so exactly as they are. */
function exactMember(line: string, key: string): Json {
  const parsed = readJson(line);
  return 'value' in parsed ? (member(parsed.value, key) ?? null) : `The value cannot be shown. ${parsed.error}`;
}

function parsedOrNot(line: string): Json | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

class Task implements LoggedTask {
  readonly try: number;
  readonly spawned: Task[] = [];
  retry?: Task;
  result?: LoggedResult;

  constructor(
    readonly id: number,
    readonly node: string,
    readonly isFinally: boolean,
    readonly sender: Task | undefined,
    readonly submittedAt: number,
    private readonly line: string,
    replaced: Task | undefined,
  ) {
    this.try = (replaced?.try ?? 0) + 1;
    if (replaced) replaced.retry = this;
    else sender?.spawned.push(this);
  }

  value(): Json {
    return exactMember(this.line, 'value');
  }
}

/** Reads a state log piece by piece, so that one that grows is read only once. It throws an `Error` that names the line. */
export class StateLogReader {
  private config?: {
    readonly line: string;
    readonly steps: readonly LoggedStep[];
    readonly names: ReadonlySet<string>;
    readonly routed?: RoutedLog;
  };
  private readonly tasks = new Map<Json | undefined, Task>();
  private readonly completed: Task[] = [];
  private readonly announced = new Set<Json>();
  private lineNumber = 1;
  private partial = '';
  /** A line that is not JSON. It is a fault only if another follows it. */
  private brokenLine?: number;

  add(text: string): void {
    let from = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
      const line = this.partial + text.slice(from, end);
      this.partial = '';
      if (line.trim() !== '' && !this.take(line)) this.brokenLine = this.lineNumber;
      this.lineNumber++;
      from = end + 1;
    }
    this.partial += text.slice(from);
  }

  /** What has been read. Undefined while not even the config is there. */
  log(): RunLog | undefined {
    // No beginning of a JSON object is one itself, so a last line that parses is whole.
    if (this.partial.trim() !== '' && this.take(this.partial)) this.partial = '';
    const { config } = this;
    if (!config) return undefined;
    const logged = {
      steps: config.steps,
      tasks: [...this.tasks.values()],
      completed: [...this.completed],
      announced: this.announced.size,
      isCutOff: this.partial.trim() !== '' || this.brokenLine !== undefined,
    };
    const log = config.routed?.of(logged) ?? logged;
    return {
      ...log,
      source() {
        const written = exactMember(config.line, 'config');
        const [entry, ...others] = log.tasks.filter((task) => !task.sender && task.try === 1 && !task.isFinally);
        const entrypoint = others.every(({ node }) => node === entry?.node) ? entry?.node : undefined;
        return {
          format: 'barnum',
          text: configAsWritten(config.routed ? withoutRouting(written) : written, entrypoint),
          files: NO_FILES,
        };
      },
    };
  }

  private fault(what: string): Error {
    return new Error(`Line ${this.lineNumber} ${what}.`);
  }

  /** False for a line that is not JSON. */
  private take(line: string): boolean {
    if (this.brokenLine !== undefined)
      throw new Error(this.config ? `Line ${this.brokenLine} is not JSON.` : NOT_A_LOG);
    const entry = parsedOrNot(line);
    if (entry === undefined) return false;
    const kind = member(entry, 'kind');
    if (!this.config) this.begin(kind === 'Config' ? member(entry, 'config') : undefined, line);
    else if (kind === 'TaskSubmitted') this.submit(entry, line);
    else if (kind === 'TaskCompleted') this.complete(entry);
    else if (kind === 'Config') throw this.fault('starts a second run. A log holds one');
    else throw this.fault('is neither a TaskSubmitted nor a TaskCompleted, which is all that Barnum 0.2 writes');
    return true;
  }

  private begin(config: Json | undefined, line: string): void {
    const steps = loggedSteps(config);
    if (!steps) throw new Error(NOT_A_LOG);
    const routed = isRoutedConfig(config) ? new RoutedLog(config) : undefined;
    this.config = { line, steps, names: new Set(steps.map(({ name }) => name)), routed };
  }

  private known(id: Json | undefined): Task {
    const task = this.tasks.get(id);
    if (!task) throw this.fault(`names the task ${JSON.stringify(id)}, which no earlier line submits`);
    return task;
  }

  private submit(entry: Json, line: string): void {
    const [id, step, origin] = [member(entry, 'task_id'), member(entry, 'step'), member(entry, 'origin')];
    if (typeof id !== 'number' || typeof step !== 'string') throw this.fault('lacks a "task_id" or a "step"');
    if (this.tasks.has(id)) throw this.fault(`submits the task ${id} a second time`);
    if (!this.config?.names.has(step))
      throw this.fault(`names the step "${step}", which the log's config does not have`);
    const kind = member(origin, 'kind');
    const replaced = kind === 'Retry' ? this.known(member(origin, 'replaces')) : undefined;
    const sender = kind === 'Spawned' ? this.known(member(entry, 'parent_id')) : replaced?.sender;
    const isFinally = replaced?.isFinally ?? kind === 'Finally';
    this.tasks.set(id, new Task(id, step, isFinally, sender, this.completed.length, line, replaced));
    this.announced.delete(id);
  }

  private complete(entry: Json): void {
    const task = this.known(member(entry, 'task_id'));
    if (task.result) throw this.fault(`completes the task ${task.id} a second time`);
    const [kind, details] = ['kind', 'value'].map((key) => member(member(entry, 'outcome'), key));
    if (kind !== 'Success' && kind !== 'Failed') throw this.fault('has an outcome that is neither Success nor Failed');
    const retry = member(details, 'retry_task_id') ?? null;
    const outcome =
      kind === 'Success' ? 'accepted' : (REASONS.get(member(member(details, 'reason'), 'kind')) ?? 'failed');
    task.result = { outcome, isDropped: kind === 'Failed' && retry === null, index: this.completed.length };
    this.completed.push(task);
    for (const id of retry === null ? asArray(member(details, 'spawned_task_ids')) : [retry])
      if (!this.tasks.has(id)) this.announced.add(id);
  }
}
