import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from './edit';
import { editsNear } from './edit-near';
import { SEED } from '../../testing/seed';

test('a line comes and goes at the cursor', () => {
  const [short, long] = ['a\n  c', 'a\n  b\n  c'];
  expect(editsNear(short, long, 1)).toEqual([{ from: 1, to: 1, insert: '\n  b' }]);
  expect(editsNear(long, short, 5)).toEqual([{ from: 1, to: 5, insert: '' }]);
});

test('changes above and below the cursor leave its line alone', () => {
  expect(editsNear('a 1\nb\nc 1\n', 'a 22\nb\nc 3\n', 5)).toEqual([
    { from: 2, to: 3, insert: '22' },
    { from: 8, to: 9, insert: '3' },
  ]);
});

test('an emoji is replaced whole, though the new one shares half of it', () => {
  expect(editsNear('a😀b', 'a😁b', 0)).toEqual([{ from: 1, to: 3, insert: '😁' }]);
  expect(editsNear('a😀b', 'a🈀b', 0)).toEqual([{ from: 1, to: 3, insert: '🈀' }]);
});

test('wherever the cursor is, the edits make the second text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '😀', '😁', '🈀'), maxLength: 12 });
  const property = fc.property(text, text, fc.nat(), (before, after, at) => {
    expect(applyEdits(before, editsNear(before, after, at % (before.length + 1)))).toBe(after);
  });
  fc.assert(property, { seed: SEED });
});
