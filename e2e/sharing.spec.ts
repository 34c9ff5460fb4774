import type { Page } from '@playwright/test';
import { generatedAt } from './bench/graphs';
import { centre, Designer, expect, test } from './support/designer';
import { FLOW, fromMenu, recent, typeComment, withComment } from './support/documents';

const WITH_PROMPT = FLOW.replace(
  'model: opus }',
  'model: opus\n    prompt {\n      Write <b>one</b> draft.\n    }\n  }',
);

async function linkFrom(page: Page) {
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText('with its prompts');
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.locator('.notice')).toContainText('Copied');
  // The notice must not take the key from the dialog.
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a link opens read-only, and a copy of it leaves the reader's work alone", async ({ designer, page }) => {
  await designer.openText(WITH_PROMPT, 'shared.at');
  const { x, y } = await centre(designer.card('sender'));
  await designer.drag({ x, y }, { x: x + 90, y: y + 30 });
  const positions = await designer.positions();
  const link = await linkFrom(page);
  await designer.openText(FLOW, 'own.at');
  await typeComment(designer, 'my work');

  await page.goto(link);
  await expect(page.getByText('Read-only', { exact: true })).toBeVisible();
  await expect.poll(() => designer.positions()).toEqual(positions);
  await designer.drag(designer.card('sender'), await designer.spot(0.2, 0.8));
  await designer.card('drafter').click();
  await page.keyboard.press('Delete');
  await expect(page.locator('.notice.error')).toContainText('read-only');
  expect(await designer.positions()).toEqual(positions);
  expect(await designer.text()).toBe(WITH_PROMPT);

  await page.goBack();
  await expect(designer.editor).toContainText('# my work');
  await page.goForward();
  await page.getByRole('button', { name: 'Edit a copy' }).click();
  await typeComment(designer, 'copy');
  await page.reload();
  await designer.settled();
  expect(await designer.text()).toBe(withComment('copy', WITH_PROMPT));
  expect(await designer.positions()).toEqual(positions);
  await fromMenu(page, 'File', 'recent documents');
  await expect(recent(page).locator('.recent-name')).toHaveText(['shared.at', 'own.at', 'shared.at']);
});

test('a link can be read on a phone', async ({ designer, page, browser }) => {
  await designer.openText(WITH_PROMPT);
  const link = await linkFrom(page);
  const phone = new Designer(
    await browser.newPage({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true }),
  );
  await phone.page.goto(link);
  for (const part of [
    phone.card('drafter'),
    phone.card('sender'),
    phone.page.getByRole('button', { name: 'Edit a copy' }),
  ])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await phone.card('drafter').tap();
  await expect(phone.page.getByRole('tabpanel').getByText('Write <b>one</b> draft.')).toBeInViewport();
  await phone.page.getByRole('tab', { name: 'Text' }).tap();
  await expect(phone.page.getByRole('tabpanel')).toContainText('drafter -> sender');
  expect(await phone.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await phone.page.close();
});

test('on a phone a tap zooms to a small card, and the text opens at it', async ({ designer, page }) => {
  await designer.openText(generatedAt(20));
  const link = await linkFrom(page);
  await page.setViewportSize({ width: 390, height: 760 });
  await page.goto(link);
  await expect(page.getByText('Read-only', { exact: true })).toBeVisible();
  await designer.settled();
  const card = designer.cards.last();
  const width = async () => (await card.boundingBox())!.width;
  await expect.poll(width).toBeLessThan(90);
  await card.click();
  await expect.poll(width).toBeGreaterThan(120);
  await expect(card).toBeInViewport({ ratio: 0.99 });
  await page.getByRole('tab', { name: 'Text' }).click();
  await expect(page.locator('mark')).toContainText(await card.locator('.card-name').innerText());
  await expect(page.locator('mark')).toBeInViewport();
});

test('a secret is pointed out, a cut-off link says so, and a pasted one opens', async ({ designer, page }) => {
  await designer.openText(withComment('api_key="hunter2hunter2"'));
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('test.at, line 1: a password, key or token');
  await page.keyboard.press('Escape');
  const link = await linkFrom(page);

  await page.goto(link.slice(0, -20));
  await expect(page.getByRole('dialog')).toContainText('The link is cut off');
  await page.getByRole('button', { name: 'OK' }).click();
  await fromMenu(page, 'File', 'recent documents');
  await page.keyboard.press('Control+v');
  await expect(page.getByRole('button', { name: 'Edit a copy' })).toBeVisible();
});
