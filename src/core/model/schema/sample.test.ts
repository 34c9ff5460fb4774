import fc from 'fast-check';
import { expect, test } from 'vitest';
import { corpusCases, hasCorpus } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { inferSchema } from './infer';
import { sampleOf } from './sample';
import { validateValue } from './validator';
import { SEED } from '../../testing/seed';

test('a sample reads like one that a person wrote', () => {
  const line = { type: 'object', properties: { sku: { type: 'string' }, count: { type: 'integer', minimum: 2 } } };
  const properties = {
    id: { type: 'string', pattern: '^ORD-[0-9]+$' },
    mail: { type: 'string', format: 'email' },
    size: { enum: ['s', 'm'] },
    notes: { type: 'array' },
    extra: { type: 'object' },
    lines: { type: 'array', items: line },
  };
  expect(sampleOf({ type: 'object', properties })).toEqual({
    value: {
      id: expect.stringMatching(/^ORD-\d+$/),
      mail: 'someone@example.com',
      size: 's',
      notes: [],
      extra: {},
      lines: [{ sku: 'example sku', count: 2 }],
    },
    errors: [],
  });
});

test.each([
  [{ type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 }],
  [{ type: 'array', items: { type: 'integer' }, minItems: 3, uniqueItems: true }],
  [{ oneOf: [{ type: 'string', minLength: 30 }, { const: 4 }] }],
  [{ $defs: { t: { type: 'object', properties: { next: { $ref: '#/$defs/t' } } } }, $ref: '#/$defs/t' }],
  [{ $schema: 'http://json-schema.org/draft-07/schema#', type: 'string', format: 'ipv4' }],
])('finds a sample for %j', (schema) => {
  expect(validateValue(schema, sampleOf(schema).value)).toEqual([]);
});

test.each([[false], [{ type: 'integer', minimum: 2, maximum: 1 }], [{ type: 'text' }]])(
  'admits that nothing fits %j',
  (schema) => {
    expect(sampleOf(schema).errors).not.toEqual([]);
  },
);

test.skipIf(!hasCorpus)('finds a sample for each value_schema in the docs', () => {
  const configs = corpusCases('barnum/cases.json').filter(({ id, valid }) => valid && !id.startsWith('own/'));
  const schemas = configs.flatMap(({ source, files }) =>
    readText(source, files).topology.nodes.flatMap((node) => node.inputSchema ?? []),
  );
  expect(schemas.length).toBeGreaterThan(20);
  expect(schemas.filter((schema) => sampleOf(schema).errors.length > 0)).toEqual([]);
});

test('a schema made from a sample merges the items of a list', () => {
  expect(
    inferSchema([
      { a: 1, b: 'x' },
      { a: 1.5, c: [] },
    ]),
  ).toEqual({
    type: 'array',
    items: {
      type: 'object',
      required: ['a'],
      properties: { a: { type: 'number' }, b: { type: 'string' }, c: { type: 'array' } },
    },
  });
});

test('any value fits the schema made from it', () => {
  const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));
  fc.assert(
    fc.property(json, (value) => validateValue(inferSchema(value), value).length === 0),
    { seed: SEED, numRuns: 150 },
  );
});
