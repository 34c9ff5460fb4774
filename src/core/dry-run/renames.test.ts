import { expect, test } from 'vitest';
import { applyCommand } from '../document/apply-command';
import { renameNode } from '../commands/nodes';
import { readText } from '../testing/edit';
import { renameEnumValue, renameField } from '../commands/schema-renames';
import { printScenarios } from './scenario';
import { read } from '../document/read';

const step = (name, next) => ({ name, next, action: { kind: 'Command', script: 'true' } });
const CONFIG = JSON.stringify({ steps: [step('A', ['A']), step('B', [])] });
const scenarios = (name) =>
  printScenarios([
    {
      start: [{ kind: name, value: 1 }],
      responses: { [name]: [[{ kind: name, value: { kind: 'A' } }], 'A'] },
      expect: { visits: [name, name] },
    },
  ]);

const after = (text, command, kept, files = {}) =>
  applyCommand(read({ ...readText(text, files).source, scenarios: kept }), command).reading.source.scenarios;
const afterRename = (key, kept) => after(CONFIG, renameNode(key, 'Z'), kept);

test('a renamed node is renamed in the scenarios, but not in their values', () => {
  expect(afterRename('action:A', scenarios('A'))).toBe(scenarios('Z'));
});

test.each(['{"responses": {"A": []}}', 'broken'])(
  'the scenario file %j keeps its bytes when it has no use of the name',
  (kept) => {
    expect(afterRename('action:B', kept)).toBe(kept);
  },
);

test('finds the values that a schema describes, through references and lists, and no namesake', () => {
  const schemas = 'schemas {; mark {; v: a | b; }; }';
  const text =
    `topology t : [] {; ${schemas}; agent x {; output-schema {; all: array of mark; v: a | b; }; }; }`.replaceAll(
      ';',
      '\n',
    );
  const kept = (v) => printScenarios([{ responses: { x: [{ all: [{ v }, { v }], v: 'a' }, 'a'] } }]);
  const command = renameEnumValue({ key: 'schema:mark', path: ['properties', 'v'] }, 'a', 'z');
  expect(after(text, command, kept('a'))).toBe(kept('z'));
});

test('a field of a linked schema follows in the tasks of each step that links it, and the file keeps its layout', () => {
  const linking = (name) => ({ ...step(name, ['B']), value_schema: { link: 's.json' } });
  const files = { 's.json': '{"properties": {"id": {}, "n": {}}}' };
  const kept = (id) =>
    `// by hand\r\n{start: [{kind: 'A', value: {${id}: 9223372036854775807, n: 1.0}}, {kind: 'B'}],\r\n responses: {A: [[{kind: 'B', value: {n: {id: 1}, ${id}: 2}}]]}}`;
  const command = renameField({ key: 'action:A', slot: 'inputSchema', path: ['properties', 'id'] }, 'ref');
  expect(after(JSON.stringify({ steps: ['A', 'B'].map(linking) }), command, kept('id'), files)).toBe(kept('ref'));
});
