import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from './testing/workspace';

/** The files have no ending, like those that git gives a driver. */
async function merge(base, ours, theirs, ...flags: string[]) {
  const { command, path } = workspace({ base, ours, theirs });
  const result = await command('merge', '@base', '@ours', '@theirs', ...flags);
  return { ...result, text: readFileSync(path('ours'), 'latin1') };
}

const solo = (name: string, model: string) =>
  `topology t : [pipeline] {\n  agent ${name} {\n    model: ${model}\n  }\n}\n`;

test('says which rename it went by', async () =>
  expect(await merge(solo('a', 'opus'), solo('b', 'opus'), solo('a', 'haiku'), '--name', 't.at')).toEqual({
    code: 0,
    out: '',
    err: 't.at: "a" was taken to be renamed to "b".\n',
    text: solo('b', 'haiku'),
  }));

test('a conflict exits 1, with markers of the size that git asks for', async () =>
  expect(await merge(solo('a', 'x'), solo('a', 'y'), solo('a', 'z'), '--marker-size', '9')).toMatchObject({
    code: 1,
    text: expect.stringContaining('<<<<<<<<< ours\n    model: y\n=========\n    model: z\n>>>>>>>>> theirs\n'),
  }));

test.each([
  ['does not parse', (a, b) => `topology ${a} {\n\n${b}\n`],
  ['is no Barnum config', (a, b) => `{"a": ${a},\n\n"b": ${b}}\n`],
  ['is not UTF-8', (a, b) => `${a}\n\u00e9\n${b}\n`],
])('git merges the lines of what %s', async (reason, text) => {
  const versions = [text(1, 1), text(2, 1), text(1, 2)].map((one) => Buffer.from(one, 'latin1'));
  expect(await merge(...versions)).toMatchObject({ code: 0, err: expect.stringContaining(reason), text: text(2, 2) });
});

test('a missing file exits 2 and leaves ours alone', async () => {
  const { command, text } = workspace({ ours: solo('a', 'x') });
  expect((await command('merge', '@base', '@ours', '@theirs')).code).toBe(2);
  expect(text('ours')).toBe(solo('a', 'x'));
});
