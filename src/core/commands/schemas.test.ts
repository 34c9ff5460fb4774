import { expect, test } from 'vitest';
import { breakage } from '../model/schema/breakage';
import { withoutField } from '../model/schema/edit';
import { conditionsOn, usersOfSchema } from '../model/schema/usage';
import { edited, expectEdit, readText, refusalOf } from '../testing/edit';
import { addSchema, attachSchema, removeSchema, renameSchema, updateSchema } from './schemas';
import { renameEnumValue, renameField } from './schema-renames';
import { addField, retypeAt, updateSchemaAt } from './schemas-fields';

const TEXT = `topology t : [] {
  schemas {
    schema grade {
      mark: good | poor # by eye
      points: number
    }
    schema report {
      overall: grade
      parts: array of grade
    }
  }
  agent a {
    outputs: report
  }
  agent b {
    skip: a.overall.mark == poor
    outputs {
      mark: good | poor
    }
  }
  flow {
    a -> b [when a.overall.mark == poor]
    a -> b [when a.overall.points > 3]
    b -> a [when b.mark == poor, max 1]
  }
}
`;
const field = (name) => ({ key: 'schema:grade', path: ['properties', name] });
const { topology } = readText(TEXT);
const broken = (command) => breakage(topology, command(topology).topology).map(({ label }) => label);

test('renames a schema with each use', () => {
  expectEdit(renameSchema('schema:grade', 'score'), { before: TEXT, after: TEXT.replaceAll('grade', 'score') });
  expectEdit(renameSchema('schema:report', 'card'), { before: TEXT, after: TEXT.replaceAll('report', 'card') });
});

test('renames a field in the conditions that test it, and no namesake', () => {
  const after = TEXT.replace('mark: good | poor #', 'look: good | poor #').replaceAll('overall.mark', 'overall.look');
  expectEdit(renameField(field('mark'), 'look'), { before: TEXT, after });
});

test('renames an enum value in the conditions that compare with it', () => {
  const after = TEXT.replace('poor #', 'weak #').replaceAll('overall.mark == poor', 'overall.mark == weak');
  expectEdit(renameEnumValue(field('mark'), 'poor', 'weak'), { before: TEXT, after });
});

test('a field in both outputs and output-schema is renamed in both', () => {
  const before = TEXT.replace('    outputs {', '    output-schema {\n      mark: string\n    }\n    outputs {');
  const after = edited(
    before,
    renameField({ key: 'agent:b', slot: 'outputSchema', path: ['properties', 'mark'] }, 'look'),
  );
  expect(after.match(/look/g)).toHaveLength(3);
});

test('adds a field at its place', () => {
  const command = addField(
    { key: 'schema:grade', path: [] },
    { name: 'note', schema: { type: 'string' }, required: false },
    1,
  );
  expectEdit(command, { before: TEXT, after: TEXT.replace('      points', '      note: ? string\n      points') });
});

test('a field that becomes an enum gets the values that conditions compare it with', () => {
  const before = TEXT.replace('good | poor #', 'string #');
  expect(edited(before, retypeAt(field('mark'), { type: 'string', enum: ['yes', 'no'] }))).toContain(
    'mark: poor | other #',
  );
});

test('a list of any is untyped', () => {
  expect(edited(TEXT, retypeAt({ key: 'schema:report', path: ['properties', 'parts', 'items'] }, {}))).toContain(
    'parts: list',
  );
});

test('removing a schema leaves no use of it', () => {
  expect(edited(TEXT, removeSchema('schema:grade'))).toContain('overall: object\n      parts: array of object');
  expect(edited(TEXT, removeSchema('schema:report'))).not.toContain('report');
});

test.each([
  [addSchema('grade'), /already a schema/],
  [addSchema('list'), /built-in type/],
  [renameSchema('schema:grade', 'two words'), /starts with a letter/],
  [attachSchema('agent:b', 'absent'), /no schema called/],
  [renameField(field('mark'), 'points'), /already a field/],
  [renameField(field('mark'), 'a.b'), /A condition tests this field/],
  [renameEnumValue(field('mark'), 'poor', 'good'), /already a value/],
])('refusal %#', (command, reason) => {
  expect(refusalOf(TEXT, command)).toMatch(reason);
});

test('says who uses a schema or a field', () => {
  expect(usersOfSchema(topology, 'grade').map(({ label }) => label)).toEqual(['schema report']);
  expect(conditionsOn(topology, field('points')).map(({ label }) => label)).toEqual([
    'a → b when a.overall.points > 3',
  ]);
});

test('says what a change would break, and only that', () => {
  expect(broken(updateSchemaAt(field('points'), () => ({ type: 'integer' })))).toEqual([]);
  expect(broken(updateSchemaAt(field('points'), () => ({ type: 'string' })))).toEqual([
    'a → b when a.overall.points > 3: > needs a number',
  ]);
  expect(broken(updateSchemaAt(field('mark'), () => ({ enum: ['good'] })))).toHaveLength(2);
  expect(broken(updateSchema(field('points'), (schema) => withoutField(schema, 'points')))).toEqual([
    expect.stringContaining('"points" would be gone'),
  ]);
  expect(broken(removeSchema('schema:report'))).toContain('output of a would lose its type');
});
