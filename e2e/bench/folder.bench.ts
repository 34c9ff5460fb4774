import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { test } from '../support/served';
import { median, report } from './measure';

const DOCUMENTS = 500;
const AGENTS = 20;

function topology(index: number): string {
  const names = Array.from({ length: AGENTS }, (_, at) => `agent-${at}`);
  const agents = names.map(
    (name) => `  agent ${name} {\n    model: sonnet\n    description: "Step of ${index}"\n  }\n`,
  );
  const flow = `  flow {\n    ${[...names, 'closer'].join(' -> ')}\n  }\n`;
  return `topology t${index} : [pipeline] {\n  include "../shared/crew.at"\n${agents.join('')}${flow}}\n`;
}

test('a folder', async ({ browser, disk }) => {
  disk.write('shared/crew.at', 'fragment crew {\n  agent closer {\n    model: haiku\n  }\n}\n');
  for (let index = 1; index < DOCUMENTS; index++) {
    disk.write(`team-${index % 25}/flow-${index}.at`, topology(index));
    disk.write(`team-${index % 25}/data-${index}.json`, '{ "name": "other" }');
  }
  const identity = ['-c', 'user.name=T', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-qm', 'Start']])
    execFileSync('git', [...identity, ...args], { cwd: disk.folder, stdio: 'pipe' });
  const url = await disk.serve('.');

  const times: Record<string, number[]> = { 'listed ms': [], 'checked ms': [], 'rename preview ms': [] };
  for (let run = 0; run < 3; run++) {
    const page = await browser.newPage();
    const timeOf = async (selector: string, text: string): Promise<number> => {
      const shown = await page.waitForFunction(
        ([where, what]) => document.querySelector(where)?.textContent.includes(what) && performance.now(),
        [selector, text],
      );
      return Number(await shown.jsonValue());
    };
    await page.goto(url, { waitUntil: 'commit' });
    times['listed ms'].push(await timeOf('.folder li', 'crew.at'));
    times['checked ms'].push(await timeOf('.folder [aria-busy="false"]', `${DOCUMENTS} documents`));
    await expect(page.getByText(`Used by ${DOCUMENTS - 1}`)).toBeVisible();

    await page.getByRole('button', { name: 'crew.at' }).click();
    await page.locator('.react-flow__node').click();
    await page.keyboard.press('F2');
    await page.getByLabel('Node name').fill('ender');
    const start = await page.evaluate(() => performance.now());
    await page.keyboard.press('Enter');
    times['rename preview ms'].push((await timeOf('.dialog-foot', `Rename in ${DOCUMENTS} files`)) - start);
    await page.close();
  }
  report(`${DOCUMENTS} documents`, Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)])));
});
