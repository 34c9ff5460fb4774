import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REVIEW_AT } from '@core/document/convert/testing/samples';
import { workspace } from './testing/workspace';

async function exportedOnce(files = {}) {
  const space = workspace({ 'a.at': REVIEW_AT, ...files });
  const exportIt = () => space.command('convert', '@a.at', '--to', 'barnum', '--folder', '@out');
  return { ...space, exportIt, first: await exportIt() };
}

test('the folder means what the design means, and has its dry run', async () => {
  const review = ['revise', 'accept'].map((outcome) => ({ outcome, score: 1 }));
  const { first, command } = await exportedOnce({ 's.json': JSON.stringify({ responses: { review } }) });
  expect([first.code, first.out]).toEqual([0, '']);
  expect((await command('diff', '@a.at', '@out/config.json', '--json')).out.trim()).toBe('[]');
  const dryRun = (file) => command('dry-run', file, '--scenario', '@s.json', '--json');
  expect(await dryRun('@out/config.json')).toEqual(await dryRun('@a.at'));
});

test('a second export updates its own files, removes those it no longer needs, and keeps an edit', async () => {
  const { write, text, path, exportIt } = await exportedOnce();
  write('out/instructions/review.md', 'Mine.');
  write('a.at', REVIEW_AT.replace('max 3', 'max 4').replaceAll('send', 'post-it'));
  const { code, err } = await exportIt();
  expect([code, text('out/instructions/review.md')]).toEqual([0, 'Mine.']);
  expect(err).toContain('Edited by hand, and left as it is: instructions/review.md.');
  expect(text('out/routes.json')).toContain('"max": 4');
  expect(existsSync(path('out/instructions/send.md'))).toBe(false);
});

test('where a file was edited and would change too, nothing is written', async () => {
  const { write, text, exportIt } = await exportedOnce();
  write('out/instructions/review.md', 'Mine.');
  await exportIt();
  write('a.at', REVIEW_AT.replace('max 3', 'max 4').replace('Judge', 'Weigh'));
  expect(await exportIt()).toMatchObject({ code: 2, err: expect.stringContaining('instructions/review.md') });
  expect([text('out/instructions/review.md'), text('out/routes.json')]).toEqual([
    'Mine.',
    expect.stringContaining('"max": 3'),
  ]);
});

test('a file that no export wrote is never replaced', async () => {
  const { first, text, path } = await exportedOnce({ 'out/README.md': 'Mine.', 'out/.export.json': '{"version' });
  expect([first.code, text('out/README.md'), existsSync(path('out/config.json'))]).toEqual([2, 'Mine.', false]);
});

test('--folder goes with --to barnum alone', async () => {
  const { command } = workspace({ 'a.at': REVIEW_AT });
  expect((await command('convert', '@a.at', '--to', 'at', '--folder', '@out')).code).toBe(2);
  expect((await command('convert', '@a.at', '--to', 'barnum', '--folder', '@out', '-o', '@b.json')).code).toBe(2);
});

test('a one-file config that would not do the job comes with a note on --folder', async () => {
  const { command } = workspace({ 'a.at': 'topology t : [] {\nagent a {}\nhuman ok {}\nflow { a -> ok }\n}\n' });
  const { err } = await command('convert', '@a.at', '--to', 'barnum');
  expect(err).toMatch(/^note: Take the folder.*the person at ok.*--folder DIR/m);
});
