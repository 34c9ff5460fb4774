import { expect, test } from 'vitest';
import { setSchema } from '../../commands/schemas';
import { convert } from '../../document/convert';
import { edited, readText } from '../../testing/edit';
import { selfContained } from './references';
import { validateValue } from './validator';

const PERSON = {
  type: 'object',
  properties: { name: { type: 'string' }, alias: { $ref: '#/properties/name' }, boss: { $ref: '#' } },
};
const TEXT = `topology t : [pipeline] {
  schemas {
    schema person { name: string }
    schema team { lead: person }
  }
  agent a { model: opus
    outputs: team }
  agent b { model: opus
    outputs: person }
  agent c { model: opus }
  agent d { model: opus }
  flow {
    a -> c
    b -> d [when b.name == x]
    b -> d [when b.name == y]
  }
}`;
const reading = readText(edited(TEXT, setSchema({ key: 'schema:person' }, PERSON)));
const fits = (schema, value) => validateValue(schema, value).length === 0;
const exported = (name) =>
  JSON.parse(convert(reading, 'barnum').source.text).steps.find((step) => step.name === name).value_schema;

test.each([
  ['on its own', () => selfContained(reading.topology, reading.topology.schemas[1].schema)],
  ['in an export', () => exported('c')],
])("a schema that points at its own parts still does as a field's type, %s", (_, schema) => {
  expect(fits(schema(), { lead: { alias: 'x', boss: { name: 'y' } } })).toBe(true);
  expect(fits(schema(), { lead: { alias: 1 } })).toBe(false);
  expect(fits(schema(), { lead: { boss: { name: 1 } } })).toBe(false);
});

test('a condition narrows a field, and not another that points at it', () => {
  expect(fits(exported('d'), { name: 'x', alias: 'z' })).toBe(true);
  expect(fits(exported('d'), { name: 'x', alias: 1 })).toBe(false);
});
