import { existsSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { defaultStart, run } from '../../dry-run/run';
import { handOffsIn, whyNotMatching } from '../../dry-run/real-run/overlay';
import { standingOf } from '../../dry-run/real-run/tally';
import { recordingOf, scenarioFrom } from '../../dry-run/real-run/to-scenario';
import { visitsIn } from '../../dry-run/scenario';
import { StateLogReader } from '../../languages/barnum/run/state-log';
import { firstDifference } from '../../model/equal';
import { corpusFiles, corpusText, hasCorpus } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { designText } from '../../testing/random-design';
import { SEED } from '../../testing/seed';
import { read } from '../read';
import { runnable } from '../runners';
import { exportFolder } from '.';
import { BarnumRun, POOL_TIMEOUT } from './testing/barnum-rules';
import { project } from './testing/project';

describe.skipIf(!hasCorpus)('the rules of the test runner are Barnum’s', () => {
  test.each(corpusFiles('barnum/runs', /\.ndjson$/))('it writes the log of the real run %s', async (file) => {
    const [{ config }, ...entries] = corpusText(file)
      .trim()
      .split('\n')
      .map((entry) => JSON.parse(entry));
    const completions = entries.filter(({ kind }) => kind === 'TaskCompleted');
    const submitted = (id) => entries.find((entry) => entry.kind === 'TaskSubmitted' && entry.task_id === id);
    // The log holds no raw answers, so each agent gives the tasks that it was seen to spawn.
    const pool = ({ id }) => {
      const { spawned_task_ids: ids } = completions.find((entry) => entry.task_id === id).outcome.value;
      return JSON.stringify(ids?.map(submitted).map(({ step, value }) => ({ kind: step, value })) ?? 'no list');
    };
    const folder = project();
    folder.write('sub/file', '');
    folder.write('scripts/check-links.sh', 'true', 0o755);
    folder.write('scripts/g.sh', 'true', 0o644);
    const order = completions.values();
    const barnum = new BarnumRun(config, folder.shell, pool).start(entries[0].step, entries[0].value);
    await barnum.run((running) => {
      const next = order.next().value;
      return running.find(({ id }) => id === next?.task_id);
    });
    expect(barnum.log).toEqual(entries);
  });
});

const output = fc.record({ v: fc.constantFrom('x', 'y'), n: fc.nat(3) }, { noNullPrototype: true });
const mishap = fc.constantFrom('fail', 'fail', 'Slow', 'timeout', 'invalid');
const fates = fc.array(fc.oneof({ weight: 4, arbitrary: output }, { weight: 1, arbitrary: mishap }), {
  minLength: 40,
  maxLength: 40,
});

/** What happens at the nth attempt. After the list all goes well, so that a gate stops sending work back. */
function fateAt(list, index, step) {
  const fate = list[index] ?? { v: 'x', n: 2 };
  if (step.action.kind === 'Pool') return fate;
  // A script or a person has no type of error to name, and a script has no output.
  if (typeof fate === 'string') return fate === 'timeout' ? fate : 'fail';
  return step.next[0].endsWith('.output') ? fate : {};
}

const DRY_RESPONSES = {
  fail: { $fail: true },
  Slow: { $fail: 'Slow' },
  timeout: { $timeout: true },
  invalid: { $fail: 'InvalidOutput' },
};

function answerOf(step, value, fate) {
  if (fate === 'invalid') return 'Certainly! Here is the result.';
  const failed = (error) => JSON.stringify([{ kind: step.next.at(-1), value: { error, message: 'No.' } }]);
  if (fate === 'timeout') return step.action.kind === 'Pool' ? POOL_TIMEOUT : failed('Timeout');
  if (typeof fate === 'string') return failed(fate === 'fail' ? '' : fate);
  const kind = value.answerAs ?? `${step.name}.output`;
  return JSON.stringify(step.next.includes(kind) ? [{ kind, value: fate }] : []);
}

/** The dry run lets each task finish before the next begins. So does the oldest job first, with its retries. */
const oldestJob = (running) => running.toSorted((a, b) => (a.value.job ?? -1) - (b.value.job ?? -1))[0];

/** The run's log, read as it grows and laid over the design, tells the story of the dry run. */
function expectReplay(barnum, design, dry) {
  const reader = new StateLogReader();
  const statuses = [{ kind: 'Config', config: barnum.config }, ...barnum.log].map((entry) => {
    reader.add(`${JSON.stringify(entry)}\n`);
    return standingOf(reader.log()).status;
  });
  expect(statuses.pop()).toBe(dry.status);
  expect(new Set(statuses)).toEqual(new Set(['unfinished']));
  const log = reader.log();
  expect(whyNotMatching(design, log)).toBeUndefined();
  expect(handOffsIn(design, log, log.completed.length).undrawn).toEqual([]);
  expect(read(log.source()).findings).toEqual([]);
  const { scenario, remarks } = scenarioFrom(design, recordingOf(log, design));
  expect(remarks.join(' ')).not.toContain('It fails');
  expect(scenario.expect.visits).toEqual(visitsIn(dry.attempts));
}

test('a random design, run through the exported script, makes the attempts of its dry run', async () => {
  // The dry run takes the heaviest of weighted edges, and so does the lowest draw.
  const random = vi.spyOn(Math, 'random').mockReturnValue(0);
  onTestFinished(() => random.mockRestore());
  const folder = project();
  folder.exportDesign(readText('agent a {}'));
  // The script is called in this process, which is a hundred times faster. Other tests start it as Barnum does.
  const { main } = await import(pathToFileURL(folder.path('route.mjs')).href);
  const seen = new Map();

  const property = fc.asyncProperty(designText, fates, async (text, list) => {
    const reading = readText(text);
    if (existsSync(folder.path('.runs'))) rmSync(folder.path('.runs'), { recursive: true });
    folder.exportDesign(reading);
    const steps = new Map(JSON.parse(folder.text('config.json')).steps.map((step) => [step.name, step]));
    const design = runnable(reading);
    let asked = 0;
    const dry = run(design, defaultStart(design), ({ node }) => {
      const fate = fateAt(list, asked++, steps.get(node.name));
      return typeof fate === 'string' ? DRY_RESPONSES[fate] : fate;
    });
    fc.pre(dry.status !== 'limit');

    const expected = dry.attempts.filter(({ outcome }) => outcome !== 'skipped');
    const made = [];
    const late = [];
    const isDue = async ({ kind, value }) => {
      const due = /is at (.*)\.$/m.exec(await main(['status']))?.[1].split(', ') ?? [];
      return due[0] === kind && value.job >= (made.at(-1)?.job ?? 0);
    };
    let isLate = false;
    const answer = ({ kind, value }) => {
      const step = steps.get(kind);
      if (isLate) late.push(kind);
      else made.push({ node: kind, value: value.input, job: value.job });
      return answerOf(step, value, fateAt(list, isLate ? Infinity : made.length - 1, step));
    };
    const runScript = async (script, input) => {
      const command = /^(?:exec )?node route\.mjs (\w+)/.exec(script)?.[1];
      if (command === 'run' || command === 'ask') return answer(JSON.parse(input));
      return command ? main([command], () => input) : '[]';
    };
    const barnum = folder.start(answer, { runScript });
    await barnum.run(async (running) => {
      const task = oldestJob(running);
      isLate = task?.value.job !== undefined && !(await isDue(task));
      return task;
    });

    const told = ({ node, value }) => ({ node, value });
    expect(made.map(told)).toEqual(expected.map(told));
    expect(await main(['status'])).toMatch(dry.status === 'failed' ? /halted/ : /finished/);
    if (dry.status === 'failed') expect(barnum.dropped).toBeGreaterThan(0);
    else if (!list.some((fate) => fate === 'invalid' || fate === 'timeout')) expect(barnum.dropped).toBe(0);
    // Barnum cannot call a task back, so one that is under way when it is cancelled still runs.
    const notes = dry.attempts.flatMap((attempt) => attempt.notes).join(' ');
    if (late.length > 0) expect(`${notes} ${dry.summary}`).toMatch(/lost the race|marked finish|halted/);
    if (late.length === 0) expectReplay(barnum, design, dry);
    const story = `${notes} ${JSON.stringify(dry.attempts)} ${dry.summary}`;
    for (const event of EVENTS) seen.set(event, (seen.get(event) ?? 0) + Number(story.includes(event)));
  });
  await fc.assert(property, { seed: SEED, numRuns: Number(process.env.DESIGNS ?? 150) });
  expect(EVENTS.filter((event) => !seen.get(event))).toEqual([]);
});

/** What the designs must have put to the test, in the dry run's words. */
const EVENTS = [
  'waits for its other branches',
  'has already started',
  'does not run: it has join',
  'is used up',
  'goes back to',
  'It is retried',
  'takes over',
  'error-handler',
  'The run goes on',
  '"skipped"',
  'halted',
  'finished',
];

test('the export of a random design opens as that design, and has its dry run', () => {
  const property = fc.property(designText, fates, (text, list) => {
    const reading = readText(text);
    const opened = read(exportFolder(reading).source);
    expect(opened.findings).toEqual([]);
    expect(firstDifference(opened.topology, reading.topology)).toBeUndefined();
    const [original, again] = [reading, opened]
      .map(runnable)
      .map((design) =>
        run(design, defaultStart(design), (_, { length }) => DRY_RESPONSES[list[length] as string] ?? list[length], 60),
      );
    expect(again.attempts).toEqual(original.attempts);
  });
  fc.assert(property, { seed: SEED, numRuns: 60 });
});
