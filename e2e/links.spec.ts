import { ORDER_JSON } from '../src/core/document/convert/testing/samples';
import { expect, test, type Designer } from './support/designer';

const LINKED = ORDER_JSON.replace(/value_schema: .*/, "value_schema: { link: './schemas/order.json' },");
const SCHEMA = '{\n  "type": "object",\n  "properties": { "id": { "type": "string" } }\n}\n';

const filesDialog = ({ page }: Designer) => page.getByRole('dialog', { name: 'Linked files' });

/** The text of the one linked file, as its editor has it. */
async function linkedText(designer: Designer) {
  const { page } = designer;
  await designer.inspector.getByTitle('Edit the file').click();
  await filesDialog(designer).locator('.view-lines').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Control+c');
  await page.getByRole('button', { name: 'Done' }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

test('a missing file is supplied, then checked and edited in place, as text and in the form', async ({
  designer,
  page,
}) => {
  await designer.openText(LINKED, 'order.json');
  await expect(designer.problems).toContainText('The linked file "./schemas/order.json" is missing.');
  await designer.problems.getByRole('button', { name: 'Supply the file' }).click();
  const dialog = filesDialog(designer);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    dialog.getByRole('button', { name: 'Choose the file' }).click(),
  ]);
  await chooser.setFiles({ name: 'any-name.json', mimeType: 'application/json', buffer: Buffer.from(SCHEMA) });
  await expect(dialog).toContainText('The schema of Pack order');

  await dialog.locator('.view-lines').click();
  for (const key of ['Control+Home', 'ArrowDown', 'End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await page.keyboard.type('s');
  await expect(dialog.getByRole('status')).toContainText('Barnum cannot use this schema');
  await page.keyboard.press('Control+z');
  await expect(dialog.getByRole('status')).toBeHidden();
  await page.getByRole('button', { name: 'Done' }).click();

  await designer.card('Pack order').click();
  await designer.inspector.getByLabel('Type of id', { exact: true }).selectOption('integer');
  expect(await linkedText(designer)).toBe(SCHEMA.replace('string', 'integer'));
  await expect(designer.problems).not.toContainText('missing');
});

test('a schema is extracted to a file and inlined again', async ({ designer, page }) => {
  await designer.openText(ORDER_JSON, 'order.json');
  await designer.card('Pack order').click();
  await designer.inspector.getByRole('button', { name: 'Extract the schema to a file' }).click();
  const path = page.getByLabel('Path, from the folder of the config');
  await path.fill('../order.json');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Use a path inside the folder of the config');
  await path.fill('./Order.json');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('the name of the config itself');
  await path.fill('./schemas/order.json');
  await page.keyboard.press('Enter');
  await expect(designer.editor).toContainText('link:');
  expect(JSON.parse(await linkedText(designer)).properties).toEqual({ id: { type: 'string', pattern: '^O-' } });

  await designer.inspector.getByRole('button', { name: 'Inline the schema' }).click();
  expect((await designer.text()).replace(/[\s,]/g, '')).toBe(ORDER_JSON.replace(/[\s,]/g, ''));
});

test('an error in an included file is shown in that file, and its fix changes that file', async ({
  designer,
  page,
}) => {
  await designer.openText('topology t : [pipeline] {\n  include "./crew.at"\n}\n');
  await designer.problems.getByRole('button', { name: 'Supply the file' }).click();
  const dialog = filesDialog(designer);
  const crew =
    'fragment crew {\n  agent cook {\n    model: sonnet\n  }\n  agent waiter {\n    model: haiku\n  }\n  flow {\n    cook -> waitr\n  }\n}\n';
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'crew.at', mimeType: 'text/plain', buffer: Buffer.from(crew) });
  await page.getByRole('button', { name: 'Done' }).click();

  await designer.problems.getByRole('button', { name: /crew\.at:9:13/ }).click();
  await expect(dialog.locator('.squiggly-error').first()).toBeVisible();
  await dialog
    .getByRole('status')
    .getByRole('button', { name: /waiter/ })
    .click();
  await expect(dialog.locator('.view-lines')).toContainText('cook -> waiter');
  await expect(dialog.getByRole('status')).toBeHidden();
});
