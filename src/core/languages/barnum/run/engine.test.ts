import { describe, expect, test } from 'vitest';
import { convert } from '../../../document/convert';
import { corpusCases, hasCorpus } from '../../../testing/corpus';
import { readText } from '../../../testing/edit';
import { nodeNamed } from '../../../model/lookup';
import { replay } from '../../../dry-run/replay';
import { runnable } from '../../../document/runners';
import { judgeResponse } from './response';

const step = (name, rest = {}) => ({ name, action: { kind: 'Pool', instructions: { inline: 'Work.' } }, ...rest });
const hook = (script) => ({ kind: 'Command', script });
const task = (kind, value = {}) => ({ kind, value });
const config = (steps, options) => runnable(readText(JSON.stringify({ entrypoint: steps[0].name, options, steps })));
const outcomes = ({ attempts }) => attempts.map(({ node, outcome }) => `${node} ${outcome}`);

describe.skipIf(!hasCorpus)('recorded responses', () => {
  const configs = corpusCases('barnum/cases.json');
  test.each(corpusCases('barnum/responses.json'))(
    '$id',
    ({ config: id, step: name, response, outcome, spawned, index }) => {
      const { source, files } = configs.find((one) => one.id === id);
      const { topology } = readText(source, files);
      const verdict = judgeResponse(topology, nodeNamed(topology, name), response);
      expect(verdict).toMatchObject({ outcome, ...(spawned && { spawned }), ...(index !== undefined && { index }) });
    },
  );
});

test('runs tasks first in, first out, and a retry at once', () => {
  const topology = config([step('A', { next: ['B', 'C'] }), step('B', { next: ['C'] }), step('C')], { max_retries: 1 });
  const result = replay(topology, { responses: { A: [[task('B'), task('C')]], B: ['Done!', [task('C')]] } });
  expect(outcomes(result)).toEqual(['A accepted', 'B not-json', 'B accepted', 'C accepted', 'C accepted']);
  expect(result.visits).toEqual(['A', 'B', 'C', 'C']);
});

test('says which check failed, on which item', () => {
  const topology = config([step('A', { next: ['B'] }), step('B', { value_schema: { required: ['id'] } })], {
    max_retries: 2,
  });
  const good = task('B', { id: 1 });
  const { attempts } = replay(topology, { responses: { A: [[good, task('B')], [good, task('A')], good] } });
  expect(attempts.map(({ message }) => message)).toEqual([
    'Item [1] does not fit the value_schema of B. "id" is required, but is missing.',
    'Item [1] has the kind "A", which is not in the "next" of A. It allows B.',
    'The response must be an array of tasks, but is an object.',
  ]);
  expect(attempts.at(-1).notes).toEqual(['The task is dropped: max_retries (2) is used up.']);
});

test.each([
  [{ retry_on_invalid_response: false }, 'junk', 1],
  [{ retry_on_invalid_response: false }, { $timeout: true }, 2],
  [{ retry_on_timeout: false }, { $timeout: true }, 1],
  [{ retry_on_timeout: false, retry_on_invalid_response: false }, { $fail: true }, 2],
  [{ max_retries: 0 }, 'junk', 1],
])('with the step options %j, %j leads to %i attempts', (options, response, count) => {
  const result = replay(config([step('A', { options })], { max_retries: 3 }), { responses: { A: [response] } });
  expect([result.attempts.length, result.status]).toEqual([count, count === 1 ? 'failed' : 'finished']);
});

test('skips an initial task that does not fit, and says what Barnum does', () => {
  const topology = config([step('A', { value_schema: { required: ['id'] } })]);
  const { visits, warnings } = replay(topology, { start: [task('A'), task('A', { id: 1 })], responses: {} });
  expect(visits).toEqual(['A']);
  expect(warnings).toEqual([expect.stringMatching(/skipped.*"id" is required.*Barnum 0\.2\.4 aborts the run/)]);
});

test('a step with a next list needs a response', () => {
  expect(outcomes(replay(config([step('A', { next: ['B'] }), step('B')]), { responses: {} }))).toEqual([
    'A no-response',
  ]);
});

test('shows hooks where they run: finally after all descendants, and never for a dropped task', () => {
  const topology = config([
    step('A', { next: ['B'], pre: hook('p'), finally: hook('f') }),
    step('B', { post: hook('q'), finally: hook('g') }),
  ]);
  const { attempts } = replay(topology, { responses: { A: [[task('B'), task('B')]], B: [[], 'junk'] } });
  expect(attempts.map(({ hooks }) => hooks.map((run) => `${run.node} ${run.hook}`))).toEqual([
    ['A pre'],
    ['B post', 'B finally', 'B post'],
    ['B post', 'A finally'],
  ]);
});

test('stops an endless run at the limit, and says so', () => {
  const result = replay(config([step('A', { next: ['A'] })]), { responses: { A: Array(2000).fill([task('A')]) } });
  expect([result.attempts.length, result.status]).toEqual([1000, 'limit']);
  expect(result.mismatch).toMatch(/limit of 1,000 attempts/);
});

test('a converted config refuses a hand-off that breaks its condition, as Barnum would', () => {
  const text =
    'topology t : [] {; agent a {; output-schema {; n: number; }; }; agent b {; }; flow {; a -> b [when a.n > 3]; }; }';
  const { source } = convert(readText(text.replaceAll(';', '\n')), 'barnum');
  const first = (n) =>
    replay(runnable(readText(source.text)), { responses: { a: [[task('b', { n })]] } }).attempts[0].outcome;
  expect([first(4), first(3)]).toEqual(['accepted', 'bad-value']);
});
