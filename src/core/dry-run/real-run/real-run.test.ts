import { describe, expect, test } from 'vitest';
import { read } from '../../document/read';
import { LogFollower } from '../../document/run-log';
import { runnable } from '../../document/runners';
import { corpusFiles, corpusText } from '../../testing/corpus';
import { replay } from '../replay';
import { design } from '../testing/design';
import { handOffsIn, whyNotMatching } from './overlay';
import { describeTally, standingOf, summaryOf } from './tally';
import { asLog, configLine, failed, largeLog, MIXED_RUN, submitted, succeeded } from './testing/logs';
import { recordingOf, scenarioFrom } from './to-scenario';

const bytesOf = (text) => new TextEncoder().encode(text);

/** A follower of `file.bytes`, which it is given in small pieces. */
function follow(file, piece = 1000) {
  return new LogFollower(async function* (offset) {
    for (let at = offset; at < file.bytes.length; at += piece) yield file.bytes.subarray(at, at + piece);
  });
}
const logOf = (text) => follow({ bytes: bytesOf(Array.isArray(text) ? asLog(text) : text) }).read();
const tallies = (log, played) =>
  [...standingOf(log, played).byNode].map(([name, tally]) => `${name}: ${describeTally(tally)}`);
const digest = (log) => [tallies(log), log.tasks.map((task) => task.value()), log.isCutOff];

test('counts what ran, was retried, was dropped and is unfinished, at each point of the run', async () => {
  const log = await logOf(MIXED_RUN);
  expect(tallies(log, 0)).toEqual(['Split: 1 unfinished']);
  expect(tallies(log, 2)).toEqual(['Split: ran', 'Work: 1 retry, 3 unfinished']);
  expect(tallies(log)).toEqual(['Split: ran', 'Work: ran, 2 retries, 1 dropped, 1 unfinished', 'Merge: ran']);
  expect(summaryOf(standingOf(log))).toBe(
    'The log ends with 1 task unfinished, at Work. It has 1 task dropped, at Work.',
  );
});

test('a byte-order mark, CRLF, blank lines and a missing last line end change nothing', async () => {
  expect(digest(await logOf(`\uFEFF${MIXED_RUN.join('\r\n\r\n')}`))).toEqual(digest(await logOf(MIXED_RUN)));
});

test('a log may be cut off at any byte, is then never called finished, and is followed from there', async () => {
  const lines = [...MIXED_RUN, succeeded(3)];
  const whole = bytesOf(asLog(lines));
  const file = { bytes: whole };
  const follower = follow(file, 700);
  const statuses = new Set();
  for (let end = bytesOf(`${lines[0]}\n{`).length; end < whole.length - 1; end++) {
    file.bytes = whole.subarray(0, end);
    statuses.add(standingOf(await follower.read()).status);
  }
  expect([...statuses]).toEqual(['unfinished']);
  file.bytes = whole;
  const log = await follower.read();
  expect([digest(log), standingOf(log).status]).toEqual([digest(await logOf(lines)), 'failed']);
  expect(await follower.read()).toBe(log);
});

test.each([
  ['shorter', MIXED_RUN.slice(0, 2)],
  ['longer', largeLog(30).trim().split('\n')],
])('a log that the next run has replaced by a %s one is read afresh', async (_, lines) => {
  const file = { bytes: bytesOf(asLog(MIXED_RUN)) };
  const follower = follow(file);
  await follower.read();
  file.bytes = bytesOf(asLog(lines));
  expect(digest(await follower.read())).toEqual(digest(await logOf(lines)));
});

test.each([
  [['{', '"steps": []', '}'], /not a Barnum state log/],
  [MIXED_RUN.slice(1), /not a Barnum state log/],
  [MIXED_RUN.with(3, '{"kind":"TaskSub'), /^Line 4 is not JSON/],
  [MIXED_RUN.toSpliced(1, 1), /^Line 2 names the task 0, which no earlier line submits/],
  [[...MIXED_RUN, MIXED_RUN[0]], /^Line 15 starts a second run/],
  [[...MIXED_RUN, succeeded(6)], /^Line 15 completes the task 6 a second time/],
  [[MIXED_RUN[0], submitted(0, 'Ghost')], /^Line 2 names the step "Ghost"/],
])('a damaged log is refused with the place: %#', (lines, message) => expect(logOf(lines)).rejects.toThrow(message));

describe('over a design', () => {
  const gated = design(
    'a -> b',
    { a: 'output-schema {; n: number; }' },
    'gates {; gate g {; after: a; before: b; }; }',
  );
  const GATED_RUN = [
    configLine({ a: ['g'], g: ['b'], b: [] }),
    submitted(0, 'a'),
    succeeded(0, [1]),
    submitted(1, 'g', 0, { n: 3 }),
    succeeded(1, [2]),
    submitted(2, 'b', 1, { n: 3 }),
    succeeded(2),
  ];

  test('the steps must match', async () => {
    expect(whyNotMatching(gated, await logOf(GATED_RUN))).toBeUndefined();
    expect(whyNotMatching(design('a -> c'), await logOf(GATED_RUN))).toBe(
      'Only the log has g and b. Only the design has c.',
    );
  });

  test('an edge is taken once the work has passed its gate, and one that is not drawn is named', async () => {
    const log = await logOf([...GATED_RUN.slice(0, -1), succeeded(2, [3]), submitted(3, 'a', 2)]);
    expect([1, 2].map((played) => [...handOffsIn(gated, log, played).counts.values()])).toEqual([[], [1]]);
    expect(handOffsIn(gated, log, 3).undrawn).toEqual(['b -> a']);
  });

  test('the scenario has the outputs that were handed over', async () => {
    const { scenario } = scenarioFrom(gated, recordingOf(await logOf(GATED_RUN), gated));
    expect(scenario).toMatchObject({ responses: { a: [{ n: 3 }] }, expect: { visits: ['a', 'g', 'b'] } });
    expect(replay(gated, scenario).mismatch).toBeUndefined();
  });

  test('the scenario fails, and says so, if the real run did what the design does not', async () => {
    const plain = design('a -> b');
    const twice = [
      configLine({ a: ['b'], b: [] }),
      submitted(0, 'a'),
      succeeded(0, [1, 2]),
      submitted(1, 'b', 0),
      submitted(2, 'b', 0),
    ];
    const { scenario, remarks } = scenarioFrom(
      plain,
      recordingOf(await logOf([...twice, succeeded(1), succeeded(2)]), plain),
    );
    expect(remarks).toEqual([expect.stringMatching(/b had 2 tasks in the real run, and gets 1/)]);
    expect(replay(plain, scenario).mismatch).toBeDefined();
  });
});

async function ownScenario(text) {
  const log = await logOf(text);
  const reading = read(log.source());
  const topology = runnable(reading);
  const recording = recordingOf(log, topology);
  return { log, reading, topology, ...('refusal' in recording ? recording : scenarioFrom(topology, recording)) };
}

test('a scenario gives each task its own responses, whatever order they completed in', async () => {
  const { topology, scenario, remarks } = await ownScenario(MIXED_RUN);
  expect(
    replay(topology, scenario)
      .attempts.map(({ value, outcome }) => `${value.part} ${outcome}`)
      .slice(1, -1),
  ).toEqual(['né 1 timeout', 'né 1 failed', 'né 2 not-json', 'né 2 accepted', 'né 3 no-response']);
  expect(remarks.join(' ')).toMatch(/1 unfinished task.*placeholder/);
});

test('a finally hook is no visit, but one that fails makes the run fail', async () => {
  const hooked = [configLine({ A: [] }, { finally: 'tidy' }), submitted(0, 'A'), succeeded(0)];
  const { log, scenario } = await ownScenario([
    ...hooked,
    submitted(1, 'A', null, {}, { kind: 'Finally', finally_for: 0 }),
    failed(1, 'AgentLost'),
  ]);
  expect([tallies(log), standingOf(log).status, scenario.expect.visits]).toEqual([
    ['A: ran, 1 dropped'],
    'failed',
    ['A'],
  ]);
});

test('a run that is too long for a scenario is refused', async () => {
  expect((await ownScenario(largeLog(1001))).refusal).toMatch(/1,001 attempts.*may have 1,000/);
});

test.each(corpusFiles('barnum/runs', /\.ndjson$/))('%s: its config loads, and its scenario passes', async (path) => {
  const { log, reading, topology, scenario } = await ownScenario(corpusText(path));
  expect([reading.findings, whyNotMatching(reading.topology, log)]).toEqual([[], undefined]);
  const { mismatch, visits, status } = replay(topology, scenario);
  expect([mismatch, visits.length]).toEqual([
    undefined,
    log.tasks.filter((task) => task.try === 1 && !task.isFinally).length,
  ]);
  expect([status, 'unfinished']).toContain(standingOf(log).status);
});
