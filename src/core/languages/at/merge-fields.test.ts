import { expect, test } from 'vitest';
import { mergeFieldTexts } from './merge-fields';

const base = '# by eye\nmark: good | poor\npoints: number';

test('fields added on both sides are all kept, with their comments', () => {
  const [mine, theirs] = [`${base}\nnote: string # why`, `${base}\na: string\nb {\n  c: number\n}`];
  expect(mergeFieldTexts({ base, mine, theirs })).toEqual({
    value: `${base}\nnote: string # why\na: string\nb {\n  c: number\n}`,
    clashes: [],
  });
});

test('a removal, a retype and a new order come together', () => {
  const mine = 'points: integer\n# by eye\nmark: good | poor';
  expect(mergeFieldTexts({ base, mine, theirs: '# by eye\npoints: number' })).toEqual({
    value: 'points: integer\n# by eye',
    clashes: [],
  });
});

test.each([
  ['retyped', base.replace('number', 'string')],
  ['removed', '# by eye\nmark: good | poor'],
])('a field that was also %s clashes, and takes nothing else with it', (_, changed) => {
  const mine = base.replace('number', 'integer');
  const { value, clashes } = mergeFieldTexts({ base, mine, theirs: `${changed}\nextra: string` });
  expect(clashes).toEqual(['points']);
  expect(value).toBe(`${mine}\nextra: string`);
});
