import type { Page } from '@playwright/test';
import { expectAccessible } from './support/axe';
import { expect, freshTest, test } from './support/designer';
import { FLOW } from './support/documents';

const agent = (name: string, more = '') => `---\nname: ${name}\ndescription: Use when: asked\n${more}---\nWork.\n`;

async function paste(page: Page, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('Control+v');
}

test('dropped agent files open as a valid document, after a report', async ({ designer, page }) => {
  const files = { 'scout.md': agent('scout', 'memory: user\n'), 'critic.md': agent('critic'), 'README.md': '# Ours' };
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.getByRole('button', { name: 'Start blank' }).dispatchEvent('drop', { dataTransfer });
  const dialog = page.getByRole('dialog', { name: 'Import 2 nodes' });
  await expect(dialog.getByRole('region', { name: 'Left out' })).toContainText(/README\.md.*memory/);
  await expectAccessible(page, 'the import report', '.dialog');
  await page.keyboard.press('Enter');
  await designer.settled();
  await expect(designer.cards).toHaveCount(2);
  await expect(designer.problems.locator('[data-severity="error"], [data-severity="warning"]')).toHaveCount(0);
});

freshTest('a pasted flowchart is added in one step, and a pasted share link opens', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await designer.card('drafter').click();
  await page.context().route('**/import.worker*', (route) => route.abort());
  await paste(page, 'graph TD\n a --> b');
  await expect(page.getByRole('dialog')).toContainText('could not be loaded');
  await page.keyboard.press('Escape');
  await page.context().unrouteAll();
  await paste(page, 'graph TD\n a[open --> b');
  await expect(page.getByRole('dialog', { name: 'This cannot be imported' })).toContainText('line 2, column 3');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();

  await paste(page, 'graph TD\n subgraph Checks\n A[Proofread] -->|when tidy| drafter\n end');
  await page.getByRole('button', { name: 'Add to test.at' }).dblclick();
  await expect(designer.edge('proofread', 'drafter-2')).toBeAttached();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(designer.inspector.getByRole('heading', { level: 2 })).toHaveText('2 nodes selected');
  await page.keyboard.press('Control+z');
  await expect(designer.card('proofread')).toBeHidden();
  expect(await designer.text()).toBe(FLOW);

  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.locator('.notice')).toContainText('Copied');
  await page.keyboard.press('Escape');
  await designer.card('sender').click();
  await page.keyboard.press('Control+v');
  await expect(page.getByText('Read-only', { exact: true })).toBeVisible();
});
