import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, editBetween } from './edit';
import { SEED } from '../../testing/seed';

test('the edit between two texts makes the second, and leaves out all that they share at the ends', () => {
  const run = fc.nat(3000).map((length) => 'ab'.repeat(length).slice(0, length));
  const property = fc.property(run, fc.string(), fc.string(), run, (head, old, now, tail) => {
    const [before, after] = [head + old + tail, head + now + tail];
    const edit = editBetween(before, after);
    expect(applyEdits(before, [edit])).toBe(after);
    expect(edit.to - edit.from).toBeLessThanOrEqual(old.length);
  });
  fc.assert(property, { seed: SEED });
});
