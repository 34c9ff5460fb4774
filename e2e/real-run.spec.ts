import { appendFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { asLog, MIXED_RUN, succeeded } from '../src/core/dry-run/real-run/testing/logs';
import { expect, test } from './support/designer';
import { test as servedTest } from './support/served';

const DESIGN = `topology parts : [pipeline] {
${['Split', 'Work', 'Merge', 'Spare'].map((name) => `  agent ${name} { model: haiku }`).join('\n')}
  flow {
    Split -> Work -> Merge
  }
}
`;

async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

test('a dropped log of another design is drawn from its own config, stepped through and kept as a scenario', async ({
  designer,
  page,
}) => {
  await designer.openText('topology other : [pipeline] {\n  agent alone { model: haiku }\n}\n');
  await drop(page, 'run.ndjson', asLog(MIXED_RUN.with(2, 'oops')));
  await expect(page.getByText('run.ndjson was not opened. Line 3 is not JSON.').first()).toBeVisible();
  await drop(page, 'state.txt', `${asLog(MIXED_RUN)}{"kind":"Task`);
  const panel = page.getByRole('region', { name: 'Real run' });
  const press = (name: string) => panel.getByRole('button', { name, exact: true }).click();
  await expect(designer.card('Work')).toContainText('ran, 2 retries, 1 dropped, 1 unfinished');
  await expect(designer.card('Spare')).toContainText('not reached');
  await expect(panel.getByRole('region', { name: 'Value' })).toContainText('"total": 7');

  await press('To the start');
  await press('Step');
  await expect(designer.card('Work')).toContainText('3 pending');
  await press('Step');
  await expect(panel.getByRole('region', { name: 'Task' })).toContainText(/retried as task 4.*né 2/s);
  await designer.card('Work').click();
  await expect(panel.getByRole('list', { name: 'Tasks' }).getByRole('listitem')).toHaveCount(5);
  await press('Work unfinished');
  await expect(panel.getByRole('region', { name: 'Value' })).toContainText('né 3');

  await press('Save as scenario');
  await page.getByRole('button', { name: 'Dry run' }).click();
  await expect(page.getByRole('list', { name: 'Scenarios' }).getByRole('img', { name: 'Passing' })).toBeVisible();
  await page.getByRole('button', { name: 'Back to the real run' }).click();
  await press('Close the run');
  await expect(page.locator('.run-mark')).toHaveCount(0);
});

servedTest(
  'the served page lays a log over its design, and follows it as it grows and starts afresh',
  async ({ designer, disk, page }) => {
    disk.write('parts.at', DESIGN);
    await page.goto(await disk.serve('parts.at', '0', 'unlimited', '--log', disk.path('run.log')));
    await expect(page.getByText('run.log has no run yet').first()).toBeVisible();
    const whole = asLog([...MIXED_RUN, succeeded(3)]);
    const cut = asLog(MIXED_RUN.slice(0, 6)).length + 20;
    disk.write('run.log', whole.slice(0, cut));
    await expect(designer.card('Work')).toContainText('3 unfinished');
    appendFileSync(disk.path('run.log'), whole.slice(cut));
    const panel = page.getByRole('region', { name: 'Real run' });
    await expect(panel).toContainText('The run ended with 1 task dropped, at Work.');
    await expect(designer.editor).toContainText('topology parts');
    disk.write('run.log', asLog(MIXED_RUN.slice(0, 2)));
    await expect(designer.card('Split')).toContainText('1 unfinished');
    await disk.stop();
    await expect(panel).toContainText('no longer running');
  },
);
