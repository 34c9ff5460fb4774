import { expect, test } from 'vitest';
import { slice } from '../../base/text/edit';
import { childAt, isTree, parseJson } from './tree';

const WORDS = Array.from({ length: 400 }, (_, index) => `"wörd ${index}"`).join(' ,\r\n\t');
const inStep = (list) => `{ "steps": [{ "enum": ${list}, "after": true }] }`;

test.each([
  ['"last"', 'last'],
  ['"a\\n]"', 'a\n]'],
  ['7', 7],
  ['["inner"]', ['inner']],
])('a long list that ends in %s has each value at its place', (written, value) => {
  const text = inStep(`[${WORDS}, /* note */ ${written}]`);
  const { root } = parseJson(text);
  const list = childAt(root, 'steps', 0, 'enum').node;
  expect(list.value).toEqual([...JSON.parse(`[${WORDS}]`), value]);
  expect(list.children.map((child) => JSON.parse(slice(text, child)))).toEqual(list.value);
  expect(slice(text, childAt(root, 'steps', 0, 'after'))).toBe('"after": true');
});

test.each([`[${WORDS},]`, `[${WORDS} "x"]`, `[${WORDS},,"x"]`, `[${WORDS}] "x"]`, `[${WORDS}}`, `[${WORDS},"\t"]`])(
  'a long list is as strict as a short one (%#)',
  (list) => {
    for (const wrap of [inStep, String]) {
      const isValid = (text) => isTree(parseJson(wrap(text), { strict: true }));
      expect(isValid(list)).toBe(isValid(list.replace(WORDS, '"a"')));
    }
  },
);
