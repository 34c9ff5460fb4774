import { expect, test } from 'vitest';
import { applyEdits } from '../../base/text/edit';
import { missingBracket } from './missing-bracket';
import { parseJson } from './tree';

const TEXT = `{
  // A brace in a comment: {
  "steps": [
    {
      "name": "A {",
      "action": {
        "instructions": { "inline": "Go" }, // why
        "kind": "Pool"
      },
      "next": ["B"]
    },
    {
      "name": "B"
    }
  ]
}
`;
const LINES = TEXT.split('\n');
const mended = (text) => applyEdits(text, [missingBracket(text).edit]);
const valueOf = (text) => parseJson(text).root.value;

test.each([0, 2, 3, 5, 6, 8, 9, 10, 11, 13, 14, 15])('the last bracket of line %i is put back', (index) => {
  const broken = LINES.with(index, LINES[index].replace(/[[\]{}](?=[^[\]{}]*$)/, ''));
  for (const lineEnd of ['\n', '\r\n']) expect(valueOf(mended(broken.join(lineEnd)))).toEqual(valueOf(TEXT));
});

test.each([3, 8, 10, 11, 13, 14, 15])('line %i, which held only a bracket, is put back as it was', (index) => {
  expect(mended(LINES.toSpliced(index, 1).join('\n'))).toBe(TEXT);
});

test('no bracket is offered for another fault, or for two', () => {
  expect(missingBracket(TEXT.replace('"A {",', '"A {"'))).toBeUndefined();
  expect(missingBracket(LINES.toSpliced(13, 2).join('\n'))).toBeUndefined();
});
