// Routes a Barnum run by the rules in routes.json. It is the same for every design, and needs only Node.js 20.
// Barnum calls it as a hook. People call it with `status`, `approve` and `refuse`: see README.md.
import { spawnSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(import.meta.url);
const RUNS = join(dirname(SCRIPT), '.runs');
const STATE_VERSION = 1;

// ---- The rules ----

const isHandOff = (edge) => edge.onError === undefined;
const sameType = (a, b) => a.toLowerCase() === b.toLowerCase();
const memberOf = (value, key) =>
  value && typeof value === 'object' && !Array.isArray(value) && Object.hasOwn(value, key) ? value[key] : undefined;
const fieldAt = (value, path) => path.reduce(memberOf, value);

function meets({ operator, value }, actual) {
  if (actual === undefined) return false;
  if (operator === '==' || operator === '!=') return (actual === value) === (operator === '==');
  if (typeof actual !== 'number' || typeof value !== 'number') return false;
  return { '>': actual > value, '<': actual < value, '>=': actual >= value, '<=': actual <= value }[operator];
}

/** Picks one edge by its weight. `luck` is a number from 0 to 1. */
function draw(edges, luck) {
  let left = luck * edges.reduce((sum, { weight }) => sum + weight, 0);
  return edges.toSorted((a, b) => b.weight - a.weight).find(({ weight }) => (left -= weight) <= 0);
}

/**
 * One run. A job is one visit to a `node`. Its `owner` is the node whose edges it takes: itself, the one that it is the
 * fallback of, or the one whose result it checks. A gate's job also has that result, as `handover`.
 */
class Run {
  queue = new Set();
  jobs = [];
  attempts = 0;
  outputs = new Map(); // by node, its latest output
  counts = new Map(); // by edge, how often it was taken
  fanOuts = new Map(); // by edge, the race or tolerance that its target is part of
  failed = new Set(); // the nodes whose latest visit failed
  delivered = new Set(); // the edges along which something has arrived
  busy = new Map(); // by node, how many visits have yet to hand on their work
  rounds = new Map(); // by node, the arrivals that wait at its join
  blocked = []; // each waiting round, with the busy node that it waits for
  toCheck = new Set();

  constructor(routes, start, value) {
    this.routes = routes;
    this.nodes = new Map(routes.nodes.map((node) => [node.name, node]));
    for (const name of start) {
      const node = this.nodes.get(name);
      const source = { node, owner: node, value };
      this.carry({ source, value, edges: [], gates: node.gatesBeforeStart, passed: [], isStart: true });
    }
  }

  from = (name) => this.routes.edges.filter((edge) => edge.from === name);
  into = (name) => this.routes.edges.filter((edge) => edge.to === name);
  isSpent = (edge) => (this.counts.get(edge) ?? 0) >= (edge.max ?? Infinity);
  holds = (test) => !!test?.path && meets(test, fieldAt(this.outputs.get(test.node), test.path));
  hold = (name) => this.busy.set(name, (this.busy.get(name) ?? 0) + 1);

  release(name) {
    this.busy.set(name, this.busy.get(name) - 1);
    for (const { round, by } of this.blocked) if (by === name) this.toCheck.add(round);
    this.blocked = this.blocked.filter(({ by }) => by !== name);
  }

  enqueue(fields) {
    const job = { ...fields, id: this.jobs.length, try: 1, sent: 0 };
    this.jobs.push(job);
    if (!this.stopped) this.queue.add(job);
    return job;
  }

  add(job) {
    this.hold(job.owner.name);
    this.enqueue(job);
  }

  remove(job) {
    job.fanOut?.racers.delete(job);
    if (this.queue.delete(job)) this.release(job.owner.name);
  }

  /** Ends the run. With a reason, it has failed. */
  stop(reason) {
    this.stopped = true;
    this.halt = reason;
    this.queue.clear();
  }

  /** The jobs to hand to Barnum now. With `isIdle` nothing is under way there, so one that was sent has been lost. */
  send(isIdle) {
    const [due, ahead] = [[], new Set()];
    for (const job of this.queue) {
      if (isIdle || job.sent === 0) {
        // It waits for an output that decides whether it runs.
        if ([this.routes.leader, job.node.skip?.node].some((name) => ahead.has(name))) break;
        job.isSkipped = this.holds(job.node.skip);
        if (++job.sent > 3) this.stop(`the task of ${job.node.name} was lost three times`);
        due.push(job);
      }
      ahead.add(job.node.name).add(job.owner.name);
    }
    return this.stopped ? [] : due;
  }

  /** Takes the outcome of one attempt: an `output`, an `error` type, or neither if the node was skipped. */
  record(job, { output, error, message, luck }) {
    const { node } = job;
    this.luck = luck;
    this.attempts++;
    if (error !== undefined) {
      const isRetryable = !node.nonRetryable?.some((type) => sameType(type, error));
      if (isRetryable && job.try < (node.tries ?? 1)) {
        job.try++;
        return;
      }
      job.hasFailed = true;
      this.recover(job, error, message);
    } else {
      if (output !== undefined) this.failed.delete(speakerOf(job).name);
      const isWinner = output !== undefined && job.fanOut?.racers.delete(job);
      if (isWinner) for (const loser of job.fanOut.racers) this.remove(loser);
      this.goOn(job, output);
    }
    this.remove(job);
    if (!this.stopped) this.settle();
    if (this.queue.size > 0 && this.attempts >= this.routes.limit) this.stop(`it has made ${this.attempts} attempts`);
  }

  /** Takes those of the edges that are open, and counts them. */
  take(edges) {
    const open = edges.filter((edge) => (!edge.when || this.holds(edge.when)) && !this.isSpent(edge));
    const leading = open.filter(({ to }) => this.nodes.has(to));
    const weighted = leading.filter(({ weight }) => weight);
    const drawn = draw(weighted, this.luck);
    const taken = leading.filter((edge) => !edge.weight || edge === drawn);
    for (const edge of taken) this.counts.set(edge, (this.counts.get(edge) ?? 0) + 1);
    return taken;
  }

  goOn(job, output) {
    if (job.handover) return this.carry(job.handover);
    for (const { name } of [job.node, job.owner]) this.outputs.set(name, output);
    const exits = this.from(job.owner.name).filter(isHandOff);
    const isDeadEnd = exits.length > 0 && exits.every(({ when }) => when && !this.holds(when));
    if (isDeadEnd && output !== undefined) return this.stop(`no condition on the edges from ${job.owner.name} holds`);
    const edges = this.take(exits);
    const tolerant = edges.filter(({ tolerance }) => tolerance !== undefined);
    const amount = Number.parseInt(tolerant[0]?.tolerance) || 0;
    const tolerance = tolerant[0]?.tolerance.includes('%') ? Math.floor((amount * tolerant.length) / 100) : amount;
    const fanOut = { racers: new Set(), tolerance };
    for (const edge of edges) if (edge.race || tolerant.includes(edge)) this.fanOuts.set(edge, fanOut);
    const value = job.node.kind === 'gate' ? job.value : (output ?? {});
    this.carry({ source: job, value, edges, gates: job.owner.gatesAfter, passed: [] });
  }

  /** Moves a result on to its next gate, or to its targets. `gates` hold up all of its edges. */
  carry(handover) {
    const { source, value, edges, gates, passed, isStart } = handover;
    const nextOf = (names) => names?.find((name) => !passed.includes(name));
    if (isStart && !nextOf(gates)) return this.add(source);
    const gateOf = (edge) => nextOf(gates) ?? nextOf(edge.gates);
    for (const gate of new Set(nextOf(gates) ? [nextOf(gates)] : edges.map(gateOf))) {
      const group = edges.filter((edge) => gateOf(edge) === gate);
      const checked = { ...handover, edges: group, passed: [...passed, gate] };
      const from = passed.length > 0 ? passed.slice(-1) : isStart ? undefined : [source.owner.name];
      if (gate) this.add({ node: this.nodes.get(gate), owner: source.owner, value, from, handover: checked });
      else this.deliver(group, value);
    }
  }

  /** What follows a failure that is not retried. The first remedy that applies is the only one. */
  recover(job, type, message) {
    const { node, owner, value, handover, fanOut } = job;
    const error = { error: type || 'Error', node: node.name };
    const start = (next, given, itsOwner = next) => this.add({ node: next, owner: itsOwner, value: given, message });
    const exits = handover ? [] : this.from(owner.name).filter(isHandOff);
    const joinOf = ({ to }) => this.nodes.get(to)?.join ?? 'all';
    const wantingAllDone = exits.filter((edge) => joinOf(edge) === 'all-done');
    this.failed.add(speakerOf(job).name);

    const catches = ({ onError }) => !!onError && sameType(onError, type);
    const hasOwnEdge = this.from(node.name).some((edge) => catches(edge) && !this.isSpent(edge));
    const caught = this.take(
      this.from(node.name).filter((edge) => (edge.onError === '' ? !hasOwnEdge : catches(edge))),
    );
    if (caught.length > 0) {
      this.deliver(wantingAllDone, null);
      return this.deliver(caught, error);
    }

    const failure = `${node.name} failed${message ? `: ${message}` : ''}`;
    const policy = node.kind === 'human' && type === 'Timeout' ? node.onTimeout : node.onFail;
    if (policy === 'go-on') return this.goOn(job, undefined);
    if (policy === 'bounce-back' && !handover?.isStart) {
      if (handover) return start(handover.source.node, handover.source.value, handover.source.owner);
      if (this.nodes.has(node.after)) return start(this.nodes.get(node.after), value);
    }
    if (policy) {
      const fallback = this.nodes.get(policy.fallback);
      if (!fallback) return this.stop(failure);
      return start(fallback, value, handover || this.from(fallback.name).length > 0 ? fallback : owner);
    }

    const isSpared = fanOut && (fanOut.racers.size > 1 || fanOut.tolerance-- > 0);
    if (isSpared || exits.some((edge) => joinOf(edge) !== 'all')) return this.deliver(wantingAllDone, null);
    const handler = this.nodes.get(this.routes.errorHandler);
    return handler && handler !== node ? start(handler, error) : this.stop(failure);
  }

  deliver(edges, value) {
    if (edges.some(({ finish }) => finish)) return this.stop();
    for (const edge of edges) {
      let round = this.rounds.get(edge.to);
      // Once a quorum has started the node, the rest of that round comes too late.
      const isLate = round?.started && edge.awaited && !round.arrivals.has(edge.from);
      if (!round || (round.started && !isLate)) {
        this.rounds.set(edge.to, (round = { node: this.nodes.get(edge.to), arrivals: new Map() }));
        this.hold(edge.to);
      }
      round.arrivals.set(edge.from, { edge, value });
      this.delivered.add(edge);
      this.toCheck.add(round);
    }
  }

  /** Starts each node whose join is met. If nothing else is left to run, the oldest wait is given up. */
  settle() {
    for (const round of this.toCheck) {
      this.toCheck.delete(round);
      if (this.rounds.get(round.node.name) === round) this.check(round, false);
    }
    for (const round of this.rounds.values()) if (this.queue.size === 0) this.check(round, true);
  }

  check(round, isGivenUp) {
    const { node, arrivals } = round;
    if (!round.started && arrivals.size >= (node.quorum ?? Infinity)) this.begin(round);
    const awaited = this.into(node.name).filter((edge) => edge.awaited);
    const comesRound = !round.started && ![...arrivals.values()].some(({ edge }) => edge.awaited);
    const stillWaits = this.busy.get(round.blocker) && !arrivals.has(round.blocker);
    if (!stillWaits) round.blocker = comesRound && !node.join ? undefined : this.blockerOf(round, awaited);
    if (round.blocker !== undefined && !isGivenUp) return this.blocked.push({ round, by: round.blocker });
    this.rounds.delete(node.name);
    if (round.started) return;
    const hasFailure = ['all', 'none-failed'].includes(node.join) && awaited.some(({ from }) => this.failed.has(from));
    // In a loop that reruns one branch, the others count from the round before.
    const hasCome = ({ from }) => awaited.some((edge) => edge.from === from && this.delivered.has(edge));
    const isMet = !node.quorum && !hasFailure && (node.join !== 'all' || awaited.every(hasCome));
    return comesRound || isMet ? this.begin(round) : this.release(node.name);
  }

  /** A busy node from which another arrival may still come. */
  blockerOf({ node, arrivals }, awaited) {
    const missing = awaited.map(({ from }) => from).filter((from) => !arrivals.has(from));
    const upstream = new Set(missing.toReversed());
    for (const name of upstream) {
      if (name === node.name) continue;
      if (this.busy.get(name)) return name;
      for (const edge of this.into(name)) if (!this.isSpent(edge)) upstream.add(edge.from);
    }
    return undefined;
  }

  /** Several arrivals become one object, by source. */
  begin(round) {
    const { node, arrivals } = round;
    const [first] = arrivals.values();
    const bySource = Object.fromEntries([...arrivals].map(([from, { value }]) => [from, value]));
    const fanOut = this.fanOuts.get(first.edge);
    const value = arrivals.size > 1 ? bySource : first.value;
    const job = this.enqueue({ node, owner: node, value, from: [...arrivals.keys()], fanOut });
    if (first.edge.race) fanOut?.racers.add(job);
    round.started = true;
  }
}

/** The node whose output a job gives. */
const speakerOf = (job) => (job.handover ? job.node : job.owner);

// ---- The state file: a run's routes, its input and what has happened since, which is played again at each call ----

const checksumOf = (state) => createHash('sha256').update(JSON.stringify(state)).digest('hex');
const readJson = (path) => JSON.parse(fs.readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));

function writeJson(path, value) {
  fs.writeFileSync(`${path}.tmp`, JSON.stringify(value));
  fs.renameSync(`${path}.tmp`, path);
}

const save = (id, state) => writeJson(join(RUNS, `${id}.json`), { checksum: checksumOf(state), state });

/** Gives the jobs that are due after the event. */
function apply(run, event) {
  if (event.job !== undefined) run.record(run.jobs[event.job], event);
  return event.sends ? run.send(event.job === undefined) : [];
}

/** The run and the job that a task's value names. */
function load(value) {
  if (!/^[\w-]+$/.test(value?.run ?? '')) throw new Error('This task is of no run. Start at the entrypoint.');
  const path = join(RUNS, `${value.run}.json`);
  try {
    const { checksum, state } = readJson(path);
    if (checksum !== checksumOf(state)) throw new Error('It does not match its checksum.');
    if (state.version !== STATE_VERSION) throw new Error('Another version of route.mjs wrote it.');
    const run = new Run(state.routes, state.start, state.input);
    for (const event of state.events) apply(run, event);
    if (value.job !== undefined && !run.jobs[value.job]?.sent) throw new Error('It is older than the state log.');
    return { state, run, job: run.jobs[value.job] };
  } catch (error) {
    throw new Error(
      `The state file ${path} is damaged or missing, so the run stops. Start a new one. ${error.message}`,
    );
  }
}

// ---- What Barnum calls ----

const failure = ({ node }, error, message) => [{ kind: node.failedStep, value: { error, message } }];

function outcomeOf(job, { kind, error, next }) {
  if (kind === 'Timeout') return { error: 'Timeout', message: 'It timed out.' };
  // These codes are those of a pool or a script that could not be run.
  if (kind === 'Error') return { error: /^\[E0(1[4-7]|21)]/.test(error) ? '' : 'InvalidOutput', message: error };
  if (job.isSkipped) return {};
  const [speaker, failed] = [speakerOf(job), next.find((task) => task.kind === job.node.failedStep)];
  if (failed) return { error: failed.value.error ?? '', message: failed.value.message };
  if (next.length === 1 && next[0].kind === speaker.outputStep) return { output: next[0].value };
  if (!job.node.replies || (next.length === 0 && !speaker.needsOutput)) return { output: {} };
  return { error: 'InvalidOutput', message: `The answer must be one task of the kind "${speaker.outputStep}".` };
}

function taskFor(id, routes, job) {
  const answerAs = speakerOf(job) === job.node ? undefined : speakerOf(job).outputStep;
  const value = { run: id, job: job.id, from: job.from, input: job.value, feedback: job.message, answerAs };
  if (job.isSkipped) return { kind: routes.skipStep, value: { ...value, skipped: job.node.name } };
  return { kind: job.node.name, value };
}

/** A task that does nothing. It puts the job's output or failure into Barnum's state log. */
function replyFor(job, { output, error, message }) {
  if (error !== undefined) return failure(job, error, message);
  return output !== undefined && job.node.replies ? [{ kind: speakerOf(job).outputStep, value: output }] : [];
}

const HOOKS = {
  start({ value: input }) {
    const routes = readJson(join(dirname(SCRIPT), 'routes.json'));
    const { START_AT } = process.env;
    if (START_AT && !routes.nodes.some(({ name }) => name === START_AT))
      throw new Error(`No node is named ${START_AT}.`);
    const run = `${new Date().toISOString().replace(/\W/g, '')}-${randomUUID().slice(0, 8)}`;
    fs.mkdirSync(RUNS, { recursive: true });
    fs.writeFileSync(join(RUNS, '.gitignore'), '*\n');
    save(run, { version: STATE_VERSION, routes, start: START_AT ? [START_AT] : routes.start, input, events: [] });
    return [{ kind: routes.dispatchStep, value: { run } }];
  },

  /** Keeps an agent from being paid for work that cannot count. */
  pre(value) {
    const { run, job } = load(value);
    if (run.halt !== undefined || job.hasFailed) throw new Error(`${job.node.name} is no longer due.`);
    return value;
  },

  /** Records an outcome, and starts the tasks that are due. */
  post(hook) {
    const { state, run, job } = load(hook.input);
    const isSuccess = hook.kind === 'Success';
    // Barnum also calls this after `finally`, whose answer stands.
    if (hook.kind === 'PreHookError' || (!job && (!isSuccess || hook.next.length > 0))) return hook;
    if (job ? !run.queue.has(job) : run.queue.size === 0) return isSuccess ? { ...hook, next: [] } : hook;
    const event = job ? { job: job.id, node: job.node.name, ...outcomeOf(job, hook), luck: Math.random() } : {};
    apply(run, event);
    const isRetried = run.queue.has(job);
    // After a failure Barnum starts nothing, so what is due waits for the next success or for `finally`.
    const sends = isSuccess && !isRetried;
    const due = sends ? run.send(!job) : [];
    save(hook.input.run, { ...state, events: [...state.events, { ...event, sends }] });
    // A hook that fails makes Barnum try the task again.
    if (isSuccess && isRetried) throw new Error(`${job.node.name} failed, and is tried again. ${event.message}`);
    if (!isSuccess) return hook;
    const tasks = due.map((next) => taskFor(hook.input.run, run.routes, next));
    return { ...hook, next: [...replyFor(job, event), ...tasks] };
  },

  /** Runs once Barnum has nothing left to do. */
  finally(value) {
    const { run } = load(value);
    if (run.halt !== undefined) throw new Error(`The run halted: ${run.halt}`);
    return run.queue.size > 0 ? [{ kind: run.routes.dispatchStep, value }] : [];
  },

  /** Runs an action's or a gate's commands in one shell. A failure is an answer too, so that it can be routed. */
  run({ value }, ...commands) {
    const { run, job } = load(value);
    if (!run.queue.has(job)) return [];
    const options = { stdio: ['ignore', 'pipe', 'pipe'], maxBuffer: Infinity, timeout: (job.node.timeout ?? 0) * 1000 };
    const script = ['exec 2>&1', ...commands].join('\n');
    const { status, stdout, error } = spawnSync('bash', ['-euo', 'pipefail', '-c', script], options);
    if (error?.code === 'ETIMEDOUT') return failure(job, 'Timeout', `It took over ${job.node.timeout} seconds.`);
    const printed = String(stdout?.subarray(-2000) ?? '').trim();
    return status === 0 ? [] : failure(job, '', printed || error?.message || `It exited with ${status}.`);
  },

  /** Waits for a person. The question and the answer are files beside the state file. */
  async ask({ value }) {
    const { job } = load(value);
    const { name, description, timeout = Infinity, replies } = job.node;
    const speaker = speakerOf(job);
    const path = join(RUNS, `${value.run}.${job.id}.${job.try}.question`);
    const { since } = fs.existsSync(path) ? readJson(path) : { since: Date.now() };
    writeJson(path, { name, description, fields: speaker.fields, ...value, since, pid: process.pid });
    const parent = process.ppid;
    try {
      while (!fs.existsSync(`${path}.answer`)) {
        if (process.ppid !== parent) throw new Error('Barnum has stopped.');
        if (Date.now() - since >= timeout * 1000) return failure(job, 'Timeout', 'Nobody answered in time.');
        const { run } = load(value);
        if (!run.queue.has(run.jobs[job.id])) return [];
        await sleep(250);
      }
      const { output, refusal } = readJson(`${path}.answer`);
      if (output === undefined) return failure(job, 'Refused', refusal);
      return replies ? [{ kind: speaker.outputStep, value: output }] : [];
    } finally {
      writeJson(path, { since });
    }
  },
};

// ---- What people call ----

const filesEnding = (ending) =>
  (fs.existsSync(RUNS) ? fs.readdirSync(RUNS) : []).filter((name) => name.endsWith(ending));

function isAlive(pid) {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}

/** The questions that a run is waiting on now. `RUN` in the environment narrows them to one run. */
const openQuestions = () =>
  filesEnding('.question')
    .map((file) => ({ ...readJson(join(RUNS, file)), answerFile: join(RUNS, `${file}.answer`) }))
    .filter(
      ({ pid, run, answerFile }) => isAlive(pid) && run === (process.env.RUN ?? run) && !fs.existsSync(answerFile),
    );

function answer(name, answerTo) {
  const questions = openQuestions().filter((question) => question.name === name);
  const runs = [...new Set(questions.map(({ run }) => run))];
  if (runs.length === 0) throw new Error(`No run is waiting for "${name}". See: node route.mjs status`);
  if (runs.length > 1) throw new Error(`Several runs are waiting for "${name}". Set RUN to one of: ${runs.join(', ')}`);
  writeJson(questions[0].answerFile, answerTo(questions[0]));
  return `Run ${runs[0]} has your answer for ${name}.`;
}

const COMMANDS = {
  approve: (name, json = '{}') =>
    answer(name, ({ fields = [] }) => {
      const output = JSON.parse(json);
      const missing = fields.filter((field) => fieldAt(output, field.split('.')) === undefined);
      if (missing.length > 0) throw new Error(`After the name, give a JSON object with ${missing.join(', ')}.`);
      return { output };
    }),

  refuse: (name, reason = 'A person refused.') => answer(name, () => ({ refusal: reason })),

  status() {
    const id = process.env.RUN ?? filesEnding('.json').toSorted().at(-1)?.replace('.json', '');
    if (id === undefined) return 'There has been no run.';
    const { run } = load({ run: id });
    const due = [...run.queue].map(({ node }) => node.name).join(', ');
    const state = run.halt !== undefined ? `halted: ${run.halt}` : due ? `is at ${due}.` : 'finished.';
    const questions = openQuestions().map(({ name, description = '', input, fields }) =>
      [
        `\n${name} waits for a person. ${description}`,
        `It was handed: ${JSON.stringify(input, null, 2)}`,
        `Answer with "approve" or "refuse" and its name${fields ? `. Approving takes JSON with ${fields.join(', ')}` : ''}.`,
      ].join('\n'),
    );
    return [`Run ${id} ${state}`, ...questions].join('\n');
  },
};

/** Gives what to print. `readInput` gives the text of standard input. */
export async function main([command, ...rest], readInput) {
  if (Object.hasOwn(HOOKS, command)) return JSON.stringify(await HOOKS[command](JSON.parse(readInput()), ...rest));
  if (Object.hasOwn(COMMANDS, command)) return COMMANDS[command](...rest);
  throw new Error('Usage: node route.mjs status | approve NAME [JSON] | refuse NAME [REASON]');
}

if (fs.realpathSync(process.argv[1]) === SCRIPT) {
  try {
    console.log(await main(process.argv.slice(2), () => fs.readFileSync(0, 'utf8')));
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
