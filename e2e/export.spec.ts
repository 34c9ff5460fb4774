import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { ORDER_JSON, REVIEW_AT } from '../src/core/document/convert/testing/samples';
import { expect, freshTest, test, type Designer } from './support/designer';

async function exportAs({ page }: Designer, target: string) {
  const dialog = page.getByRole('dialog', { name: 'Export' });
  if (!(await dialog.isVisible())) await page.getByRole('button', { name: 'Export' }).click();
  await dialog.getByRole('radio', { name: target, exact: true }).check();
  return dialog;
}

const take = (designer: Designer) =>
  designer.downloaded(() => designer.page.getByRole('button', { name: 'Download' }).click());

test('each target can be previewed, downloaded and copied, with its report and commands', async ({
  designer,
  page,
}) => {
  await designer.openText(REVIEW_AT, "my team's.at");
  const dialog = await exportAs(designer, 'DSL');
  expect(await take(designer)).toBe(REVIEW_AT);
  const leading = dialog.getByRole('region', { name: 'Runs differently' });
  await expect(leading).toContainText('The agentopology command will refuse or misread this text');
  await expect(dialog).not.toContainText('agentopology validate');

  await exportAs(designer, 'DSL for the agentopology command');
  expect(await take(designer)).toContain('output-schema {');
  await expect(dialog).toContainText('For AgenTopology 0.2.5 and 0.13.1');
  await expect(dialog).toContainText(`agentopology validate 'my team'\\''s.at'`);

  await exportAs(designer, 'JSON config');
  const json = await take(designer);
  expect(JSON.parse(json).steps.map(({ name }) => name)).toEqual(['draft', 'review', 'send']);
  await expect(dialog.getByRole('region', { name: 'Preview' })).toContainText('"entrypoint": "draft"');
  await expect(leading).toContainText('The loop from review back to draft may never end.');
  await expect(dialog).toContainText(`barnum@0.2 run --config 'my team'\\''s.json' --entrypoint-value '{}'`);
  await dialog.getByRole('button', { name: 'Copy', exact: true }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(json);

  await dialog.getByRole('checkbox', { name: /Plain/ }).check();
  expect(await take(designer)).not.toContain('x-topology');
  await expect(dialog.getByRole('region', { name: 'Lost' })).toContainText('5 comments are not shown in the result.');
  await expect(dialog.getByRole('region', { name: 'Lost' })).toContainText('model has no effect in Barnum.');
});

test('a line of the report leads to its element', async ({ designer }) => {
  await designer.openText(REVIEW_AT);
  const dialog = await exportAs(designer, 'JSON config');
  await dialog.getByRole('button', { name: /^Carried/ }).click();
  await dialog.getByRole('button', { name: '3 elements: model has no effect in Barnum.' }).click();
  await dialog.getByRole('button', { name: /^agent send/ }).click();
  await expect(dialog).toBeHidden();
  await expect(designer.field('Name')).toHaveValue('send');
});

test('an added version is reported once, and the page behind does not scroll', async ({ designer, page }) => {
  await designer.openText('topology one : [pipeline] {\n  agent author { model: sonnet }\n}\n');
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
  const dialog = await exportAs(designer, 'DSL for the agentopology command');
  const changes = dialog.getByRole('region', { name: 'Changed' }).getByRole('listitem');
  await expect(changes).toHaveText([
    /^agent author: It is given the description/,
    'topology: The version was set to 0.1.0.',
  ]);
});

test('on a phone one pane is shown at a time', async ({ designer, page }) => {
  await designer.openText(REVIEW_AT);
  const dialog = await exportAs(designer, 'JSON config');
  await page.setViewportSize({ width: 390, height: 780 });
  const [report, preview] = ['Conversion report', 'Preview'].map((name) => dialog.getByRole('region', { name }));
  await expect(report).toBeVisible();
  await expect(preview).toBeHidden();
  await dialog.getByRole('tab', { name: 'Preview' }).click();
  await expect(preview).toContainText('entrypoint');
  await expect(report).toBeHidden();
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeInViewport({ ratio: 1 });
});

test('a text with a syntax error can only be exported as it is', async ({ designer }) => {
  const broken = REVIEW_AT.replace('model: haiku', 'model: [haiku');
  await designer.openText(broken);
  const dialog = await exportAs(designer, 'DSL');
  await expect(dialog.getByRole('radio', { name: 'JSON config' })).toBeDisabled();
  expect(await take(designer)).toBe(broken);
});

test('linked files come in a zip, and the run command has a value that fits the entry', async ({ designer, page }) => {
  await designer.openText(ORDER_JSON, 'order.json');
  await designer.card('Pack order').click();
  await designer.inspector.getByRole('button', { name: 'Extract the instructions to a file' }).click();
  await page.keyboard.press('Enter');
  const dialog = await exportAs(designer, 'JSON config');
  await expect(dialog).toContainText(/--entrypoint-value '\{"id":"O-[^"]*"\}'/);
  await expect(dialog).toContainText('It does not load without instructions/pack-order.md.');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    dialog.getByRole('button', { name: 'Zip with linked files' }).click(),
  ]);
  const entries = Object.entries(unzipSync(readFileSync(await download.path()))).map(([path, bytes]) => [
    path,
    strFromU8(bytes),
  ]);
  expect(download.suggestedFilename()).toBe('order.zip');
  expect(Object.fromEntries(entries)).toMatchObject({
    'order.json': ORDER_JSON.replace("inline: 'Pack it.'", "link: 'instructions/pack-order.md'"),
    'instructions/pack-order.md': 'Pack it.',
  });
});

freshTest(
  'the folder is advised, spares a file that was edited by hand, and its zip opens as the design',
  async ({ designer, page }, testInfo) => {
    await designer.openText(REVIEW_AT, 'review.at');
    await page.evaluate(() => Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() }));
    const dialog = await exportAs(designer, 'JSON config');
    await expect(dialog).toContainText(/Take the folder\. In a one-file config .*would stop nothing/);
    await exportAs(designer, 'Barnum folder');
    const save = dialog.getByRole('button', { name: 'Save into a folder' });
    await save.click();
    await expect(dialog).toContainText('Its README.md says how to run it.');
    await page.evaluate(async () => {
      const stream = await (
        await (await navigator.storage.getDirectory()).getFileHandle('config.json')
      ).createWritable();
      await stream.write('{ "steps": [] }');
      await stream.close();
    });
    await save.click();
    await expect(dialog).toContainText('Edited by hand, and left as it is: config.json.');

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      dialog.getByRole('button', { name: 'Download zip' }).click(),
    ]);
    await download.saveAs(testInfo.outputPath(download.suggestedFilename()));
    await dialog.getByRole('checkbox', { name: /Plain/ }).check();
    await save.click();
    await expect(dialog.getByRole('alert')).toContainText(/Nothing was written.*: config\.json\./);

    await page.keyboard.press('Escape');
    await designer.open(testInfo.outputPath('review.zip'));
    await page.getByRole('button', { name: 'Export' }).click();
    await expect(dialog.getByRole('radio', { name: 'Barnum folder' })).toBeChecked();
    await exportAs(designer, 'DSL');
    expect(await take(designer)).toBe(REVIEW_AT);
  },
);
