import { expect, test } from 'vitest';
import { readText } from '../testing/edit';
import { textAt } from '../model/entries';
import { applyCommand } from '../document/apply-command';
import { isRefusal, sequence } from '../model/command';
import { renameNodeEverywhere } from './instructions';
import { proseChanges, renameInProse } from './prose';

const step = (name: string, instructions: object) => ({ name, action: { kind: 'Pool', instructions }, next: [] });
const config = (...steps: object[]) => JSON.stringify({ steps });
const linesWith = (name: string, inline: string) =>
  proseChanges(readText(config(step('A', { inline }))).topology, name).map(({ around }) => around.join('@'));

test('finds whole words outside a kind, by line', () => {
  const text = '# Ship\r\nShips, ship, Ship-it, reShip, Shipé\n[{"kind": "Ship"}, {"kind": "Ship it"}] Ship, `Ship`.';
  expect(linesWith('Ship', text)).toEqual(['# @', '[{"kind": "Ship"}, {"kind": "Ship it"}] @, `@`.']);
});

test('takes a name literally', () => {
  expect(linesWith('a.b (c)', 'axb c, a.b (c)')).toEqual(['axb c, @']);
  expect(linesWith('', 'a, b')).toEqual([]);
});

test('renames in inline and linked instructions, and lists a shared file once', () => {
  const reading = readText(
    config(step('Ship', { inline: '# Ship' }), step('A', { link: 'a.md' }), step('B', { link: 'a.md' })),
    { 'a.md': 'Return Ship tasks:\r\n[{"kind": "Ship"}]\r\n' },
  );
  const { topology } = reading;
  expect(proseChanges(topology, 'Ship').map(({ file }) => file)).toEqual([undefined, 'a.md']);
  const rename = sequence(renameNodeEverywhere(topology.nodes[0].key, 'Ship it'), renameInProse('Ship', 'Ship it'));
  const result = applyCommand(reading, rename);
  if (isRefusal(result)) throw new Error(result.refusal);
  expect(textAt(result.reading.topology.nodes[0].entries, 'prompt')).toBe('# Ship it');
  expect(result.reading.source.files.get('a.md')).toBe('Return Ship it tasks:\r\n[{"kind": "Ship it"}]\r\n');
});
