import { expect, freshTest, test } from './support/designer';

const SMALL = 'topology t : [] {\n  agent solo { model: opus }\n}\n';

test('a file past any limit is refused, and the open document stays', async ({ designer, page }) => {
  await designer.openText(SMALL);
  const files = {
    '10 MB': '#'.repeat(10_000_001),
    '20,000 nodes': 'agent a {}\n'.repeat(20_001),
    '100,000 edges': `flow { [${'a,'.repeat(9000)}] -> [${'b,'.repeat(9000)}] }`,
    '200 levels': 'a { '.repeat(300),
  };
  for (const [limit, text] of Object.entries(files)) {
    await page
      .locator('#file-picker')
      .setInputFiles({ name: 'big.at', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await expect(page.locator('.notice').last()).toContainText(`limit of ${limit}`);
  }
  expect(await designer.text()).toBe(SMALL);
});

freshTest('a pattern that backtracks for ever ends in a finding, and editing goes on', async ({ designer, page }) => {
  const example = JSON.stringify([{ kind: 'Second', value: `${'a'.repeat(60)}!` }]);
  const steps = [
    { name: 'First', action: { kind: 'Pool', instructions: { inline: `Return \`${example}\`.` } }, next: ['Second'] },
    {
      name: 'Second',
      value_schema: { type: 'string', pattern: '^(a+)+$' },
      action: { kind: 'Command', script: 'true' },
    },
  ];
  const buffer = Buffer.from(JSON.stringify({ entrypoint: 'First', steps }, null, 2));
  await page.clock.install();
  await designer.openText(SMALL);
  await page.locator('#file-picker').setInputFiles({ name: 'slow.json', mimeType: 'application/json', buffer });
  await expect(designer.card('First')).toBeVisible();
  // The check is still stuck after a second. The rest of its ten are skipped.
  await page.waitForTimeout(1000);
  await expect(designer.problems).toHaveAttribute('aria-busy', 'true');
  await page.clock.fastForward(10_000);
  await expect(designer.problems).toContainText(/did not finish|backtrack/);
  await designer.card('First').click();
  await designer.field('Instructions').fill('Hand it on.');
  await expect(designer.problems).toContainText('No problems found');
});
