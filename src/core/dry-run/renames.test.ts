import { expect, test } from 'vitest';
import { applyCommand } from '../commands/apply';
import { renameNode } from '../commands/nodes';
import { readText } from '../testing/edit';
import { renamedNodes, withScenariosRenamed } from './renames';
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
