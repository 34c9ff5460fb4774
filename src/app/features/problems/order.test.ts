import { expect, test } from 'vitest';
import { causesFirst } from './order';

test('syntax errors and unknown nodes come first, and the rest keep their order', () => {
  const rules = ['read-before-write', 'unknown-node', 'bad-value', 'syntax', 'unknown-node', 'read-before-write'];
  const ordered = causesFirst(rules.map((rule, index) => ({ rule, index })));
  expect(ordered.map(({ index }) => index)).toEqual([3, 1, 4, 0, 2, 5]);
});
