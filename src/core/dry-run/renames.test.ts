import { expect, test } from 'vitest';
import { applyCommand } from '../document/apply-command';
import { renameNode } from '../commands/nodes';
import { readText } from '../testing/edit';
import { renamedNodes, withScenariosRenamed, withScenarioValues } from './renames';
import { printScenarios, SCENARIOS_FILE } from './scenario';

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

function afterRename(key, kept) {
  const before = readText(CONFIG, { [SCENARIOS_FILE]: kept });
  const { reading, keys } = applyCommand(before, renameNode(key, 'Z'));
  return withScenariosRenamed(reading.source, renamedNodes(before.topology, reading.topology, keys)).files.get(
    SCENARIOS_FILE,
  );
}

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
  const { source, topology } = readText(text, { [SCENARIOS_FILE]: kept('a') });
  const changed = withScenarioValues(source, topology, { key: 'schema:mark', path: ['properties', 'v'] }, () => 'z');
  expect(changed.files.get(SCENARIOS_FILE)).toBe(kept('z'));
});
