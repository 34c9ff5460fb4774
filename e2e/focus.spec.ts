import { centre, expect, test } from './support/designer';
import { FLOW } from './support/documents';

const WITH_TOOLS = FLOW.replace('model: opus', 'model: opus\n    tools: [Read, Grep]\n ');

test('keys meant for a control that has gone never reach the canvas', async ({ designer, page }) => {
  await designer.openText(WITH_TOOLS);
  await designer.card('drafter').click();
  await designer.inspector.getByRole('button', { name: 'Remove Grep' }).click();
  await page.keyboard.press('Backspace');
  await expect(designer.cards).toHaveCount(2);

  await designer.clickEdge(designer.edge('drafter', 'sender'));
  await designer.inspector.getByRole('button', { name: 'New output' }).click();
  await page.keyboard.type('done');
  await designer.inspector.getByRole('button', { name: 'Create' }).click();
  await page.keyboard.press('Backspace');
  await page.keyboard.type('german');
  await expect(designer.edges).toHaveCount(1);
  await expect(designer.cards).toHaveCount(2);
});

test("a gate's anchor is typed over to the end", async ({ designer, page }) => {
  const gated = FLOW.replace(
    '  flow {',
    '  agent validator { model: opus }\n  gates { gate lint {\n before: sender\n run: "x.sh"\n } }\n  flow {',
  );
  await designer.openText(gated);
  await designer.clickEdge(page.getByRole('group', { name: /lint/ }).and(designer.edges).last());
  await designer.field('Before').selectText();
  await page.keyboard.type('validator');
  await page.keyboard.press('Enter');
  expect(await designer.text()).toBe(gated.replace('before: sender', 'before: validator'));
});

test('cards are copied after a field had the focus', async ({ designer, page }) => {
  await designer.openText(WITH_TOOLS);
  await designer.card('drafter').click();
  await designer.field('Tools').click();
  await page.keyboard.down('Shift');
  await designer.drag(await designer.spot(0.97, 0.8), await designer.spot(0.2, 0.15));
  await page.keyboard.up('Shift');
  await page.keyboard.press('Control+c');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/agent drafter[^]*agent sender/);

  // Firefox aims the event at the last caret, which may be in the editor, and not at the focus.
  const copied = await designer.editor.getByRole('textbox').evaluate((target) => {
    const clipboardData = new DataTransfer();
    target.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true }));
    return clipboardData.getData('text/plain');
  });
  expect(copied).toMatch(/agent drafter[^]*agent sender/);
});

test('the Enter that ends a composition adds no chip', async ({ designer, page }) => {
  await designer.openText(WITH_TOOLS);
  await designer.card('drafter').click();
  await designer.field('Tools').click();
  const browser = await page.context().newCDPSession(page);
  await browser.send('Input.imeSetComposition', { text: 'けん', selectionStart: 2, selectionEnd: 2 });
  await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await browser.send('Input.insertText', { text: '検索' });
  await page.keyboard.press('Enter');
  await expect(designer.inspector.locator('.chip')).toHaveText(['Read', 'Grep', '検索']);
});

test('nothing is undone behind a dialog, and a double click applies one fix', async ({ designer, page }) => {
  await designer.openText(
    FLOW.replace('  flow {', '  schemas {\n schema one { a: string }\n schema two { b: string }\n }\n  flow {'),
  );
  const fixes = designer.problems.getByRole('button', { name: 'Remove the schema' });
  await expect(fixes).toHaveCount(2);
  await fixes.first().dblclick({ delay: 150 });
  await designer.settled();
  await expect(fixes).toHaveCount(1);

  await designer.connect('sender', 'drafter');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Escape');
  expect(await designer.text()).not.toContain('schema one');
});

test('a click into a field right after an edit on the canvas gives that field the keys', async ({ designer, page }) => {
  await designer.openText(FLOW);
  await designer.card('drafter').click();
  const { x, y } = await centre(designer.field('Name'));
  await page.keyboard.press('Control+d');
  await page.mouse.click(x, y);
  await page.keyboard.type('b');
  await page.keyboard.press('Enter');
  await expect(designer.cards.locator('.card-name')).toContainText(['drafter-2b']);
});
