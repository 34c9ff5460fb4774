import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { diffLines } from 'diff';
import { corpusFiles, corpusText, hasCorpus } from '../src/core/testing/corpus';
import { expect } from './support/designer';
import { chooseItem, saveStatus } from './support/documents';
import { test } from './support/served';

const changedLines = (before: string, after: string, side: 'added' | 'removed') =>
  diffLines(before, after)
    .filter((part) => part[side])
    .flatMap(({ value }) => value.trimEnd().split('\n'))
    .map((line) => line.trim());

test('a real folder: insert a step, rename another, add a required field, save', async ({ designer, page, disk }) => {
  test.skip(!hasCorpus, 'It reads the corpus.');
  const paths = corpusFiles('barnum/demos/refactor-workflow', /./);
  const before = Object.fromEntries(paths.map((path) => [basename(path), corpusText(path)]));
  for (const [name, text] of Object.entries(before)) disk.write(name, text);
  const untouched = ['analyze-file.md', 'commit-file.md', 'list-files.md'];
  const times = () => untouched.map((name) => statSync(disk.path(name)).mtimeMs);
  const firstTimes = times();
  await page.goto(await disk.serve('config.jsonc'));
  await designer.settled();
  await expect(designer.problems).toContainText('No problems found');

  const { x, y } = await designer.pointOn(designer.edge('AnalyzeFile', 'ProcessRefactorList'));
  await page.mouse.click(x, y, { button: 'right' });
  await chooseItem(page, 'Insert a node');
  await designer.typeName('Approve');
  // The linked instructions of AnalyzeFile still name the step that used to follow it.
  await expect(designer.problems).toContainText('"AnalyzeFile" may hand over only to "Approve"');

  await designer.card('CommitFile').click();
  await designer.field('Name').fill('Record');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Rename and update' }).click();
  await designer.inspector.getByRole('button', { name: 'New field', exact: true }).click();
  await page.keyboard.type('message');
  await page.keyboard.press('Enter');
  await expect(designer.problems).toContainText('"message" is required, but is missing');
  await page.keyboard.press('Control+s');
  await expect(page.locator('.notice')).toHaveText('Saved config.jsonc, process-refactor-list.md');
  await expect(saveStatus(page)).toHaveText('Saved to disk');

  const config = disk.read('config.jsonc');
  expect(changedLines(before['config.jsonc'], config, 'removed')).toEqual([
    '"next": ["ProcessRefactorList"]',
    '"next": ["ProcessRefactorList", "CommitFile"]',
    '"name": "CommitFile",',
    '"required": ["file"],',
    '}',
  ]);
  expect(changedLines(before['config.jsonc'], config, 'added').join(' ')).toBe(
    [
      '"next": ["Approve"]',
      '"next": ["ProcessRefactorList", "Record"]',
      '"name": "Record",',
      '"required": ["file", "message"],',
      '}, "message": { "type": "string" }',
      '}, { "name": "Approve", "action": { "kind": "Pool", "instructions": { "inline": "" } },',
      '"next": ["ProcessRefactorList"]',
    ].join(' '),
  );
  expect(disk.read('process-refactor-list.md')).toBe(
    before['process-refactor-list.md'].replace('CommitFile', 'Record'),
  );
  expect(times()).toEqual(firstTimes);
  expect(disk.list()).toEqual(Object.keys(before));
});
