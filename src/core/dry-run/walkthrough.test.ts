import { describe, expect, test } from 'vitest';
import { runnable } from '../document/runners';
import { readText } from '../testing/edit';
import { endingOf } from './recording';
import { replay } from './replay';
import { design } from './testing/design';
import { steerTo, walkThrough } from './walkthrough';

const step = (name, rest = {}) => ({ name, action: { kind: 'Pool', instructions: { inline: 'Work.' } }, ...rest });
const task = (kind, value = {}) => ({ kind, value });
const config = (...steps) => runnable(readText(JSON.stringify({ entrypoint: steps[0].name, steps })));
const REVIEW = design('a -> b [when a.verdict == yes]; a -> c [when a.verdict == no]', {
  a: 'output-schema {; verdict: yes | no; note: string; }',
});
const FORK = config(step('A', { next: ['B', 'C'] }), step('B'), step('C'));

describe('a click on a branch', () => {
  function click(topology, to, given) {
    const { node, branches } = walkThrough(topology, { responses: {} }, 0).question;
    const { key, response } = branches.find((branch) => branch.to === to);
    return steerTo(topology, { node: node.name, edge: key, taking: response }, given);
  }

  test.each([
    ['b', 'yes'],
    ['c', 'no'],
  ])('to %s changes only the field that decides', (to, verdict) => {
    expect(click(REVIEW, to, { verdict: 'yes', note: 'mine' })).toEqual({ response: { verdict, note: 'mine' } });
  });

  test('keeps a response that would be refused, and says why', () => {
    expect(click(REVIEW, 'b', { verdict: 'yes', note: 7 }).fault).toMatch(/"note"/);
    expect(click(REVIEW, 'b', '{"note": "half')).toMatchObject({
      response: '{"note": "half',
      fault: expect.stringMatching(/JSON/),
    });
  });

  test('does not repeat a recorded failure', () => {
    expect(click(REVIEW, 'c', { $fail: true }).response).toMatchObject({ verdict: 'no' });
  });

  test('hands the value that was filled in to the step that was clicked', () => {
    const given = [task('B', { id: 4 })];
    expect(click(FORK, 'B', given).response).toEqual(given);
    expect(click(FORK, 'C', given).response).toEqual([task('C', { id: 4 })]);
  });
});

test('a run is named after the step at which a task was dropped, not the last that ran', () => {
  expect(endingOf(replay(FORK, { responses: { A: [[task('B'), task('C')]], B: ['junk'] } }))).toBe('Fails at B');
});

test('a kept scenario is shown with the start that it is judged with', () => {
  const topology = config(step('A', { value_schema: { required: ['id'] } }));
  const scenario = { responses: {}, expect: { visits: ['A'] } };
  expect(walkThrough(topology, scenario, Infinity).attempts).toEqual(replay(topology, scenario).attempts);
});

test.each([
  [{ verdict: 'no', note: '' }, /should be b, but is c\. The edge from a to b is not taken: verdict is "no"/],
  [{ verdict: 'yes' }, /should be b, but the run ends before it\. At a: .*"note" is required/],
])('a failing scenario gives the cause: %j', (response, cause) => {
  expect(replay(REVIEW, { responses: { a: [response] }, expect: { visits: ['a', 'b'] } }).mismatch).toMatch(cause);
});
