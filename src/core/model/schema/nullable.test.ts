import { expect, test } from 'vitest';
import { renameEnumValue } from '../../commands/schema-renames';
import { removeField, retypeAt } from '../../commands/schemas-fields';
import { setSchema } from '../../commands/schemas';
import { edited, readText } from '../../testing/edit';
import { isNullable, withNull, withoutNull } from './nullable';
import { validateValue } from './validator';

const NULL = { type: 'null' };
const $defs = { id: { type: 'string' } };
const takesNull = (schema) => validateValue({ ...schema, $defs }, null).length === 0;

test.each([
  [{ type: 'string', minLength: 1 }],
  [{ type: 'string', enum: ['a', 'b'] }],
  [{ enum: [1, 'b'] }],
  [{ $ref: '#/$defs/id', description: 'Its id' }],
])('%j can be made nullable, and back', (schema) => {
  const nullable = withNull(schema);
  expect([isNullable(schema), takesNull(schema)]).toEqual([false, false]);
  expect([isNullable(nullable), takesNull(nullable)]).toEqual([true, true]);
  expect(withoutNull(nullable)).toEqual(schema);
});

test('an optional field from Pydantic loses its default of null with the null', () => {
  const field = { anyOf: [{ type: 'integer', minimum: 0 }, NULL], default: null, title: 'Age' };
  expect(withoutNull(field)).toEqual({ type: 'integer', minimum: 0, title: 'Age' });
});

test('a union of two types is no nullable type', () => {
  expect(isNullable({ anyOf: [{ type: 'string' }, { type: 'number' }, NULL] })).toBe(false);
});

const AT = `topology t : [pipeline] {
  agent a { model: opus
    outputs { mood: glad | sad }
    output-schema { mood: glad | sad }
  }
  agent b { model: opus }
  flow { a -> b [when a.mood == sad] }
}`;
const OWN = { key: 'agent:a', slot: 'outputSchema' };
const MOOD = { ...OWN, path: ['properties', 'mood'] };
const withMood = (mood) =>
  edited(AT.replace(/ *outputs.*\n/, ''), setSchema(OWN, { type: 'object', properties: { mood } }));

test('a nullable type stays so when it is changed', () => {
  const text = edited(withMood({ type: ['string', 'null'], pattern: 'a' }), retypeAt(MOOD, { type: 'integer' }));
  expect(readText(text).topology.nodes[0].outputSchema.properties.mood).toEqual({ type: ['integer', 'null'] });
});

test('a value renamed inside a nullable enum reaches the conditions', () => {
  const text = withMood({ anyOf: [{ type: 'string', enum: ['glad', 'sad'] }, NULL] });
  const inner = { ...MOOD, path: [...MOOD.path, 'anyOf', 0] };
  expect(edited(text, renameEnumValue(inner, 'sad', 'low'))).toContain('a.mood == low');
});

test('a field is removed together with its twin', () => {
  expect(edited(AT, removeField(MOOD))).not.toContain('mood: glad');
});
