import { launch, type KeyInput } from 'puppeteer-core';
import { findProgram } from '../support/find-browser.js';
import { environmentIn, WINDOW, type Driver } from './driver';

/** Playwright is made for its own build of Firefox. Puppeteer drives an ordinary one, over WebDriver BiDi. */
export async function startFirefox(home: string): Promise<Driver> {
  const browser = await launch({
    browser: 'firefox',
    executablePath: findProgram('firefox-esr'),
    headless: false,
    defaultViewport: null,
    args: [`--width=${WINDOW.width}`, `--height=${WINDOW.height}`],
    env: environmentIn(home),
    timeout: 120_000,
  });
  const page = await browser.newPage();
  return {
    goTo: (address) => page.goto(address, { timeout: 120_000 }),
    evaluate: (expression) => page.evaluate(expression),
    async stroke([first, ...rest]) {
      await page.mouse.move(first!.x, first!.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.down(key as KeyInput);
      for (const key of keys.toReversed()) await page.keyboard.up(key as KeyInput);
    },
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}
