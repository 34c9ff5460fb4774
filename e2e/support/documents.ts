import type { Page } from '@playwright/test';
import { expect, type Designer } from './designer';

export const FLOW = `topology desk : [pipeline] {
  agent drafter { model: opus }
  agent sender { model: haiku }
  flow {
    drafter -> sender
  }
}
`;

export const CONFIG = `{
  "entrypoint": "Draft",
  "steps": [
    { "name": "Draft", "action": { "kind": "Pool", "instructions": { "link": "prompts/draft.md" } }, "next": ["Send"] },
    { "name": "Send", "action": { "kind": "Pool", "instructions": { "link": "prompts/send.md" } }, "next": [] }
  ]
}
`;

/** FLOW as `typeComment` leaves it. */
export const withComment = (comment: string, text = FLOW) => text.replace('[pipeline] {', `[pipeline] { # ${comment}`);

export async function typeComment(designer: Designer, comment: string) {
  await designer.goToLine(1);
  await designer.page.keyboard.type(` # ${comment}`);
}

/** A menu closes and gives the focus back before its action runs, two timers later. A key could overtake those. */
export async function chooseItem(page: Page, item: string) {
  await page.getByRole('menuitem', { name: item }).click();
  await page.evaluate(() => new Promise((resolve) => setTimeout(() => setTimeout(resolve))));
}

export async function fromMenu(page: Page, menu: string, item: string) {
  await page.getByRole('button', { name: menu, exact: true }).click();
  await chooseItem(page, item);
}

export const saveStatus = (page: Page) => page.locator('.save-status');
export const recent = (page: Page) => page.getByRole('region', { name: 'Recent documents' });
export const openRecent = (page: Page, name: string) =>
  recent(page).locator('.recent-name').getByText(name, { exact: true }).click();

export async function fromPalette(page: Page, command: string) {
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill(command);
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(command);
  await page.keyboard.press('Enter');
}

/** Makes a link to the open document. */
export async function sharedLink(page: Page) {
  await page.getByRole('button', { name: 'Share' }).click();
  const link = page.getByRole('dialog').getByRole('textbox', { name: 'Link' });
  await expect(link).toHaveValue(/#/);
  const address = await link.inputValue();
  await page.keyboard.press('Escape');
  return address;
}
