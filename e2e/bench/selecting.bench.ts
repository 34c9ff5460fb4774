import { expect, test } from '@playwright/test';
import { Designer } from '../support/designer';
import { withLongEnum, withLongPrompt } from './extremes';
import { medians, report } from './measure';
import { open } from './open';

const CASES = { 'a 2 MB prompt': withLongPrompt(2e6), 'a 5,000-value enum': withLongEnum(5000) };

for (const [subject, text] of Object.entries(CASES)) {
  test(`selecting ${subject}`, async ({ browser }) => {
    const runs = [];
    for (let run = 0; run < 3; run++) {
      const { page } = await open(browser, 'large.at', text);
      const designer = new Designer(page);
      await expect(designer.editor).toBeVisible();
      await designer.settled();
      await page.waitForTimeout(1000);
      // The browser reports only tasks of 50 ms or more.
      const durations = await page.evaluateHandle(() => {
        const all: number[] = [];
        const observer = new PerformanceObserver((list) => all.push(...list.getEntries().map((task) => task.duration)));
        observer.observe({ type: 'longtask' });
        return all;
      });
      await designer.card('first').click();
      await expect(designer.inspector).toBeVisible();
      await page.waitForTimeout(1000);
      runs.push({ 'longest task ms': await durations.evaluate((all) => Math.max(0, ...all)) });
      await page.close();
    }
    report(`select ${subject}`, medians(runs));
  });
}
