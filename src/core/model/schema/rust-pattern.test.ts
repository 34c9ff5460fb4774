import { expect, test } from 'vitest';
import { patternFaultIn } from './rust-pattern';

test.each([
  ['^[\\w-.]+@[\\w-.]+$', '^[\\w\\-.]+@[\\w\\-.]+$'],
  ['(?=.*a)[.-\\d]', '(?=.*a)[.\\-\\d]'],
  ['^{id}$', '^\\{id}$'],
  ['a{,2}', 'a{0,2}'],
  ['[^[\\]]', '[^\\[\\]]'],
  ['a[^]', 'a[\\s\\S]'],
  ['[\\0\\b]', '[\\x00\\x08]'],
  ['(?<!a{1,2})b', undefined],
  ['(?<n>a)\\k<n>', undefined],
  ['\\ud83d\\ude00', undefined],
])('Rust refuses %s', (pattern, mended) => {
  expect(patternFaultIn(pattern)).toEqual({ reason: expect.any(String), mended });
});

test.each(
  String.raw`[\w.-] [-\w] [^-\w] [\w\-.] [a-z-_] [a-z-\d] a{2,} \p{L}{1,3} \u{1F600} \\0 [{] []a] [[:alpha:]] [a[bc]] (?<=a{2}|[+*]\?(?:b))c+ (?<year>\d{4})+ (?i)a (?=a){b}`.split(
    ' ',
  ),
)('Rust reads %s', (pattern) => expect(patternFaultIn(pattern)).toBeUndefined());
