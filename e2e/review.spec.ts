import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { RELEASE_AFTER, RELEASE_BEFORE } from '../src/core/diff/testing/release';
import { expect, test } from './support/designer';
import { fromMenu } from './support/documents';

async function compareWithFiles(page: Page, files: Record<string, string | Uint8Array>, side = 'old') {
  await fromMenu(page, 'File', 'Compare with…');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose a file…' }).click(),
  ]);
  await chooser.setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
  );
  if (side) await page.getByRole('button', { name: `The ${side} version` }).click();
}

function review(page: Page) {
  const changes = page.getByRole('region', { name: 'Changes' });
  const canvas = page.getByRole('region', { name: 'Both versions' });
  return {
    changes,
    canvas,
    texts: page.getByRole('region', { name: 'Texts' }),
    current: changes.locator('[aria-current="true"]'),
    node: (name: string) => canvas.locator('.node').filter({ has: page.getByText(name, { exact: true }) }),
  };
}

test('four changes, the risky ones first, stepped through by key and by the picture', async ({ designer, page }) => {
  const { changes, canvas, texts, current, node } = review(page);
  await designer.openText(RELEASE_AFTER, 'release.at');
  await compareWithFiles(page, { 'before.at': RELEASE_BEFORE });
  await expect(changes.locator('.review-row strong')).toHaveText([
    'agent writer: tools',
    'edge gatherer → publisher',
    'agent editor: prompt',
    'agent gatherer',
  ]);
  await expect(changes.getByRole('list', { name: 'Risky changes' }).getByRole('listitem')).toHaveCount(2);
  await expect(canvas.locator('.risk-sign')).toHaveCount(2);
  await expect(node('gatherer')).toContainText('was collector');
  await expect(texts.getByText('[Read, Write, Bash]').first()).toBeAttached();

  await page.keyboard.press('n');
  await expect(current).toContainText('bypasses gate "links"');
  await page.keyboard.press('ArrowDown');
  await expect(current.locator('del')).toHaveText('wrong');
  await expect(current.locator('ins')).toHaveText('unsupported');
  await expect(texts.locator('ins', { hasText: 'unsupported' })).toBeInViewport();
  await page.keyboard.press('p');
  await expect(changes.getByRole('status')).toHaveText('2 of 4');
  await node('writer').click();
  await expect(current).toContainText('Bash');

  const before = (await node('writer').boundingBox())!;
  await designer.drag({ x: before.x + 20, y: before.y + 20 }, { x: before.x + 60, y: before.y + 20 });
  expect((await node('writer').boundingBox())!.x).toBeCloseTo(before.x + 40, 0);

  await page.getByRole('button', { name: 'Swap old and new' }).click();
  await expect(changes).toContainText('4 changes, none risky');
  await expect(canvas.locator('.label[data-mark="removed"]')).toContainText('− removed');
  await page.keyboard.press('Escape');
  expect(await designer.text()).toBe(RELEASE_AFTER);
});

test('against the saved version, a deleted node is a ghost and the new finding stands apart', async ({
  designer,
  page,
}) => {
  const { changes, node } = review(page);
  await designer.openText(RELEASE_BEFORE.replace('model: opus', 'model: opus\ntemperature: 9'));
  await designer.card('writer').click();
  await page.keyboard.press('Delete');
  await fromMenu(page, 'File', 'Compare with…');
  await page.getByRole('button', { name: 'Saved version' }).click();
  await expect(node('writer')).toHaveAttribute('data-mark', 'removed');
  await page.getByLabel('Draw only what is near a change').check();
  await expect(page.getByText('leaves out 2 nodes')).toBeVisible();
  await expect(node('publisher')).toHaveCount(0);
  await expect(node('editor')).toBeVisible();
  await expect(changes.getByRole('group', { name: 'New findings' })).toContainText('collector');
  await changes.getByText('Findings that were there before').click();
  await expect(changes.getByRole('group', { name: 'Findings that were there before' })).toContainText('temperature');
});

test("a zip with two documents asks which, and a colleague's file is the new version", async ({ designer, page }) => {
  await designer.openText(RELEASE_BEFORE, 'release.at');
  const zip = zipSync({ 'a/release.at': strToU8(RELEASE_BEFORE), 'b/release.at': strToU8(RELEASE_AFTER) });
  await compareWithFiles(page, { 'both.zip': zip }, '');
  await page.getByRole('button', { name: 'b/release.at' }).click();
  await page.getByRole('button', { name: 'The new version' }).click();
  await expect(page.getByRole('group', { name: 'Versions' })).toHaveText('Old release.atNew b/release.at');
  await expect(review(page).changes).toContainText('4 changes, 2 risky');
  await expect(page.getByRole('button', { name: 'Take back' })).toHaveCount(0);
});

test('against a snapshot', async ({ designer, page }) => {
  await designer.openText(RELEASE_BEFORE);
  await designer.card('links').click();
  await page.keyboard.press('Delete');
  await designer.settled();
  await fromMenu(page, 'File', 'Compare with…');
  await page.getByRole('list', { name: 'Earlier versions' }).getByRole('button').nth(1).click();
  await expect(review(page).current).toContainText('now passes unchecked');
});

test('pasted text of the other format, once it can be read', async ({ designer, page }) => {
  await designer.openText('topology workflow : [] {\nmeta { version: "1.0.0" }\naction Run { }\n}');
  await fromMenu(page, 'File', 'Compare with…');
  const submit = page.getByRole('button', { name: 'Compare with this text' });
  await page.getByLabel('Pasted text').fill('{\n"steps": [,]}');
  await submit.click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Line 2');
  await page
    .getByLabel('Pasted text')
    .fill('{"steps": [{"name": "Run", "action": {"kind": "Command", "script": "ls"}}]}');
  await submit.click();
  await page.getByRole('button', { name: 'The old version' }).click();
  await expect(review(page).changes.locator('.review-row strong')).toHaveText(['action Run: script']);
  await expect(review(page).texts).toContainText('Pasted text is shown as DSL');
});

test('a linked prompt gets a word diff, and its file is the text that is shown', async ({ designer, page }, info) => {
  const config = '{"steps": [{"name": "Ask", "action": {"kind": "Pool", "instructions": {"link": "ask.md"}}}]}';
  const files = { 'config.json': config, 'ask.md': 'Be <b>kind</b>.' };
  for (const [name, text] of Object.entries(files)) writeFileSync(info.outputPath(name), text);
  await designer.open(...Object.keys(files).map((name) => info.outputPath(name)));
  await compareWithFiles(page, { 'config.json': config, 'ask.md': 'Be <b>brief</b>.' });
  const { current, texts } = review(page);
  await expect(current.locator('.review-detail')).toHaveText('Be <b>briefkind</b>.');
  await expect(texts.getByLabel('File', { exact: true })).toHaveValue('ask.md');
  await expect(texts.locator('[data-row="added"]')).toContainText('kind');
});

test('the downloaded page stands alone, and its links point into the picture', async ({ designer, page }, info) => {
  await designer.openText(RELEASE_AFTER);
  await compareWithFiles(page, { 'before.at': RELEASE_BEFORE });
  const html = await designer.downloaded(() => page.getByRole('button', { name: 'Download as a page' }).click());
  writeFileSync(info.outputPath('review.html'), html);
  await page.goto(pathToFileURL(info.outputPath('review.html')).href);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('4 changes, 2 risky');
  await expect(page.locator('svg .node')).toHaveCount(5);
  await page.getByRole('link', { name: 'edge gatherer -> publisher' }).click();
  await expect(page.locator('.spot:target')).toBeInViewport();
});

test('pictures hold the whole graph, whatever the zoom', async ({ designer, page }) => {
  await designer.openText(RELEASE_BEFORE.replace('haiku', '"<b>&"'), 'release.at');
  await designer.card('collector').click();
  for (let step = 0; step < 4; step++) await page.keyboard.press('+');
  await fromMenu(page, 'File', 'Export a picture…');
  async function take(format: string) {
    await page.getByRole('tab', { name: format }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: `Download ${format}` }).click(),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  const svg = await take('SVG');
  const drawn = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
    const texts = [...root.querySelectorAll('text')].map(({ textContent }) => textContent);
    return { texts, edges: root.querySelectorAll('.edge').length, height: Number(root.getAttribute('height')) };
  }, svg.bytes.toString());
  expect(svg.name).toBe('release.svg');
  expect(drawn.texts).toEqual(expect.arrayContaining(['collector', 'Agent · <b>&', 'publisher', 'max 3']));
  expect(drawn.edges).toBe(5);

  const png = await take('PNG');
  expect(png.bytes.readUInt32BE(20)).toBe(drawn.height * 2);
  const colours = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
    context.drawImage(image, 0, 0);
    return new Set(new Uint32Array(context.getImageData(0, image.height - 200, image.width, 200).data.buffer)).size;
  }, png.bytes.toString('base64'));
  expect(colours).toBeGreaterThan(50);

  expect((await take('Mermaid')).bytes.toString()).toMatch(/^flowchart TD\n.*collector/);
  expect((await take('DOT')).bytes.toString()).toMatch(/^digraph "release"/);
});
