import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEED } from '../../testing/seed';
import { objectSchema } from '../fields';
import { mergeSchemas } from './merge';

const schema = (fields) =>
  objectSchema(Object.entries(fields).map(([name, type]) => ({ name, schema: { type }, required: true })));

test('fields added on both sides are all kept, and required', () => {
  const merged = mergeSchemas({
    base: schema({}),
    mine: schema({ note: 'string' }),
    theirs: schema({ a: 'string', b: 'number' }),
  });
  expect(merged).toEqual({ value: schema({ note: 'string', a: 'string', b: 'number' }), clashes: [] });
});

test('one keyword changed on both sides clashes, and the rest is merged', () => {
  const merged = mergeSchemas({
    base: schema({ id: 'string', old: 'string' }),
    mine: schema({ id: 'number', old: 'string' }),
    theirs: schema({ id: 'boolean', extra: 'string' }),
  });
  expect(merged).toEqual({ value: schema({ id: 'number', extra: 'string' }), clashes: ['id.type'] });
});

test('the change of one side alone is taken as it is', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (base, changed) => {
      const expected = JSON.stringify({ value: changed, clashes: [] });
      expect(JSON.stringify(mergeSchemas({ base, mine: changed, theirs: base }))).toBe(expected);
      expect(JSON.stringify(mergeSchemas({ base, mine: base, theirs: changed }))).toBe(expected);
    }),
    { seed: SEED },
  );
});
