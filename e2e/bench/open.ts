import { expect, type Browser } from '@playwright/test';
import { watchFrames } from './measure';

/** A new page with an empty cache, after the time that a quick user takes to choose a file. */
export async function atStartScreen(browser: Browser) {
  const page = await browser.newPage();
  await watchFrames(page);
  await page.goto('./');
  await expect(page.getByRole('button', { name: 'Start blank' })).toBeVisible();
  await page.waitForTimeout(1500);
  return page;
}

/** From choosing the file to the first frame of the finished layout. */
export async function open(browser: Browser, name: string, text: string) {
  const page = await atStartScreen(browser);
  const watch = await page.evaluateHandle(() => ({
    result: new Promise<{ total: number; longestFrame: number }>((resolve) => {
      const onChosen = ({ timeStamp }: Event) => {
        let [last, longestFrame] = [timeStamp, 0];
        const onFrame = () => {
          longestFrame = Math.max(longestFrame, performance.now() - last);
          last = performance.now();
          if (document.querySelector('.canvas:not([data-dimmed])'))
            requestAnimationFrame(() => resolve({ total: performance.now() - timeStamp, longestFrame }));
          else requestAnimationFrame(onFrame);
        };
        requestAnimationFrame(onFrame);
      };
      addEventListener('change', onChosen, { capture: true, once: true });
    }),
  }));
  await page.locator('#file-picker').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  return { page, ...(await watch.evaluate(({ result }) => result)) };
}
