import { withLongEnum, withLongPrompt } from './bench/extremes';
import { expect, test } from './support/designer';

test('a very long prompt is edited in the larger editor, and its mirror follows from the worker', async ({
  designer,
  page,
}) => {
  const text = withLongPrompt(150_000);
  await designer.openText(text);
  await page.getByRole('tab', { name: 'JSON' }).click();
  await designer.card('first').click();
  await designer.field('Prompt').click();
  await expect(page.getByRole('textbox', { name: 'Prompt text' })).toBeFocused();
  await page.keyboard.type('Now: ');
  await page.keyboard.press('Escape');
  await expect(designer.editor).toContainText('Now: Read');
  expect(await designer.text()).toBe(text.replace('Read', 'Now: Read'));
});

test('a long enum shows its ends, a new value, and more on request', async ({ designer, page }) => {
  await designer.openText(withLongEnum(200));
  await designer.card('first').click();
  await expect(designer.field('Value 100')).toBeHidden();
  await designer.field('Add a value').fill('newest');
  await page.keyboard.press('Enter');
  await expect(designer.field('Value 201')).toHaveValue('newest');
  await designer.inspector.getByRole('button', { name: '161 more…' }).click();
  await expect(designer.field('Value 100')).toHaveValue('value-99');
});
