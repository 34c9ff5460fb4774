import { ORDER_JSON, REVIEW_AT } from '../src/core/document/convert/testing/samples';
import { expect, test, type Designer } from './support/designer';
import { FLOW, fromMenu, openRecent } from './support/documents';

async function showMirror({ page }: Designer, tab: string, text: string) {
  await page.getByRole('tab', { name: tab }).click();
  await expect(page.getByRole('tabpanel')).toContainText(text);
}

/** Pasted, as typing would bring in closing brackets. */
async function paste({ page }: Designer, text: string) {
  await page.evaluate((content) => navigator.clipboard.writeText(content), text);
  await page.keyboard.press('Control+v');
}

const STEP = '{ "name": "file", "action": { "kind": "Pool", "instructions": { "inline": "File it." } } }';
const WITH_AGENT = REVIEW_AT.replace(
  '  flow {',
  '  agent file {\n    model: inherit\n    prompt {\n      File it.\n    }\n  }\n\n  flow {',
);

test('a step added in the JSON tab becomes an agent, by way of a draft, in one undo step', async ({
  designer,
  page,
}) => {
  await designer.openText(REVIEW_AT);
  await showMirror(designer, 'JSON', '"steps"');
  await designer.goToLine(3);
  await paste(designer, STEP);
  const note = page.getByRole('status').filter({ hasText: 'Draft' });
  await expect(note).toContainText('A comma or colon may be missing');
  await expect(designer.cards).toHaveCount(3);

  await page.keyboard.type(',');
  await expect(designer.card('file')).toBeVisible();
  await expect(note).toBeHidden();
  await expect(designer.editor).toContainText(STEP.slice(0, 30));
  expect(await designer.text()).toBe(WITH_AGENT);

  await page.keyboard.press('Control+z');
  await expect(designer.cards).toHaveCount(3);
  await expect(designer.editor).not.toContainText('"file"');
  expect(await designer.text()).toBe(REVIEW_AT);
});

test('a draft outlives a change on the canvas, and both reach the source', async ({ designer, page }) => {
  await designer.openText(REVIEW_AT);
  await showMirror(designer, 'JSON', '"steps"');
  await designer.goToLine(3);
  await paste(designer, STEP);
  await designer.card('send').click();
  await designer.field('Name').fill('post');
  await page.keyboard.press('Enter');
  await expect(designer.card('post')).toBeVisible();

  await designer.goToLine(3);
  await page.keyboard.type(',');
  await expect(designer.card('file')).toBeVisible();
  expect(await designer.text()).toBe(WITH_AGENT.replaceAll('send', 'post'));
});

test('a draft outlives a reload and a visit to another document, until it is mended or discarded', async ({
  designer,
  page,
}) => {
  const note = page.getByRole('status').filter({ hasText: 'Draft' });
  await designer.openText(REVIEW_AT, 'letters.at');
  await showMirror(designer, 'JSON', '"steps"');
  await designer.goToLine(3);
  await paste(designer, STEP);
  await page.reload();
  await expect(note).toBeVisible();

  await designer.openText(FLOW);
  await showMirror(designer, 'JSON', '"drafter"');
  await expect(note).toBeHidden();
  await fromMenu(page, 'File', 'recent documents');
  await openRecent(page, 'letters.at');
  await expect(note).toBeVisible();
  await designer.goToLine(3);
  await page.keyboard.type(',');
  await expect(designer.card('file')).toBeVisible();
  expect(await designer.text()).toBe(WITH_AGENT);

  await designer.goToLine(1);
  await page.keyboard.type('oops');
  await note.getByRole('button', { name: 'Discard' }).click();
  await page.reload();
  await showMirror(designer, 'JSON', '"steps"');
  await expect(note).toBeHidden();
});

test('an agent added in the DSL tab becomes a step, and a name retyped there moves no node', async ({
  designer,
  page,
}) => {
  await designer.openText(ORDER_JSON, 'order.json');
  await showMirror(designer, 'DSL', 'topology workflow');
  const before = await designer.positions();
  await designer.goToLine(20);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('ger');
  await expect(designer.card('Logger')).toBeVisible();
  expect((await designer.positions()).slice(0, 2)).toEqual(before);
  await expect(designer.field('Name')).toHaveValue('Logger');
  for (const _ of 'ger') await page.keyboard.press('Backspace');
  await expect(designer.card('Logger')).toBeHidden();
  expect(await designer.text()).toBe(ORDER_JSON);

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await paste(designer, 'agent File { model: inherit }');
  await expect(designer.card('File')).toBeVisible();
  const step =
    "    {\n      name: 'File',\n      action: {\n        kind: 'Pool',\n        instructions: { inline: '' },\n      },\n      next: [],\n    },\n";
  expect(await designer.text()).toBe(ORDER_JSON.replace('  ],\n', `${step}  ],\n`));
});

test('the mirror is read-only while the source has a syntax error', async ({ designer, page }) => {
  await designer.openText(REVIEW_AT.replace('model: haiku', 'model: [haiku'));
  await showMirror(designer, 'JSON', 'Read-only until the source has no syntax error.');
  await designer.goToLine(2);
  await page.keyboard.type('zzz');
  await expect(designer.editor).not.toContainText('zzz');
});

test('one command makes the mirror the source, and undo takes it back', async ({ designer, page }) => {
  await designer.openText(REVIEW_AT, 'letters.at');
  const before = await designer.positions();
  await showMirror(designer, 'JSON', '"steps"');
  await page.getByRole('button', { name: 'Make the other format the source' }).click();
  await expect(page.getByRole('dialog')).toContainText('Carried');
  await page.getByRole('button', { name: 'Make JSON the source' }).click();
  await expect(page.getByText('letters.json')).toBeVisible();
  expect(JSON.parse(await designer.text()).entrypoint).toBe('draft');
  expect(await designer.positions()).toEqual(before);

  await page.keyboard.press('Control+z');
  await expect(page.getByText('letters.at')).toBeVisible();
  expect(await designer.text()).toBe(REVIEW_AT);
});

test('generated text is marked, and typing at its end goes to the prompt, even with Ctrl+S at once', async ({
  designer,
  page,
}) => {
  await designer.openText(REVIEW_AT);
  await showMirror(designer, 'JSON', '"steps"');
  await expect(designer.editor.locator('.generated-text', { hasText: '## What to return' }).first()).toBeAttached();
  await designer.editor.locator('.view-line', { hasText: '"inline": "Write' }).click({ position: { x: 60, y: 8 } });
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(' Be brief.!');
  expect(await designer.text()).toBe(REVIEW_AT.replace('Write the letter.', 'Write the letter. Be brief.!'));
  await page.keyboard.press('Backspace');
  expect(await designer.text()).toBe(REVIEW_AT.replace('Write the letter.', 'Write the letter. Be brief.'));
});

test('the light bulb in the mirror fixes the agent under the cursor', async ({ designer, page }) => {
  const agents = (second) =>
    `topology t : [pipeline] {\n  agent a {\n    model: opus\n    thinking: hgh\n  }\n  agent b {\n    model: opus\n    thinking: ${second}\n  }\n  flow { a -> b }\n}\n`;
  await designer.openText(agents('hgh'));
  await showMirror(designer, 'JSON', '"steps"');
  await designer.goToLine(1);
  await page.keyboard.press('Control+End');
  await designer.editor
    .locator('.view-line', { hasText: '"name": "b"' })
    .first()
    .click({ position: { x: 60, y: 8 } });
  // Monaco closes its list of fixes when it is laid out anew, as it is when the inspector opens.
  await expect(designer.field('Name')).toHaveValue('b');
  await expect(page.locator('.lightBulbWidget, .codicon-gutter-lightbulb').first()).toBeVisible();
  await page.keyboard.press('Control+.');
  await expect(page.locator('.action-widget .monaco-list-row.focused')).toContainText('Change it to high');
  await page.keyboard.press('Enter');
  await expect.poll(() => designer.text()).toBe(agents('high'));
});

test('the cursor of the source keeps its place through edits above and below it that were made unseen', async ({
  designer,
  page,
}) => {
  await designer.openText(FLOW);
  await designer.goToLine(3);
  await showMirror(designer, 'JSON', '"steps"');
  await designer.card('drafter').click();
  await designer.field('Model').fill('sonnet');
  await designer.connect('sender', 'drafter');
  await page.getByRole('button', { name: 'Add loop' }).click();
  await expect(designer.edges).toHaveCount(2);
  await page.getByRole('tab', { name: 'DSL' }).click();
  await designer.editor.getByRole('textbox').focus();
  await page.keyboard.type(' # here');
  expect(await designer.text()).toContain('{ model: sonnet }\n  agent sender { model: haiku } # here\n');
});

test('the other tab scrolls to a duplicate once it has it', async ({ designer, page }) => {
  const names = Array.from({ length: 12 }, (_, index) => `n${index}`);
  const agents = names.map((name) => `agent ${name} { model: opus }`).join('\n');
  await designer.openText(`topology chain : [pipeline] {\n${agents}\nflow { ${names.join(' -> ')} }\n}`);
  await showMirror(designer, 'JSON', '"n0"');
  await designer.card('n0').click();
  await page.keyboard.press('Control+d');
  await expect(designer.cards).toHaveCount(13);
  const copy = await page.locator('.react-flow__node.selected .card-name').textContent();
  await expect(page.getByRole('tabpanel')).toContainText(`"name": "${copy}"`);
});
