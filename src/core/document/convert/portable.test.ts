import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyFix, check } from '../check';
import { read } from '../read';
import { corpusFiles, corpusText, hasCorpus } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { convert } from '.';
import { convertForExport } from './portable';
import { ORDER_JSON } from './testing/samples';

/** The portable output, each of its loops bounded by the first fix on offer. */
function portableOutput(reading) {
  let result = read(convertForExport(reading, 'at', { portable: true }).source);
  for (let loop; (loop = check(result).find(({ rule }) => rule === 'unbounded-loop'));)
    result = applyFix(result, loop.fixes[0]).reading;
  return result;
}

/** The note on where a bounded loop ends is about the design, and holds for any spelling of it. */
const findingsIn = (reading) =>
  check(portableOutput(reading), { portable: true })
    .filter(({ rule }) => rule !== 'spent-bound')
    .map(({ message }) => message);

test('a type that the compiler lacks is carried, so that portable output converts back too', () => {
  const text = ORDER_JSON.replace(
    "id: { type: 'string', pattern: '^O-' }",
    "id: { type: 'array' }, p95: { enum: ['only'] }",
  );
  const portable = portableOutput(readText(text));
  expect(portable.source.text).toContain('id: array of string');
  expect(read(convert(portable, 'barnum').source).topology.nodes[0].inputSchema).toEqual(
    readText(text).topology.nodes[0].inputSchema,
  );
  expect(findingsIn(readText(text))).toEqual([]);
});

test('a step named with a reserved word is no error', () => {
  expect(findingsIn(readText(ORDER_JSON.replaceAll("'Log'", "'report'")))).toEqual([]);
});

test('a choice is reported on the element that it was made for', () => {
  const { report } = convertForExport(readText('topology t : [] {\nschemas {\nschema s {\ntags: list\n}\n}\n}'), 'at', {
    portable: true,
  });
  expect(report).toContainEqual(expect.objectContaining({ effect: 'changed', key: 'schema:s', element: 'schema s' }));
});

const EXAMPLES = 'src/app/features/examples';

test.each(readdirSync(EXAMPLES).filter((name) => !name.endsWith('.ts')))(
  'the portable output of %s has no finding',
  (name) => {
    expect(findingsIn(readText(readFileSync(join(EXAMPLES, name), 'utf8')))).toEqual([]);
  },
);

describe.skipIf(!hasCorpus)('portable output has no finding', () => {
  test.each([
    'pages/code-review.at',
    'pages/analysis-pipeline.at',
    'pages/order.json',
    ...corpusFiles('barnum/demos', /\.jsonc$/),
  ])('%s', (path) => {
    const files = readText(corpusText(path)).links.map((link) => [link, corpusText(join(dirname(path), link))]);
    expect(findingsIn(readText(corpusText(path), Object.fromEntries(files)))).toEqual([]);
  });
});
