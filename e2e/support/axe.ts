import { expect, type Page } from '@playwright/test';
import axeCore from 'axe-core';

declare const axe: typeof axeCore;

/** The themes differ in nothing but colours. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

function violationsIn(page: Page, overlay?: string, runOnly?: string[]) {
  return page.evaluate(
    async ([selector, rules]) => {
      const options = { resultTypes: ['violations' as const], ...(rules && { runOnly: rules }) };
      const { violations } = await axe.run(selector ?? document, options);
      return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(({ html, any }) => `${id}: ${html.slice(0, 140)} ${any[0]?.message ?? ''}`),
      );
    },
    [overlay, runOnly] as const,
  );
}

/** Looks at the page in both themes, and leaves it in the other one; at the open dialog or menu alone, if there is one. */
export async function expectAccessible(page: Page, view: string, overlay?: string) {
  if (await page.evaluate(() => typeof axe === 'undefined')) await page.evaluate(axeCore.source);
  const theme = await page.locator('html').getAttribute('data-theme');
  expect.soft(await violationsIn(page, overlay), `${view}, ${theme}`).toEqual([]);
  const other = theme === 'dark' ? 'light' : 'dark';
  await page.emulateMedia({ colorScheme: other });
  await expect(page.locator('html')).toHaveAttribute('data-theme', other);
  expect.soft(await violationsIn(page, overlay, COLOUR_RULES), `${view}, ${other}`).toEqual([]);
}
