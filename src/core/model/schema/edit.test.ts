import { expect, test } from 'vitest';
import { withEnumValues, withField, withFieldMoved, withFieldRenamed, withoutField } from './edit';
import { withValueAt } from './json-path';
import { kindOf, otherKeywords, retyped } from './kinds';

const OBJECT = {
  $defs: { x: {} },
  required: ['b', 'ghost'],
  properties: { a: { oneOf: [true] }, b: {} },
  if: { const: 1 },
};
const text = JSON.stringify;

test('an edit leaves every other keyword in its place', () => {
  expect(text(withFieldRenamed(OBJECT, 'b', 'c'))).toBe(text(OBJECT).replaceAll('"b"', '"c"'));
  expect(text(withoutField(withField(OBJECT, 'c', {}, true), 'c'))).toBe(text(OBJECT));
  expect(text(withFieldMoved(withFieldMoved(OBJECT, 'b', 0), 'b', 1))).toBe(text(OBJECT));
  expect(Object.keys(withFieldMoved(OBJECT, 'b', 0).properties)).toEqual(['b', 'a']);
  expect(withValueAt(OBJECT, ['properties', 'b', 'type'], 'string').properties.a).toBe(OBJECT.properties.a);
});

test('a field may have any name', () => {
  expect(text(withField({}, '__proto__', { type: 'string' }, true))).toBe(
    '{"required":["__proto__"],"properties":{"__proto__":{"type":"string"}}}',
  );
});

test('retyping keeps what still applies and what the form does not model', () => {
  const number = { type: 'number', minimum: 1, description: 'd', 'x-unit': 'kg' };
  expect(retyped(number, { type: 'integer' })).toEqual({ ...number, type: 'integer' });
  expect(retyped(number, { $ref: '#/$defs/a' })).toEqual({ $ref: '#/$defs/a', description: 'd', 'x-unit': 'kg' });
  expect(retyped({ type: 'string', enum: ['a'] }, { type: 'string' })).toEqual({ type: 'string' });
});

test('names the keywords that the form has no control for', () => {
  expect([kindOf(OBJECT), otherKeywords(OBJECT)]).toEqual(['object', ['$defs', 'if']]);
  expect(otherKeywords({ type: ['string', 'null'], description: 'd' })).toEqual(['type']);
  expect(otherKeywords({ type: 'object', additionalProperties: { type: 'string' } })).toEqual(['additionalProperties']);
});

test('an enum drops a type that would shut a value out', () => {
  expect(withEnumValues({ type: 'string', enum: ['a'] }, ['a', 1])).toEqual({ enum: ['a', 1] });
});
