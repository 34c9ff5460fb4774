import { describe, expect, test } from 'vitest';
import { emptyTopology } from '../model';
import { DEFAULT_LANGUAGE } from '../../document/languages';
import { selfContained } from './references';
import { compileSchema, validateValue } from './validator';

const draft = (number) => `http://json-schema.org/draft-0${number}/schema#`;
const messages = (schema, value) => validateValue(schema, value).map(({ message }) => message);
const fits = (schema, value) => validateValue(schema, value).length === 0;

describe('compiling', () => {
  test.each([
    [{ type: 'text' }, ['type'], /must be "array", .* but is "text"/],
    [{ items: [{}] }, ['items'], /prefixItems/],
    [{ properties: { a: { pattern: '(open' } } }, ['properties', 'a', 'pattern'], /unterminated group/],
    [{ items: { $ref: '#/$defs/gone' } }, ['items', '$ref'], /leads nowhere/],
    [{ $ref: 'other.json' }, ['$ref'], /beside the config/],
    [{ $schema: 'seven' }, ['$schema'], /not the address of a draft/],
    ['a.json', [], /not "a.json"/],
  ])('refuses %j at its place', (schema, path, message) => {
    expect(compileSchema(schema).errors).toEqual([{ path, message: expect.stringMatching(message) }]);
    expect(fits(schema, {})).toBe(false);
  });

  test.each([
    [{ pattern: '(?i)^abc$' }, 'ABC', 'abd'],
    [{ pattern: '^a\\-b\\z' }, 'a-b', 'a-bc'],
    [{ pattern: '^(?>a++)$', type: 'string' }, 'anything', 1],
    [{ $ref: 'https://example.invalid/s.json', type: 'string' }, 'anything', 1],
    [{ $schema: 'https://example.invalid/draft', type: 'string' }, 'anything', 1],
  ])('accepts %j with a note', (schema, good, bad) => {
    expect(compileSchema(schema)).toMatchObject({ errors: [], notes: [expect.anything()] });
    expect([fits(schema, good), fits(schema, bad)]).toEqual([true, false]);
  });

  test('shares no $id between schemas', () => {
    const withType = (type) => ({ $id: 'https://example.invalid/a', $defs: { b: { $id: 'b', type } }, $ref: 'b' });
    expect([fits(withType('string'), 'x'), fits(withType('number'), 'x')]).toEqual([true, false]);
  });

  test('caches by content', () => {
    expect(compileSchema({ type: 'null' })).toBe(compileSchema({ type: 'null' }));
  });

  test('survives a schema that is only a reference to itself', () => {
    expect(messages({ $ref: '#' }, 1)[0]).toMatch(/without end/);
  });
});

describe('validating', () => {
  test.each([
    [{ format: 'email' }, 'nope', true],
    ...[4, 6, 7].map((number) => [{ $schema: draft(number), format: 'email' }, 'nope', false]),
    [{ $schema: draft(7), format: 'int32' }, 0.5, true],
    [{ $schema: draft(4), minimum: 1, exclusiveMinimum: true }, 1, false],
    [{ $schema: draft(4), const: 1 }, 2, true],
    [{ $schema: draft(6), if: true, else: false, not: false }, 2, true],
    [{ $schema: draft(7), definitions: { a: {} }, $ref: '#/definitions/a', type: 'null', maximum: 1 }, 2, true],
    [{ $defs: { a: {} }, $ref: '#/$defs/a', maximum: 1 }, 2, false],
    [{ type: 'string', nullable: true }, null, false],
    [{ properties: { nullable: { type: 'string' } } }, { nullable: 1 }, false],
    [{ id: 'x', $async: true, type: 'string' }, 1, false],
    [{ required: ['constructor'] }, {}, false],
    [{ enum: [] }, 1, false],
  ])('%j on %j gives %s', (schema, value, expected) => {
    expect(compileSchema(schema).errors).toEqual([]);
    expect(fits(schema, value)).toBe(expected);
  });

  test('says each error in plain words at its place', () => {
    const line = { required: ['sku'], properties: { count: { type: 'integer', minimum: 1 } } };
    const schema = { properties: { lines: { items: line }, size: { enum: ['s', 'm'] } }, additionalProperties: false };
    expect(validateValue(schema, { lines: [{ count: 0 }], size: 'xl', extra: 1 })).toEqual([
      { path: ['extra'], message: '"extra" is not one of the allowed fields.' },
      { path: ['lines', 0, 'sku'], message: '"lines[0].sku" is required, but is missing.' },
      { path: ['lines', 0, 'count'], message: '"lines[0].count" must be at least 1, but is 0.' },
      { path: ['size'], message: '"size" must be "s" or "m", but is "xl".' },
    ]);
  });

  test('follows named schemas, in a cycle too', () => {
    const tree = { type: 'object', properties: { left: { $ref: '#/$defs/tree' } } };
    const topology = {
      ...emptyTopology(DEFAULT_LANGUAGE),
      schemas: [{ key: 'schema:tree', name: 'tree', schema: tree }],
    };
    expect(messages(selfContained(topology, tree), { left: { left: 3 } })).toEqual([
      '"left.left" must be an object, but is 3.',
    ]);
  });
});
