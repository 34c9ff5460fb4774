import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { corpusCases, corpusFiles, corpusText, hasCorpus } from '../../testing/corpus';
import { expectLaws, copyOf } from '../../testing/laws';
import { atText } from '../../testing/random-at';
import { commandPlan } from '../../testing/random-commands';
import { read } from '../../document/read';
import { hasSyntaxError, NO_FILES, type Source } from '../../model/reading';
import { SEED } from '../../testing/seed';

const sourceOf = (text: string): Source => ({ format: 'at', text, files: NO_FILES });
const plans = fc.array(commandPlan, { minLength: 1, maxLength: 10 });

function expectLawsOn(texts: fc.Arbitrary<string>, numRuns: number) {
  let changes = 0;
  const property = fc.property(
    texts,
    plans,
    (text, commands) => void (changes += expectLaws(sourceOf(text), commands)),
  );
  fc.assert(property, { seed: SEED, numRuns });
  expect(changes).toBeGreaterThan(numRuns);
}

test('the three laws hold on generated files', () => expectLawsOn(atText, 500));

describe.skipIf(!hasCorpus)('the corpus', () => {
  const files = corpusFiles('.', /\.at$/).map(corpusText);
  const cases = [...corpusCases('at/cases.json'), ...corpusCases('at/rule-cases.json')].map(({ source }) => source);

  test('every text is written back byte for byte', () => {
    for (const text of [...files, ...cases]) {
      const reading = read(sourceOf(text));
      expect(reading.write(copyOf(reading.topology)).text).toBe(text);
    }
  });

  test('the three laws hold on its files', () => expectLawsOn(fc.constantFrom(...files), 150));

  test('the three laws hold on its cases', () => {
    expectLawsOn(fc.constantFrom(...cases.filter((text) => !hasSyntaxError(read(sourceOf(text))))), 400);
  });
});
