import { expect, test } from 'vitest';
import { fixed } from '../checks/testing/findings';
import { readText } from '../testing/edit';
import { setSharedItems, setSharedValue, sharedRows, sharedValue } from './shared-fields';

const TEXT = `topology t : [pipeline] {
  agent a {
    model: opus # the careful one
    tools: [Read, Bash]
    retry { max: 2 }
  }
  agent b {
    model: haiku
    tools: [Grep, Read]
    retry: 2
  }
  human c { timeout: 1h }
}
`;
const reading = readText(TEXT);
const agents = reading.topology.nodes.slice(0, 2);
const keys = agents.map(({ key }) => key);
const row = (name) => sharedRows(reading.topology, agents).find(({ id }) => id === name);
const textAfter = (command) => fixed(reading, { title: '', command }).source.text;

test('says which fields differ, in either spelling of a retry', () => {
  expect(sharedValue(agents, row('model'))).toMatchObject({ value: undefined, isMixed: true });
  expect(sharedValue(agents, row('retry'))).toMatchObject({ value: '2', isMixed: false });
  expect(sharedValue(agents, row('tools'))).toMatchObject({ value: ['Read'], inSome: ['Bash', 'Grep'] });
});

test('nodes of several kinds share only the fields that each can have', () => {
  const shared = sharedRows(reading.topology, reading.topology.nodes).map(({ id }) => id);
  expect(shared).toContain('timeout');
  expect(shared).not.toContain('model');
});

test('a change reaches each node, and nothing else', () => {
  expect(textAfter(setSharedValue(keys, row('model'), 'sonnet'))).toBe(TEXT.replace(/opus|haiku/g, 'sonnet'));
  expect(textAfter(setSharedValue(keys, row('retry'), '5'))).toBe(TEXT.replaceAll(': 2', ': 5'));
});

test('each node keeps the items that are its own', () => {
  expect(textAfter(setSharedItems(keys, row('tools'), ['Read'], ['Bash']))).toBe(
    TEXT.replace('[Read, Bash]', '[Bash]').replace('[Grep, Read]', '[Grep, Bash]'),
  );
});

test("a step's options are shared too", () => {
  const steps = ['A', 'B'].map((name) => ({ name, action: { kind: 'Command', script: 'true' } }));
  const config = readText(JSON.stringify({ steps }));
  const { nodes } = config.topology;
  const retries = sharedRows(config.topology, nodes).find(({ id }) => id === 'options.max_retries');
  const command = setSharedValue(
    nodes.map(({ key }) => key),
    retries,
    '2',
  );
  const written = JSON.parse(fixed(config, { title: '', command }).source.text);
  expect(written.steps.map(({ options }) => options)).toEqual([{ max_retries: 2 }, { max_retries: 2 }]);
});
