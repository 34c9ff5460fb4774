import { expect, test } from './support/designer';
import { chooseItem, FLOW, fromMenu } from './support/documents';

test('a topology is built, wired, conditioned, fixed and exported with no pointer', async ({ designer, page }) => {
  const { keyboard } = page;
  const pick = async (keys: string, search: string, choice: string) => {
    await keyboard.press(keys);
    await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
    await keyboard.type(search);
    await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(choice);
    await keyboard.press('Enter');
  };
  await expect(page.getByRole('button', { name: 'Start blank' })).toBeVisible();
  await pick('Control+k', 'new topology', 'New topology');
  await designer.settled();

  await keyboard.press('a');
  await designer.typeName('writer');
  await pick('c', 'new', 'A new agent');
  await designer.typeName('judge');
  await pick('c', 'writer', 'writer');
  await designer.tabTo(page.getByRole('button', { name: 'Leave unbounded' }));
  await keyboard.press('Enter');
  await expect(page.locator('[data-announcer]')).toContainText(/Edge from judge to writer selected.*New error/);

  await keyboard.press('e');
  await designer.tabTo(designer.inspector.getByRole('button', { name: 'New output' }));
  await keyboard.press('Enter');
  await keyboard.type('score');
  await keyboard.press('Tab');
  await keyboard.press('N');
  await designer.tabTo(page.getByRole('button', { name: 'Create' }));
  await keyboard.press('Enter');
  await expect(designer.field('Field')).toHaveValue('judge.score');

  await designer.settled();
  await pick('Control+k', 'fix', 'Fix:');
  await expect(designer.problems.locator('li[data-severity="error"]')).toHaveCount(0);

  await pick('Control+k', 'export', 'Export');
  const download = page.getByRole('dialog').getByRole('button', { name: /^Download/ });
  await expect(download).toBeEnabled();
  await designer.tabTo(download, 'Shift+Tab');
  const text = await designer.downloaded(() => keyboard.press('Enter'));
  expect(text).toMatch(/writer -> judge\n\s+judge -> writer \[when judge\.score > 0, max \d+\]/);
});

test('a document that is opened after a visit to the start screen gets the keys', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await fromMenu(page, 'File', 'recent documents');
  await designer.openText(FLOW);
  await page.keyboard.press('a');
  await designer.typeName('third');
});

test('F6 visits each pane, the editor too, and a dialog gives the focus back', async ({ designer, page }) => {
  await designer.start('Review loop');
  await designer.showInspector();
  await designer.goToLine(1);
  for (const pane of ['Problems', 'Canvas', 'Inspector']) {
    await page.keyboard.press('F6');
    await expect(page.getByRole('region', { name: pane }).and(page.locator(':focus-within'))).toBeVisible();
  }
  await page.keyboard.press('Shift+F6');
  await page.keyboard.press('j');
  await expect(designer.card('writer')).toBeFocused();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('DuplicateCtrl+D');
  await page.keyboard.press('Escape');
  await expect(designer.card('writer')).toBeFocused();
});

test('the context menu acts on what is under the pointer', async ({ designer, page }) => {
  await designer.start('Review loop');
  await designer.card('publisher').click({ button: 'right' });
  await chooseItem(page, 'Rename');
  await designer.typeName('printer');
  await page.locator('.line-label', { hasText: 'approve' }).click({ button: 'right' });
  await chooseItem(page, 'Put a gate on this edge');
  await designer.typeName('proof');
  expect(await designer.text()).toMatch(/gate proof \{[^}]*after: editor\s+before: printer/);
});

for (const keys of ['Control+k', 'Control+f']) {
  test(`keys typed right after ${keys} go to its search, and not to the canvas`, async ({ designer, page }) => {
    await designer.openText(FLOW);
    await designer.card('sender').click();
    for (const key of [keys, 'Backspace', 'd', 'r', 'x', 'Backspace', 'a']) await page.keyboard.press(key);
    await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
    await page.keyboard.type('ft');
    await expect(page.getByRole('dialog').getByRole('combobox')).toHaveValue('draft');
    await page.keyboard.press('Escape');
    expect(await designer.text()).toBe(FLOW);
  });
}

test('a key acts on the card that Tab has reached, and Ctrl+E works in the text', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await designer.card('drafter').click();
  await designer.tabTo(designer.card('sender'));
  await expect(designer.field('Name')).toHaveValue('drafter');
  await page.keyboard.press('Delete');
  await expect(designer.cards.locator('.card-name')).toHaveText(['drafter']);

  await designer.goToLine(1);
  await page.keyboard.press('Control+e');
  await expect(page.getByRole('dialog')).toContainText('Export');
});
