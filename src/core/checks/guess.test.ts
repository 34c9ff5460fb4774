import { expect, test } from 'vitest';
import { closest, guesser } from './guess';

const plans = (count: number) => Array.from({ length: count }, (_, index) => `plan-${index + 1}`);

test('every one of a thousand misspelt names gets its guess', () => {
  const names = plans(1000);
  const guess = guesser(names);
  expect(names.map((name) => guess(`x${name}`))).toEqual(names);
});

test('names that are one slip away leave the budget for those that are further', () => {
  const guess = guesser([...plans(1000), 'summarise']);
  for (const name of plans(500)) guess(`x${name}`);
  expect(guess('sumarize')).toBe('summarise');
});

test('with the budget spent, one slip is guessed as before and two are not', () => {
  const names = [...plans(1000), 'summarise', 'bat', 'cat', 'go'];
  const guess = guesser(names);
  for (let index = 0; index < 300; index++) guess(`nothing-like-it-${index}`);
  for (const name of ['Summa_rise', 'sumarise', 'summarises', 'summarize', 'summraise', 'summaris', 'hat', 'GO']) {
    expect(guess(name), name).toBeDefined();
    expect(guess(name), name).toBe(closest(name, names));
  }
  for (const name of ['sumarize', 'so', 'summarise']) expect(guess(name), name).toBeUndefined();
});
