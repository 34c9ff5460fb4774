import { expect, test } from 'vitest';
import { slice } from '../../base/text/edit';
import { childAt, parseJson } from './tree';

test('each part keeps its place, in the steps and after them', () => {
  const text = '{ steps: [{ a: [1] }, /* } */ { b: "}" }], last: true }';
  const { root } = parseJson(text);
  expect(root.value).toEqual({ steps: [{ a: [1] }, { b: '}' }], last: true });
  expect(slice(text, childAt(root, 'steps', 1, 'b'))).toBe('b: "}"');
  expect(slice(text, childAt(root, 'last'))).toBe('last: true');
});

test.each([
  ['in a step', '{ steps: [{ a: 1 }, { b: 1 c: 2 }, { d e }] }', 'c'],
  ['between steps', '{ steps: [{ a: 1 } { b: 2 }] }', '{ b'],
  ['before a broken step', '{ x y, steps: [{ a b }] }', 'y'],
])('the first error is reported where it is: %s', (_, text, culprit) => {
  expect(parseJson(text).span.from).toBe(text.indexOf(culprit));
});

test('of two integers beyond 64 bits, the first in the text is named', () => {
  const text = '{ a: 99999999999999999998, steps: [{ b: 99999999999999999999 }] }';
  expect(slice(text, parseJson(text).oversizedInteger)).toBe('99999999999999999998');
});
