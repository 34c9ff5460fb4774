import { expect, test } from 'vitest';
import { parseLiteral, parseTypedNumber, printLiteral } from './condition';

test.each([
  ['.5', '0.5'],
  [' +3. ', '3'],
  ['1e3', '1000'],
  ['0.0000001', '0.0000001'],
  ['-1.25E-8', '-0.0000000125'],
  ['1.5e21', '1500000000000000000000'],
])('the typed number %j is written as %s, which reads as the same', (typed, written) => {
  const number = parseTypedNumber(typed);
  expect(printLiteral(number)).toBe(written);
  expect(parseLiteral(written)).toBe(number);
});

test.each(['', '.', '1e', '0x10', '1,5', '1e999', 'Infinity'])('%j is no number', (typed) => {
  expect(parseTypedNumber(typed)).toBeUndefined();
});
