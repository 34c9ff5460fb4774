import { chmodSync, statSync } from 'node:fs';
import { centre, Designer, expect } from './support/designer';
import { CONFIG, FLOW, fromMenu, saveStatus, typeComment, withComment } from './support/documents';
import { test, type Disk } from './support/served';

async function serve(designer: Designer, disk: Disk, name = 'desk.at') {
  await designer.page.goto(await disk.serve(name));
  await designer.settled();
}

async function save({ page }: Designer) {
  await page.keyboard.press('Control+s');
  await expect(saveStatus(page)).toHaveText('Saved to disk');
}

test('Ctrl+S saves byte for byte and keeps the mode; looking changes nothing', async ({ designer, page, disk }) => {
  const odd = `\uFEFF${FLOW.replaceAll('  ', '\t').replaceAll('\n', '\r\n')}# naïve ✓`;
  disk.write('desk.at', odd);
  chmodSync(disk.path('desk.at'), 0o640);
  const { ino } = statSync(disk.path('desk.at'));
  await serve(designer, disk);
  await designer.card('drafter').click();
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await expect(saveStatus(page)).toHaveText('Saved to disk');
  await page.keyboard.press('Control+s');
  await expect(page.locator('.notice')).toContainText('desk.at is up to date');
  expect(statSync(disk.path('desk.at')).ino).toBe(ino);

  await typeComment(designer, 'mine');
  await expect(saveStatus(page)).toHaveText('Unsaved changes');
  await save(designer);
  expect(disk.read('desk.at')).toBe(withComment('mine', odd));
  expect(statSync(disk.path('desk.at')).mode & 0o777).toBe(0o640);
  expect(disk.list()).toEqual(['desk.at']);
});

test('follows the disk, and overwrites nothing when both sides changed', async ({ designer, page, disk }) => {
  disk.write('desk.at', FLOW);
  await serve(designer, disk);
  const renamed = FLOW.replaceAll('sender', 'mailer');
  disk.write('desk.at', renamed);
  await expect(designer.card('mailer')).toBeVisible();
  await expect(saveStatus(page)).toHaveText('Saved to disk');

  await typeComment(designer, 'mine');
  disk.write('desk.at', withComment('theirs', renamed));
  await page.keyboard.press('Control+s');
  const dialog = page.getByRole('dialog', { name: 'desk.at changed on disk' });
  await expect(dialog.getByLabel('On disk').locator('mark:not(:empty)')).toHaveText(/^topology .* # theirs\s*$/);
  await expect(dialog.getByLabel('Here')).toContainText('# mine');
  await page.keyboard.press('Escape');
  await expect(saveStatus(page)).toHaveText('Changed on disk too');
  await page.keyboard.press('Control+s');
  await dialog.getByRole('button', { name: 'Keep my text' }).click();
  expect(disk.read('desk.at')).toBe(withComment('theirs', renamed));

  await save(designer);
  expect(disk.read('desk.at')).toBe(withComment('mine', renamed));
  await fromMenu(page, 'File', 'Snapshots');
  await page.getByRole('button', { name: 'On disk, in a conflict' }).click();
  await expect(page.getByLabel('Text of this version')).toContainText('# theirs');
});

test('unsaved changes outlive a reload, and a restart of the command', async ({ designer, page, disk }) => {
  disk.write('desk.at', FLOW);
  await serve(designer, disk);
  await typeComment(designer, 'mine');
  await page.reload();
  await expect(designer.editor).toContainText('# mine');
  await expect(saveStatus(page)).toHaveText('Unsaved changes');

  await disk.stop();
  await expect(page.locator('.save-warning')).toContainText('no longer running');
  disk.write('desk.at', withComment('theirs'));
  await page.goto(await disk.serve('desk.at', new URL(page.url()).port));
  await page.getByRole('button', { name: 'Take the text on disk' }).click();
  await expect(designer.editor).toContainText('# theirs');
  await expect(saveStatus(page)).toHaveText('Saved to disk');
  await page.keyboard.press('Control+z');
  await save(designer);
  expect(disk.read('desk.at')).toBe(withComment('mine'));
});

test('a file that does not exist is made by the first save', async ({ designer, page, disk }) => {
  await serve(designer, disk, 'new.at');
  await expect(saveStatus(page)).toHaveText('New file');
  await designer.addNode('Agent', 'solo', await designer.spot(0.5, 0.4));
  expect(disk.list()).toEqual([]);
  await save(designer);
  expect(disk.read('new.at')).toContain('agent solo');
});

test('writes only the linked file that changed, and gets none from outside', async ({ designer, page, disk }) => {
  disk.write('flow/config.json', CONFIG.replace('prompts/send.md', '../private.md'));
  disk.write('flow/prompts/draft.md', 'Write a draft.');
  disk.write('private.md', 'Not for the page.');
  const { ino } = statSync(disk.path('flow/config.json'));
  await serve(designer, disk, 'flow/config.json');
  await expect(page.locator('.notice')).toContainText("../private.md was not read. It is outside the file's folder");
  await designer.card('Draft').click();
  await designer.inspector.getByRole('textbox', { name: 'Instructions' }).fill('Write two drafts.');
  await expect(saveStatus(page)).toHaveText('Unsaved changes');
  await save(designer);
  expect(disk.read('flow/prompts/draft.md')).toBe('Write two drafts.');
  expect(statSync(disk.path('flow/config.json')).ino).toBe(ino);
});

test('positions go to a side file on request, one line for a move', async ({ designer, page, disk }) => {
  disk.write('desk.at', FLOW);
  await serve(designer, disk);
  await fromMenu(page, 'File', 'Save with positions');
  await expect.poll(disk.list).toEqual(['desk.at', 'desk.at.layout']);
  await expect(saveStatus(page)).toHaveText('Saved to disk');
  const before = disk.read('desk.at.layout').split('\n');

  const { x, y } = await centre(designer.card('sender'));
  await designer.drag({ x, y }, { x: x + 80, y: y + 60 });
  await expect(saveStatus(page)).toHaveText('Unsaved changes');
  disk.write('desk.at.layout', before.join('\n').replace(/"agent:drafter".*/, '"agent:drafter" -40 -20'));
  await expect(designer.card('drafter')).toHaveAttribute('style', /translate\(-40px, -20px\)/);
  await save(designer);
  const after = disk.read('desk.at.layout').split('\n');
  expect(after.filter((line, index) => line !== before[index])).toEqual([
    '"agent:drafter" -40 -20',
    expect.stringMatching(/^"agent:sender" -?\d+ -?\d+$/),
  ]);
  expect(disk.read('desk.at')).toBe(FLOW);

  // Another port is another origin, whose storage is empty.
  const positions = await designer.positions();
  await disk.stop();
  await serve(designer, disk);
  expect(await designer.positions()).toEqual(positions);
  await expect(saveStatus(page)).toHaveText('Saved to disk');
});

test('a second tab follows what the first one saves', async ({ designer, page, context, disk }) => {
  disk.write('desk.at', FLOW);
  await serve(designer, disk);
  const second = new Designer(await context.newPage());
  await second.page.goto(page.url());
  await second.settled();
  await typeComment(designer, 'first');
  await save(designer);
  await expect(second.editor).toContainText('# first');
  await typeComment(second, 'second');
  await save(second);
  await expect(designer.editor).toContainText('# second');
  for (const tab of [page, second.page]) await expect(tab.getByRole('dialog')).toBeHidden();
});
