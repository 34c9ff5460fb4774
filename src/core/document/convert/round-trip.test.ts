import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { slice } from '../../base/text/edit';
import { read } from '../read';
import { parseJson5 } from '../../model/json5';
import { hasSyntaxError } from '../../model/reading';
import { compileSchema } from '../../model/schema/validator';
import { corpusCases, corpusFiles, corpusText, hasCorpus } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { atText } from '../../testing/random-at';
import { barnumConfig, barnumText } from '../../testing/random-barnum';
import { firstDifference } from '../../model/equal';
import { convert } from '.';
import { SEED } from '../../testing/seed';

const converted = (reading, to) => read(convert(reading, to).source);
const faults = ({ findings }) =>
  findings.filter(({ rule }) => !['missing-link', 'missing-import', 'option-cast'].includes(rule));

const commentsIn = (reading) =>
  reading.topology.language.exchange
    .commentsIn(reading)
    .map((span) => slice(reading.source.text, span).replaceAll('\r\n', '\n').trimEnd())
    .toSorted();

function expectAtReturns(text) {
  const original = readText(text);
  const there = converted(original, 'barnum');
  const back = converted(there, 'at');
  const story = `${text}\n${there.source.text}\n${back.source.text}`;
  expect([...faults(there), ...faults(back)], story).toEqual([]);
  expect(firstDifference(original.topology, back.topology), story).toBeUndefined();
  expect(commentsIn(back), story).toEqual(commentsIn(original));
  return JSON.parse(there.source.text);
}

function expectBarnumReturns(text, files = {}) {
  const original = readText(text, files);
  const there = converted(original, 'at');
  const back = converted(there, 'barnum');
  const story = `${text}\n${there.source.text}\n${back.source.text}`;
  expect(faults(there), story).toEqual([]);
  expect(parseJson5(back.source.text).value, story).toEqual(parseJson5(text).value);
  expect(commentsIn(back), story).toEqual(commentsIn(original));
  expect(firstDifference(original.topology, back.topology), story).toBeUndefined();
}

const isWhole = (text) => {
  const reading = readText(text);
  return reading.topology.root !== undefined && !hasSyntaxError(reading);
};

test.each([
  [['retry: 3', 'retry: 5', 'retry { max: 2 }', 'retry { backoff: linear }']],
  [['timeout: 3m', 'timeout { a: 1 }', 'timeout: [a]']],
])('repeats of a key return in their order: %j', (forms) => {
  const triples = forms.flatMap((a) => forms.flatMap((b) => forms.map((c) => [a, b, c])));
  const agents = triples.map((lines, index) => `agent a${index} {\n${lines.join('\n')}\n}\n`);
  expectAtReturns(`topology t : [pipeline] {\n${agents.join('')}}\n`);
});

test('a generated .at file returns from Barnum as an equal topology', () => {
  fc.assert(
    fc.property(atText.filter(isWhole), (text) => void expectAtReturns(text)),
    { seed: SEED, numRuns: 200 },
  );
});

test('a generated config with awkward names, prompts and schemas returns from .at as the same JSON', () => {
  fc.assert(
    fc.property(barnumConfig, (config) => expectBarnumReturns(JSON.stringify(config))),
    { seed: SEED, numRuns: 200 },
  );
});

test('a generated JSON5 text returns from .at with its comments', () => {
  const isSound = (text) => faults(readText(text)).length === 0;
  fc.assert(
    fc.property(barnumText.filter(isSound), (text) => expectBarnumReturns(text)),
    { seed: SEED, numRuns: 100 },
  );
});

describe.skipIf(!hasCorpus)('the corpus', () => {
  test('each .at text returns, and its export passes the official schema with value schemas that compile', () => {
    const official = new Ajv({ strict: false, validateFormats: false }).compile(
      JSON.parse(corpusText('barnum/barnum-config-schema.json')),
    );
    const cases = [...corpusCases('at/cases.json'), ...corpusCases('at/rule-cases.json')].map(({ source }) => source);
    const texts = [...corpusFiles('.', /\.at$/).map(corpusText), ...cases].filter(isWhole);
    expect(texts.length).toBeGreaterThan(500);
    for (const text of texts) {
      const config = expectAtReturns(text);
      expect(official(config), text).toBe(true);
      const ours = config.steps.filter(({ action }) => action['x-topology']?.generated?.value_schema);
      for (const step of ours) expect(compileSchema(step.value_schema).errors, text).toEqual([]);
    }
  });

  test('each valid config returns with nothing added', () => {
    for (const { source, files } of corpusCases('barnum/cases.json').filter(({ valid }) => valid))
      expectBarnumReturns(source, files);
  });
});
