import { expect, type Browser } from '@playwright/test';
import { watchFrames } from './measure';

/** In a new page with an empty cache: from choosing the file to the first frame of the finished layout. */
export async function open(browser: Browser, name: string, text: string) {
  const page = await browser.newPage();
  await watchFrames(page);
  await page.goto('./');
  await expect(page.getByRole('button', { name: 'Start blank' })).toBeVisible();
  // The time that a quick user takes to choose a file.
  await page.waitForTimeout(1500);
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
