import { readFileSync } from 'node:fs';
import { test, expect } from './support/designer';
const D = '/tmp/review-scratch/';
test('shots', async ({ designer, page }) => {
  await designer.openText(readFileSync(D + 'new.at', 'utf8'), 'release.at');
  const menu = async (n) => {
    await page.getByRole('button', { name: 'File', exact: true }).click();
    await page.getByRole('menuitem', { name: n }).click();
  };
  await menu('Compare with…');
  await page.getByRole('button', { name: 'Saved version' }).waitFor();
  await page.screenshot({ path: D + '1.png' });
  await page.locator('.review-choice input').setInputFiles(D + 'old.at');
  await page.locator('.review .line-insert').first().waitFor();
  await page.locator('.review-canvas .node').first().waitFor();
  await page.waitForTimeout(1000);
  await page.screenshot({ path: D + '2.png' });
  await page.getByRole('button', { name: 'Compare with another' }).or(page.locator('.review-versions')).click();
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.getByLabel('Pasted text').fill(
    readFileSync(D + 'old.at', 'utf8')
      .replace('flow {', 'human sign-off { timeout: 1h }\n flow {\n publisher -> sign-off')
      .replace('max 3', 'max 2')
      .replace('haiku', 'haiku\n temperature: 8'),
  );
  await page.getByRole('button', { name: 'Compare with this text' }).click();
  await page.locator('.review .line-insert').first().waitFor();
  await page.locator('.review-canvas .node').first().waitFor();
  await page.keyboard.press('n');
  await page.waitForTimeout(1500);
  await page.screenshot({ path: D + '3.png' });
  await page.keyboard.press('Escape');
  await page.emulateMedia({ colorScheme: 'light' });
  await menu('Export a picture…');
  await page.getByAltText('The whole graph').waitFor();
  await page.waitForTimeout(700);
  await page.screenshot({ path: D + '4.png' });
  await page.goto('file://' + D + 'r.html#spot-1');
  await page.screenshot({ path: D + '5.png' });
  await page.goto('about:blank');
  await page.addScriptTag({ path: D + 'node_modules/mermaid/dist/mermaid.min.js' });
  for (const f of ['odd', 'old'])
    console.log(
      await page.evaluate(
        async ([t, f]) => {
          const { svg } = await mermaid.render(f, t);
          document.body.innerHTML = svg;
          return [...document.querySelectorAll('.nodeLabel,span.edgeLabel')].map((e) => e.innerText).filter(Boolean);
        },
        [readFileSync(D + f + '.mermaid', 'utf8'), f],
      ),
    );
});
