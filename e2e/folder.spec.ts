import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { expect } from './support/designer';
import { chooseItem } from './support/documents';
import { test, type Disk } from './support/served';

const CREW = `fragment crew {
  agent baker {
    model: sonnet
    thinking: hihg
  }
}
`;
const shop = (name: string) => `topology ${name} : [pipeline] {
  include "../shared/crew.at"
  agent taker {
    model: haiku
  }
  flow {
    taker -> baker
  }
}
`;
const FILES = {
  '.gitignore': 'built/\n',
  'built/copy.at': shop('copy'),
  'package.json': '{ "name": "other" }',
  'shared/crew.at': CREW,
  'shops/north.at': shop('north'),
};

function fillRepository(disk: Disk) {
  for (const [path, text] of Object.entries(FILES)) disk.write(path, text);
  const identity = ['-c', 'user.name=T', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']])
    execFileSync('git', [...identity, ...args], { cwd: disk.folder, stdio: 'pipe' });
  disk.write('shops/south.at', shop('south'));
}

const rows = (page: Page) => page.getByRole('list', { name: 'Documents' }).getByRole('button');
const tabs = (page: Page) => page.getByRole('navigation', { name: 'Open documents' });
const tab = (page: Page, name: string) => tabs(page).getByRole('button', { name: new RegExp(`^${name}`) });

async function openFromList(page: Page, name: string) {
  await tabs(page).getByRole('button').first().click();
  await rows(page).filter({ hasText: name }).click();
  await expect(tab(page, name)).toHaveAttribute('aria-current', 'true');
}

test('a served folder: the list, tabs that share a fragment, and a reload', async ({ designer, page, disk }) => {
  fillRepository(disk);
  await page.goto(await disk.serve('.'));
  await expect(rows(page)).toHaveText([/crew\.at.*Used by 2.*1 error/, /north\.at$/, /south\.atNew$/]);
  await page.keyboard.type('sou');
  await page.keyboard.press('Enter');
  await designer.card('baker').click();
  await designer.field('Thinking').selectOption('high');
  await openFromList(page, 'north.at');
  await expect(tabs(page).getByRole('img', { name: 'unsaved' })).toHaveCount(2);
  await designer.settled();

  await page.reload();
  await expect(tab(page, 'north.at')).toHaveAttribute('aria-current', 'true');
  await page.keyboard.press('Control+s');
  await expect(tabs(page).getByRole('img', { name: 'unsaved' })).toHaveCount(0);
  expect(disk.read('shared/crew.at')).toBe(CREW.replace('hihg', 'high'));

  await designer.settled();
  await designer.card('baker').click();
  await designer.field('Thinking').selectOption('low');
  await tabs(page).getByRole('button').first().click();
  await expect(page.getByRole('button', { name: 'Save all' })).toBeVisible();
  await page.keyboard.press('Control+s');
  await expect(tabs(page).getByRole('img', { name: 'unsaved' })).toHaveCount(0);
  expect(disk.read('shared/crew.at')).toBe(CREW.replace('hihg', 'low'));
  await page.getByRole('button', { name: 'Close north.at' }).click();
  await page.getByRole('button', { name: 'Close south.at' }).click();
  await expect(rows(page).first()).toHaveText(/crew\.atChangedUsed by 2$/);
});

test('Open folder lists what is not ignored, and keeps its tabs over a reload', async ({ designer, page }) => {
  await page.addInitScript(() =>
    Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() }),
  );
  await page.goto('./');
  await page.evaluate(
    async (files) => {
      for (const [path, text] of Object.entries(files)) {
        const parts = path.split('/');
        let folder = await navigator.storage.getDirectory();
        for (const name of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
        const stream = await (await folder.getFileHandle(parts.at(-1)!, { create: true })).createWritable();
        await stream.write(text);
        await stream.close();
      }
    },
    { ...FILES, 'shops/south.at': shop('south'), 'shops/.gitignore': '*.at\n!north.at\n!south.at', 'shops/old.at': '' },
  );
  await page.getByRole('button', { name: 'Open a folder' }).click();
  await expect(rows(page)).toHaveText([/crew\.at.*1 error/, /north\.at$/, /south\.at$/]);
  await openFromList(page, 'north.at');
  await designer.settled();
  await page.reload();
  await expect(designer.card('baker')).toBeVisible();
  await openFromList(page, 'south.at');
});

test('across files: rename, references, definition, a new fragment and an import', async ({ designer, page, disk }) => {
  fillRepository(disk);
  disk.write('shops/north.at', shop('north').replace('  agent', '  import "./south.at" as south\n  agent'));
  await page.goto(await disk.serve('.'));
  await openFromList(page, 'north.at');
  await designer.card('baker').click();
  await page.keyboard.press('F2');
  await page.getByLabel('Node name').fill('cook');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Files that change' }).locator('strong')).toHaveText([
    'shops/north.at',
    'shared/crew.at',
    'shops/south.at',
  ]);
  await page.getByRole('button', { name: 'Rename in 3 files' }).click();
  await page.keyboard.press('Control+s');
  await expect.poll(() => disk.read('shops/south.at')).toContain('taker -> cook');

  await designer.goToLine(8);
  await page.keyboard.press('Shift+F12');
  await expect(page.getByRole('dialog')).toContainText('3 places in 3 files');
  await page.keyboard.press('Escape');
  await expect(designer.editor).toHaveClass(/focused/);
  await page.keyboard.press('F12');
  await expect(tab(page, 'crew.at')).toHaveAttribute('aria-current', 'true');
  await expect(designer.editor.locator('.selected-text').first()).toBeVisible();
  await expect(designer.field('Name')).toHaveValue('cook');
  // Alone it would also lack an edge to its agent.
  await expect(designer.problems).toContainText('1 error');

  await tab(page, 'north.at').click();
  await designer.card('taker').click({ button: 'right' });
  await chooseItem(page, 'Move to a new fragment');
  await expect(page.getByLabel('Path, from the folder')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(designer.inspector.getByRole('button', { name: 'parts/taker.at' })).toBeVisible();
  await page.keyboard.press('Control+s');
  await expect.poll(() => disk.read('shops/north.at')).toContain('include "./parts/taker.at"');
  expect(disk.read('shops/parts/taker.at')).toContain('agent taker');

  await designer.card('south').click();
  await designer.card('south').dblclick();
  await expect(tab(page, 'south.at')).toHaveAttribute('aria-current', 'true');
});
