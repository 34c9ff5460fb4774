import { chmodSync, statSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { centre, Designer, expect } from './support/designer';
import { CONFIG, FLOW, fromMenu, saveStatus, sharedLink, typeComment, withComment } from './support/documents';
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
  await expect(page.getByRole('alert').filter({ hasText: 'desk.at changed on disk, and here too' })).toBeVisible();
  await page.keyboard.type(' still');
  await page.keyboard.press('Control+s');
  const dialog = page.getByRole('dialog', { name: 'desk.at changed on disk' });
  await expect(dialog.getByLabel('On disk').locator('mark:not(:empty)')).toHaveText(/^topology .* # theirs\s*$/);
  await expect(dialog.getByLabel('Here')).toContainText('# mine still');
  await page.keyboard.press('Escape');
  await expect(saveStatus(page)).toHaveText('Changed on disk too');
  await page.keyboard.press('Control+s');
  await dialog.getByRole('button', { name: 'Keep my text' }).click();
  expect(disk.read('desk.at')).toBe(withComment('theirs', renamed));

  await save(designer);
  expect(disk.read('desk.at')).toBe(withComment('mine still', renamed));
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
  expect(disk.read('new.at')).toMatch(/^topology new :.*agent solo/s);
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

async function serveConfig(designer: Designer, disk: Disk) {
  disk.write('config.json', CONFIG);
  disk.write('prompts/draft.md', 'Write a draft.\r\nKeep it short.\r\n');
  disk.write('prompts/send.md', 'Send it.');
  await serve(designer, disk, 'config.json');
}

async function typeInInstructions({ page, inspector }: Designer, text: string) {
  await inspector.getByRole('textbox', { name: 'Instructions' }).press('Control+Home');
  await page.keyboard.type(text);
}

test('typing keeps the line ends of a linked file, and gives way to a later change on disk', async ({
  designer,
  page,
  disk,
}) => {
  await serveConfig(designer, disk);
  await designer.card('Draft').click();
  await typeInInstructions(designer, 'Go.\nNow: ');
  await save(designer);
  expect(disk.read('prompts/draft.md')).toBe('Go.\r\nNow: Write a draft.\r\nKeep it short.\r\n');

  disk.write('prompts/draft.md', `${disk.read('prompts/draft.md')}Theirs.\r\n`);
  await expect(page.getByText('prompts/draft.md changed on disk')).toBeVisible();
  await expect(designer.inspector.getByRole('textbox', { name: 'Instructions' })).toHaveValue(/Theirs/);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await save(designer);
  expect(disk.read('prompts/draft.md')).toBe('Write a draft.\r\nKeep it short.\r\nTheirs.\r\n');
});

test('with the command stopped, the page still downloads, and shares only what is linked', async ({
  designer,
  page,
  disk,
}) => {
  await serveConfig(designer, disk);
  await designer.card('Draft').click();
  await typeInInstructions(designer, 'Go. ');
  await disk.stop();
  const warning = page.getByRole('alert').filter({ hasText: 'no longer running' });
  const zip = await designer.downloaded(() => warning.getByRole('button', { name: 'Download' }).click());
  expect(zip).toContain('prompts/draft.md');
  await expect(saveStatus(page)).toHaveText('Unsaved changes');
  await fromMenu(page, 'File', 'Snapshots');
  await expect(page.getByRole('button', { name: 'Downloaded' })).toBeVisible();
  await page.keyboard.press('Escape');

  await designer.card('Send').click();
  await page.keyboard.press('Delete');
  const packed = inflateSync(Buffer.from((await sharedLink(page)).split('.').at(-1)!.slice(0, -1), 'base64url'));
  expect(JSON.parse(String(packed)).files.map(([path]: string[]) => path)).toEqual(['prompts/draft.md']);
});

test('a command that hangs is reported, and a new name goes to a copy', async ({ designer, page, disk }) => {
  disk.write('desk.at', FLOW);
  await serve(designer, disk);
  await typeComment(designer, 'mine');
  await page.route('**/api/v1/**', () => undefined);
  await page.keyboard.press('Control+s');
  await expect(saveStatus(page)).toHaveText('Saving…');
  await expect(page.locator('.save-warning')).toContainText('does not answer');

  await fromMenu(page, 'File', 'Rename document');
  await page.getByLabel('Document name').fill('other');
  await page.keyboard.press('Enter');
  await expect(page.locator('.file-name')).toHaveText('other.at');
  await expect(saveStatus(page)).toHaveText('Kept in this browser');
  expect(await designer.text()).toBe(withComment('mine'));
});
