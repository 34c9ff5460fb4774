import { expect, test } from 'vitest';
import { tally } from './tally';

const fault = (identity, file, isError = true) => ({ identity, file, isError });
const whole = (links, ...faults) => ({ links, isFragment: false, faults });
const fragment = (links, ...faults) => ({ links, isFragment: true, faults });
const counts = (surveys) =>
  [...tally(new Map(Object.entries(surveys))).values()].map(({ errors, warnings, usedBy }) => [
    errors,
    warnings,
    usedBy,
  ]);

test('a fault of a shared fragment counts once, and what it lacks alone does not count', () => {
  expect(
    counts({
      'a/one.at': whole(['../crew.at'], fault('typo', '../crew.at'), fault('own', undefined, false)),
      'crew.at': fragment([], fault('typo'), fault('unwired')),
      'two.at': whole(['crew.at'], fault('typo', 'crew.at')),
    }),
  ).toEqual([
    [0, 1, 0],
    [1, 0, 2],
    [0, 0, 0],
  ]);
});

test('a fault in a file that is no document counts for the one that links it', () => {
  expect(counts({ 'c.json': whole(['a.md', 'b.md'], fault('x', 'a.md'), fault('x', 'b.md')) })).toEqual([[2, 0, 0]]);
});

test('fragments that only include each other are still judged', () => {
  const circle = { 'a.at': fragment(['b.at'], fault('cycle')), 'b.at': fragment(['a.at'], fault('cycle')) };
  expect(counts(circle).map(([errors]) => errors)).toEqual([1, 0]);
});
