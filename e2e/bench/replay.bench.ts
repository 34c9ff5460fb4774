import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { largeLog } from '../../src/core/dry-run/real-run/testing/logs';
import { IS_LONG_RUN, median, ONLY_IN_LONG_RUN, report } from './measure';
import { atStartScreen } from './open';

const TASKS = 100_000;

test('the log of a real run', async ({ browser }, info) => {
  test.skip(!IS_LONG_RUN, ONLY_IN_LONG_RUN);
  const path = info.outputPath('run.ndjson');
  mkdirSync(info.outputDir, { recursive: true });
  writeFileSync(path, largeLog(TASKS));
  const times: Record<string, number[]> = { 'open ms': [], 'step ms': [], 'command ms': [] };
  for (let run = 0; run < 3; run++) {
    const page = await atStartScreen(browser);
    const watch = await page.evaluateHandle(() => ({
      opened: new Promise<number>((resolve) => {
        const onChosen = async ({ timeStamp }: Event) => {
          while (!document.querySelector('.canvas:not([data-dimmed]) .run-mark')) await window.painted();
          resolve((await window.painted()) - timeStamp);
        };
        addEventListener('change', (event) => void onChosen(event), { capture: true, once: true });
      }),
    }));
    await page.locator('#file-picker').setInputFiles(path);
    times['open ms'].push(await watch.evaluate(({ opened }) => opened));
    await page.waitForTimeout(2000);
    times['step ms'].push(
      await page.getByRole('button', { name: 'Back', exact: true }).evaluate(async (button: HTMLElement) => {
        const start = performance.now();
        button.click();
        return (await window.painted()) - start;
      }),
    );
    await expect(page.getByText('99,999 of 100,000 completed')).toBeVisible();
    await page.close();

    const start = performance.now();
    execFileSync(process.execPath, ['dist/cli/main.js', 'replay', path, '--json'], { maxBuffer: Infinity });
    times['command ms'].push(performance.now() - start);
  }
  report(`log of ${TASKS} tasks`, Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)])));
});
