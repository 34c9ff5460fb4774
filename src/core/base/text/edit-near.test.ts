import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from './edit';
import { editNear } from './edit-near';
import { SEED } from '../../testing/seed';

test('a line comes and goes at the cursor', () => {
  const [short, long] = ['a\n  c', 'a\n  b\n  c'];
  expect(editNear(short, long, 1)).toEqual({ from: 1, to: 1, insert: '\n  b' });
  expect(editNear(long, short, 5)).toEqual({ from: 1, to: 5, insert: '' });
});

test('wherever the cursor is, the edit makes the second text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b'), maxLength: 6 });
  const property = fc.property(text, text, fc.nat(), (before, after, at) => {
    expect(applyEdits(before, [editNear(before, after, at % (before.length + 1))])).toBe(after);
  });
  fc.assert(property, { seed: SEED });
});
