import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { fileNameFor } from '../file-names';
import { validateValue } from '../../model/schema/validator';
import { readText } from '../../testing/edit';
import { convert } from '.';
import { nextCommands } from './next-commands';
import { ORDER_JSON, REVIEW_AT } from './testing/samples';

/** The arguments that a shell would give to `barnum run`. */
function runArguments(text, fileName = 'config.json') {
  const { command } = nextCommands(convert(readText(text), 'barnum').source, fileName).at(-1);
  return execFileSync('sh', ['-c', `npx() { shift; printf '%s\\0' "$@"; }; ${command}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);
}

test('the value fits the entry’s schema, and it and the file name stay text', () => {
  const text = ORDER_JSON.replace("pattern: '^O-'", 'const: "it\'s $HOME `id`"');
  const [, , path, flag, value] = runArguments(text, "-my 'odd' $name.json");
  expect([path, flag]).toEqual(["./-my 'odd' $name.json", '--entrypoint-value']);
  expect(validateValue(readText(text).topology.nodes[0].inputSchema, JSON.parse(value))).toEqual([]);
});

test('an entry without a schema of its own starts with an empty object', () => {
  expect(runArguments(REVIEW_AT).slice(3, 5)).toEqual(['--entrypoint-value', '{}']);
});

test('without an entrypoint the first step is named as the initial state', () => {
  const [flag, tasks] = runArguments(ORDER_JSON.replace(/entrypoint: .*/, '')).slice(3);
  expect([flag, JSON.parse(tasks)]).toEqual([
    '--initial-state',
    [{ kind: 'Pack order', value: { id: expect.stringMatching(/^O-/) } }],
  ]);
});

test('the commands name Barnum 0.2, and start a pool if a step needs one', () => {
  const commands = (text) =>
    nextCommands(convert(readText(text), 'barnum').source, 'c.json').map(({ command }) => command);
  expect(commands(REVIEW_AT)).toEqual([
    'npx @barnum/barnum@0.2 config validate --config c.json',
    'npx @barnum/troupe@0.2 start --pool agents',
    'npx @barnum/troupe@0.2 protocol --pool agents',
    "npx @barnum/barnum@0.2 run --config c.json --entrypoint-value '{}' --pool agents --state-log run.ndjson",
  ]);
  expect(commands('{"steps": [{"name": "A", "action": {"kind": "Command", "script": "a.sh"}}]}').join()).not.toContain(
    'pool',
  );
});

test.each([
  ['a.AT', 'barnum', 'a.json'],
  ['config.jsonc', 'barnum', 'config.jsonc'],
  ['v1.2.json5', 'at', 'v1.2.at'],
  ['pasted', 'at', 'pasted.at'],
])('%s as %s is %s', (name, format, wanted) => expect(fileNameFor(name, format)).toBe(wanted));
