import { expect, test } from 'vitest';
import { languageReference } from './language';
import { NOT_CHECKED, ruleReference, uncheckedCodes } from './rules';

test('the rule reference is current', () => expect(ruleReference()).toMatchFileSnapshot('../../../docs/rules.md'));

test('the language reference is current', () =>
  expect(languageReference()).toMatchFileSnapshot('../../../docs/language.md'));

test("each of the compiler's rules is checked, or listed as not checked", () => {
  expect(
    Object.values(NOT_CHECKED)
      .flat()
      .toSorted((a, b) => a - b),
  ).toEqual(uncheckedCodes());
});
