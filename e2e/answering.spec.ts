import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { RELEASE_AFTER, RELEASE_BEFORE } from '../src/core/diff/testing/release';
import { expect, test } from './support/designer';
import { fromMenu } from './support/documents';
import { test as servedTest } from './support/served';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

async function write(page: Page, label: string, text: string, name: string) {
  await page.getByRole('textbox', { name: label }).fill(text);
  await page.getByLabel('Your name').last().fill(name);
  await page.keyboard.press('Enter');
}

async function linkFrom(page: Page, opener: string) {
  await button(page, opener).click();
  const field = page.getByRole('textbox', { name: 'Link' });
  await expect(field).toHaveValue(/#share=2\./);
  const link = await field.inputValue();
  await page.keyboard.press('Escape');
  return link;
}

servedTest('a branch is reviewed, sent to a reader, answered and saved', async ({ designer, page, disk, browser }) => {
  // The page is loaded four times, twice for the author and twice for the reader.
  test.slow();
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: disk.folder });
  git('init', '-qb', 'main');
  disk.write('release.at', RELEASE_BEFORE);
  git('add', '.');
  git('commit', '-qm', 'Write release notes');
  git('checkout', '-qb', 'shortcut');
  disk.write('release.at', RELEASE_AFTER);
  git('commit', '-qam', 'Publish small releases at once');
  await page.goto(await disk.serve('release.at'));
  await designer.settled();
  await fromMenu(page, 'File', 'Compare with…');
  await expect(page.getByRole('list', { name: 'Commits' }).getByRole('button')).toHaveText([/^Publish/, /^Write/]);
  await button(page, /^main/).click();
  await button(page, /^The old version/).click();
  const changes = page.getByRole('region', { name: 'Changes' });
  await expect(page.getByRole('group', { name: 'Versions' })).toHaveText('Old mainNew release.at');

  // Letters that step through the changes are only letters in a comment, which outlasts a step.
  await button(page, 'Comment').click();
  await page.keyboard.type('Needs <b>Bash</b> to tag');
  await button(page, 'Next change').click();
  await button(page, 'Previous change').click();
  await button(page, 'Add comment').click();
  await expect(changes.getByRole('alert')).toContainText('Give a name');
  await page.keyboard.type('Author\n');
  await expect(changes.getByRole('article')).toContainText('Needs <b>Bash</b> to tag');
  await page.keyboard.press('s');
  await expect(changes).toContainText('1 of 4 seen');

  const reader = await (await browser.newContext()).newPage();
  await reader.goto(await linkFrom(page, 'Share review…'));
  await expect(reader.getByText('0 of 4 seen')).toBeVisible();
  await button(reader, 'Reply').click();
  await write(reader, 'Reply', 'A script could tag.', 'Reader');
  await reader.locator('.review-canvas .node', { hasText: 'publisher' }).click();
  await write(reader, 'Comment on agent publisher', 'Who checks this?', 'Reader');
  await button(reader, 'Give a verdict…').click();
  await reader.getByLabel('Ask for changes').check();
  await button(reader, 'Give verdict').click();
  await reader.reload();
  await expect(reader.getByRole('list', { name: 'Verdicts' })).toHaveText('Reader asks for changes');
  const answer = await linkFrom(reader, 'Send back…');
  await reader.context().close();

  for (const notice of ['Added 2 comments and 1 verdict from Reader.', 'has all that is in this link already']) {
    await button(page, 'Add comments from a link…').click();
    await page.getByRole('textbox', { name: 'Link' }).fill(answer);
    await page.keyboard.press('Enter');
    await expect(page.getByText(notice)).toBeVisible();
  }
  await expect(changes.locator('.thread .message p')).toHaveText(['Needs <b>Bash</b> to tag', 'A script could tag.']);
  await button(page, 'Resolve').click();
  await button(page, 'Next change').click();
  await button(page, 'Take back').click();
  await expect(changes).toContainText('3 changes, 1 risky');
  await expect(changes).toContainText('(for another version)');
  await page.keyboard.press('Control+z');
  await expect(changes).toContainText('4 changes, 2 risky');
  await button(page, 'Copy as Markdown').click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/```mermaid[^]*Who checks this/);
  const html = await designer.downloaded(() => button(page, 'Download as a page').click());
  expect(html).toContain('Needs &lt;b&gt;Bash&lt;/b&gt; to tag');

  await page.keyboard.press('Escape');
  await designer.settled();
  await page.reload();
  await designer.settled();
  await designer.card('publisher').getByRole('button', { name: '1 open comment' }).click();
  await expect(page.getByRole('dialog')).toContainText('Who checks this?');
  await page.keyboard.press('Control+s');
  await expect(page.getByText('Saved release.at.review')).toBeVisible();
  expect(disk.read('release.at.review').match(/(?<="type":")\w+/g)).toHaveLength(6);
  expect(disk.read('release.at')).toBe(RELEASE_AFTER);
});

test('a link that comes back in a new tab hands its comments to the tab of the author', async ({ designer, page }) => {
  await designer.openText(RELEASE_BEFORE, 'release.at');
  await designer.card('links').click();
  await page.keyboard.press('Delete');
  await fromMenu(page, 'File', 'Compare with…');
  await button(page, /^Saved version/).click();
  const link = await linkFrom(page, 'Share review…');
  const tab = await page.context().newPage();
  await tab.goto(link);
  await button(tab, 'Comment').click();
  await write(tab, 'Comment on this change', 'Keep the gate.', 'Reader');
  await button(tab, 'Add them to my document').click();
  await expect(tab.getByText('which is open in another tab')).toBeVisible();
  await expect(page.getByRole('article')).toContainText('Keep the gate.');
});
