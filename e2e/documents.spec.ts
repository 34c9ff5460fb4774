import type { Page } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { expect, freshTest, test, type Designer } from './support/designer';
import { CONFIG, FLOW, fromMenu, openRecent, recent, saveStatus, typeComment, withComment } from './support/documents';
import { test as servedTest } from './support/served';

const PROJECT = {
  'flows/config.json': CONFIG,
  'flows/config.json.layout': 'topology-designer layout 1\n"agent:Draft" 300 10\n"agent:Send" 20 200\n',
  'flows/prompts/draft.md': 'Write a draft.',
  'flows/prompts/send.md': 'Send it.',
  'prompts/draft.md': 'Another file of the same name.',
  'package.json': '{}',
};

const zip = (files: Record<string, string>) => ({
  name: 'PROJECT.ZIP',
  mimeType: 'application/zip',
  buffer: Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])))),
});

const instructions = (designer: Designer) => designer.inspector.getByRole('textbox', { name: 'Instructions' });

async function expectProject(designer: Designer) {
  await designer.card('Draft').click();
  await expect(instructions(designer)).toHaveValue('Write a draft.');
  expect(await designer.positions()).toEqual(['translate(300px, 10px)', 'translate(20px, 200px)']);
}

test('recent documents are renamed, duplicated and deleted', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await fromMenu(page, 'File', 'Rename document');
  await page.getByLabel('Document name').fill('desk');
  await page.keyboard.press('Enter');
  await expect(page.locator('.file-name')).toHaveText('desk.at');
  await fromMenu(page, 'File', 'recent documents');
  await page.getByRole('button', { name: 'Duplicate desk.at' }).click();
  await page.getByRole('button', { name: 'Rename desk (copy).at' }).click();
  await page.getByLabel('Document name').fill('spare.json');
  await page.keyboard.press('Enter');
  await openRecent(page, 'spare.at');
  await typeComment(designer, 'spare');
  await fromMenu(page, 'File', 'recent documents');
  await page.getByRole('button', { name: 'Delete spare.at' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(recent(page).locator('.recent-name')).toHaveText(['desk.at']);
  await page.reload();
  await openRecent(page, 'desk.at');
  await designer.settled();
  expect(await designer.text()).toBe(FLOW);
});

test('a snapshot brings back what was deleted before a reload', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await typeComment(designer, 'precious');
  await designer.settled();
  const positions = await designer.positions();
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Delete');
  await designer.settled();
  await page.reload();
  await fromMenu(page, 'File', 'Snapshots');
  await expect(page.getByRole('list', { name: 'Versions' }).locator('.hint')).toHaveText([
    'As last opened or saved',
    'Before a large deletion',
    'Before editing',
  ]);
  await page.getByRole('button', { name: 'Before a large deletion' }).click();
  await page.getByRole('button', { name: 'Restore' }).click();
  expect(await designer.text()).toBe(withComment('precious'));
  await expect.poll(() => designer.positions()).toEqual(positions);
  await page.keyboard.press('Control+z');
  expect(await designer.text()).toBe('');
});

test('a zip opens with its linked files, and comes back as one once they change', async ({ designer, page }) => {
  await page.locator('#file-picker').setInputFiles(zip({ ...PROJECT, 'desk.at': FLOW }));
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText(['desk.at', 'flows/config.json']);
  await page.getByRole('button', { name: 'flows/config.json' }).click();
  await expectProject(designer);
  expect(await designer.files()).toEqual({ 'config.json': CONFIG });
  await instructions(designer).fill('Write two.');
  expect(await designer.files()).toEqual({
    'config.json': CONFIG,
    'config.json.layout': PROJECT['flows/config.json.layout'],
    'prompts/draft.md': 'Write two.',
    'prompts/send.md': 'Send it.',
  });
});

test('a zip past the limit is refused, and the open document stays', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await page.locator('#file-picker').setInputFiles(zip({ 'big.at': ' '.repeat(10_000_001) }));
  await expect(page.locator('.notice')).toContainText('limit of 10 MB');
  expect(await designer.text()).toBe(FLOW);
});

servedTest('a browser that cannot save in place opens a folder as a copy', async ({ designer, page, disk }) => {
  for (const [path, text] of Object.entries(PROJECT)) disk.write(path, text);
  await page.addInitScript(() => Object.assign(window, { showDirectoryPicker: undefined }));
  await page.goto('./');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a folder' }).click();
  await (await chooser).setFiles(disk.folder);
  await expectProject(designer);
  await expect(saveStatus(page)).toHaveText('Kept in this browser');
});

/** Reads a file of the browser's private file system, after writing `text` to it if there is one. */
const privateFile = (page: Page, path: string, text?: string) =>
  page.evaluate(
    async ([parts, content]) => {
      let folder = await navigator.storage.getDirectory();
      for (const name of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
      const handle = await folder.getFileHandle(parts.at(-1)!, { create: true });
      if (content !== undefined) await new Blob([content]).stream().pipeTo(await handle.createWritable());
      const file = await handle.getFile();
      return { text: await file.text(), time: file.lastModified };
    },
    [path.split('/'), text] as const,
  );

// A test cannot work the system's picker, so the pickers hand over real handles from the private file system.
test.describe('in place', () => {
  freshTest.beforeEach(async ({ page }) => {
    await page.addInitScript(() => {
      const root = () => navigator.storage.getDirectory();
      Object.assign(window, {
        showDirectoryPicker: async () => (await root()).getDirectoryHandle('project'),
        showOpenFilePicker: async () => [await (await root()).getFileHandle('desk.at')],
      });
    });
    await page.goto('./');
  });

  freshTest('a folder: only changed files are written, and the disk is followed', async ({ designer, page }) => {
    for (const [path, text] of Object.entries(PROJECT)) await privateFile(page, `project/${path}`, text);
    const config = await privateFile(page, 'project/flows/config.json');
    await page.getByRole('button', { name: 'Open a folder' }).click();
    await expectProject(designer);
    await expect(saveStatus(page)).toHaveText('Saved to disk');
    await instructions(designer).fill('Write two.');
    await page.reload();
    await expect(saveStatus(page)).toHaveText('Unsaved changes');
    await page.keyboard.press('Control+s');
    await expect(saveStatus(page)).toHaveText('Saved to disk');
    expect((await privateFile(page, 'project/flows/prompts/draft.md')).text).toBe('Write two.');
    expect(await privateFile(page, 'project/flows/config.json')).toEqual(config);

    await designer.card('Send').click();
    await privateFile(page, 'project/flows/prompts/send.md', 'Send it twice.');
    await expect(instructions(designer)).toHaveValue('Send it twice.');
  });

  freshTest('one file, with a conflict', async ({ designer, page }) => {
    await privateFile(page, 'desk.at', FLOW);
    await designer.start('Start blank');
    await fromMenu(page, 'File', 'Open file to save in place');
    await expect(designer.card('sender')).toBeVisible();
    await typeComment(designer, 'mine');
    await privateFile(page, 'desk.at', withComment('theirs'));
    await page.getByRole('button', { name: 'Keep my text' }).click();
    await page.keyboard.press('Control+s');
    await expect(saveStatus(page)).toHaveText('Saved to disk');
    expect((await privateFile(page, 'desk.at')).text).toBe(withComment('mine'));
  });
});
