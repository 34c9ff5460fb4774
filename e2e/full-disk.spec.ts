import { spawnSync } from 'node:child_process';
import { expect } from './support/designer';
import { FLOW, typeComment } from './support/documents';
import { test, withFileSizeLimit } from './support/served';

const LONG = FLOW + '# A line that makes the file longer than the limit.\n'.repeat(330);

test('a conversion that cannot be written whole leaves its output as it was', ({ disk }) => {
  disk.write('desk.at', LONG);
  const file = disk.path('desk.at');
  const { status, stderr } = spawnSync(...withFileSizeLimit(8, ['convert', file, '--to', 'at', '-o', file]));
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining('File too large')]);
  expect([disk.list(), disk.read('desk.at')]).toEqual([['desk.at'], LONG]);
});

test('a save that cannot be written whole says so, and leaves the file as it was', async ({ designer, disk, page }) => {
  disk.write('desk.at', LONG);
  await page.goto(await disk.serve('desk.at', '0', 8));
  await designer.settled();
  await typeComment(designer, 'more');
  await page.keyboard.press('Control+s');
  await expect(page.getByText(/Not saved.*File too large/).first()).toBeVisible();
  expect([disk.list(), disk.read('desk.at')]).toEqual([['desk.at'], LONG]);
});
