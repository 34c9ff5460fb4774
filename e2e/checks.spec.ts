import type { Locator } from '@playwright/test';
import { expect, test, type Designer } from './support/designer';
import { chooseItem } from './support/documents';

const ROUTER = `topology router : [pipeline] {
  meta {
    version: "1.0.0"
  }
  agent judge {
    model: opus
    outputs {
      grade: pass | fail
      score: number
    }
  }
  agent writer {
    model: sonnet
  }
  flow {
    judge -> writer
  }
}
`;

const WEBSITE = `topology site : [pipeline] {
schemas {
result {
verdict: string
notes: list
fixes: list
}
}
agent judge {
model: opus
outputs: result
}
agent writer {
model: sonnet # fast
}
flow {
judge -> writer [when judge.verdict == "redo"]
}
}
`;

const ORDERS = `{
  "entrypoint": "Take",
  "steps": [
    {
      "name": "Take",
      "action": { "kind": "Pool", "instructions": { "inline": "Return [{\\"kind\\": \\"Ship\\", \\"value\\": {}}]" } },
      "next": ["Ship"]
    },
    { "name": "Ship", "action": { "kind": "Command", "script": "echo '[]'" } }
  ]
}
`;

const suggestions = ({ page }: Designer) => page.locator('.suggest-widget.visible .monaco-list-row .label-name');
const word = ({ editor }: Designer, text: string) => editor.locator('.view-line').getByText(text).last();

async function takeSuggestion(designer: Designer, label: string) {
  await expect(designer.page.locator('.suggest-widget.visible .monaco-list-row.focused')).toContainText(label);
  await designer.page.keyboard.press('Tab');
}

async function takeQuickFix({ page }: Designer, title: string) {
  await page.keyboard.press('Control+.');
  await expect(page.locator('.action-widget .monaco-list-row.focused')).toContainText(title);
  await page.keyboard.press('Enter');
}

async function renameAtCursor({ page }: Designer, name: string) {
  await page.keyboard.press('F2');
  await expect(page.locator('.rename-box input')).toBeFocused();
  await page.keyboard.type(name);
  await page.keyboard.press('Enter');
}

test('a fix works from the Problems list, the badge and the light bulb', async ({ designer, page }) => {
  const broken = ROUTER.replace('model: sonnet', 'model: sonnet\n    thinking: hihg');
  const mended = broken.replace('hihg', 'high');
  const ways = [
    () => designer.problems.getByRole('button', { name: 'Change it to high' }).click(),
    async () => {
      await designer.card('writer').getByRole('button', { name: '1 problem' }).click();
      await page.getByRole('dialog', { name: 'Findings' }).getByRole('button', { name: 'Change it to high' }).click();
    },
    async () => {
      await designer.goToLine(14);
      await expect(page.locator('.lightBulbWidget, .codicon-gutter-lightbulb').first()).toBeVisible();
      await takeQuickFix(designer, 'Change it to high');
    },
  ];
  await designer.openText(broken);
  for (const useFix of ways) {
    await expect(designer.problems).toContainText('1 error');
    await useFix();
    await expect(designer.problems).toContainText('No problems found');
    expect(await designer.text()).toBe(mended);
    await page.keyboard.press('Control+z');
  }
  expect(await designer.text()).toBe(broken);
});

test('completion writes a condition piece by piece, in a CRLF file', async ({ designer, page }) => {
  const crlf = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  await designer.openText(crlf(ROUTER));
  await designer.goToLine(16);
  await page.keyboard.type(' [');
  for (const label of ['when', 'judge', 'grade', '==']) await takeSuggestion(designer, label);
  await expect(suggestions(designer)).toHaveText(['pass', 'fail']);
  await takeSuggestion(designer, 'pass');
  await page.keyboard.type(']');
  expect(await designer.text()).toBe(crlf(ROUTER.replace('-> writer', '-> writer [when judge.grade == pass]')));
  await expect(designer.problems).toContainText('No edge leaves "judge" when judge.grade is fail');
});

test('Enter takes a suggestion only when the word is not whole yet', async ({ designer, page }) => {
  await designer.openText(ROUTER);
  await designer.editor.locator('.view-line', { hasText: 'sonnet' }).click();
  await page.keyboard.press('End');
  for (const [typed, offered] of [
    ['\nbehavior: advisory', 'advisory'],
    ['\ninvocation: man', 'manual'],
  ]) {
    await page.keyboard.type(typed);
    await expect(suggestions(designer)).toHaveText([offered]);
  }
  await page.keyboard.press('Enter');
  expect(await designer.text()).toContain('sonnet\n    behavior: advisory\n    invocation: manual\n  }');
});

test('Enter keeps a name that is part of another, Tab completes it, and Alt+Shift+F formats', async ({
  designer,
  page,
}) => {
  const text = ROUTER.replaceAll('writer', 'code-reviewer');
  await designer.openText(text);
  await designer.goToLine(16);
  for (const [typed, key] of [
    ['\njudge -> reviewer', 'Enter'],
    ['   reviewer -> code', 'Tab'],
  ]) {
    await page.keyboard.type(typed);
    await expect(suggestions(designer)).toHaveText([/^code-reviewer/]);
    await page.keyboard.press(key);
  }
  await page.keyboard.press('Alt+Shift+F');
  const added = '    judge -> reviewer\n    reviewer -> code-reviewer\n';
  await expect.poll(() => designer.text()).toBe(text.replace(/ {2}\}\n\}\n$/, `${added}$&`));
});

test('hover, definition, references, rename and folding in the DSL', async ({ designer, page }) => {
  const text = ROUTER.replace('-> writer', '-> writer [when judge.score > 3]');
  await designer.openText(text);
  // Monaco answers only a move of the pointer, and can miss one made just after it has loaded.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await word(designer, 'model').hover();
    await expect(page.locator('.monaco-hover:visible')).toContainText('The model to run on', { timeout: 3000 });
  }).toPass({ timeout: 15_000 });

  await designer.goToLine(16);
  for (let step = 0; step < 7; step++) await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('F12');
  await expect(designer.editor.locator('.active-line-number')).toHaveText('9');
  await page.keyboard.press('Shift+F12');
  await expect(designer.editor.locator('.reference-zone-widget')).toContainText('References (2)');
  await page.keyboard.press('Escape');

  await renameAtCursor(designer, 'marks');
  await expect(designer.editor).toContainText('judge.marks');
  expect(await designer.text()).toBe(text.replaceAll('score', 'marks'));
  await page.keyboard.press('Control+z');
  expect(await designer.text()).toBe(text);

  await designer.goToLine(7);
  await page.keyboard.press('Control+Shift+[');
  await expect(designer.editor.locator('.view-lines').first()).not.toContainText('grade');
});

test('the other tab has help too, and its changes reach the source', async ({ designer, page }) => {
  await designer.openText(ORDERS, 'orders.json');
  await page.getByRole('tab', { name: 'DSL' }).click();
  await designer.editor.locator('.view-line').getByText('Take', { exact: true }).first().click();
  await renameAtCursor(designer, 'Receive');
  await expect(designer.card('Receive')).toBeVisible();
  expect(await designer.text()).toBe(ORDERS.replaceAll('Take', 'Receive'));

  await designer.openText(ROUTER.replace('model: sonnet', 'model: sonnet\n    thinking: hihg'));
  await page.getByRole('tab', { name: 'JSON' }).click();
  await designer.card('writer').click();
  await designer.settled();
  await expect(designer.editor.locator('.squiggly-error')).toBeInViewport();
  await designer.editor.click({ position: { x: 60, y: 20 } });
  await page.keyboard.press('F8');
  await expect(designer.editor.locator('.marker-widget')).toBeVisible();
  await page.keyboard.press('Escape');
  await takeQuickFix(designer, 'Change it to high');
  await expect(designer.problems).toContainText('No problems found');
});

test('JSON completes keys and step names, and a rename previews its changes to instructions', async ({
  designer,
  page,
}) => {
  await designer.openText(ORDERS, 'orders.json');
  await designer.goToLine(9);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(', "ne');
  await takeSuggestion(designer, 'next');
  await takeSuggestion(designer, 'Take');
  const looped = ORDERS.replace(`'[]'" } }`, `'[]'" }, "next": ["Take"] }`);
  expect(await designer.text()).toBe(looped);

  await designer.card('Ship').click();
  await designer.field('Name').fill('Post');
  await page.keyboard.press('Enter');
  const preview = page.getByRole('dialog', { name: 'Rename "Ship" to "Post"' });
  await expect(preview.getByRole('listitem')).toHaveText('TakeReturn [{"kind": "ShipPost", "value": {}}]');
  await preview.getByRole('button', { name: 'Rename and update' }).click();
  expect(await designer.text()).toBe(looped.replaceAll('Ship', 'Post'));
  await page.keyboard.press('Control+z');
  expect(await designer.text()).toBe(looped);
});

test('a rename lists the old name in prose, and changes it only when asked', async ({ designer, page }) => {
  const text = ORDERS.replace('Return [', 'Shipping needs Ship tasks. Return [');
  await designer.openText(text, 'orders.json');
  const preview = page.getByRole('dialog', { name: 'Rename "Ship" to "Post"' });
  const others = preview.getByRole('list', { name: 'Other mentions' });
  const box = preview.getByRole('checkbox', { name: 'Change these mentions too' });
  const update = preview.getByRole('button', { name: 'Rename and update' });
  const rename = async () => {
    await designer.card('Ship').click();
    await designer.field('Name').fill('Post');
    await page.keyboard.press('Enter');
    await expect(box).not.toBeChecked();
  };
  const renamed = text.replaceAll(/\bShip\b/g, 'Post');

  await rename();
  await expect(preview).toContainText('These mentions are left as they are.');
  await expect(others).toContainText('Shipping needs Ship tasks.');
  await update.click();
  expect(await designer.text()).toBe(renamed.replace('Post tasks', 'Ship tasks'));
  await page.keyboard.press('Control+z');

  await rename();
  await box.check();
  await expect(others).toContainText('Shipping needs ShipPost tasks.');
  await update.click();
  expect(await designer.text()).toBe(renamed);
  await page.keyboard.press('Control+z');
  expect(await designer.text()).toBe(text);
});

test('portability: grouped notes, the switch, and one undoable command', async ({ designer, page }) => {
  const { problems } = designer;
  await designer.openText(WEBSITE);
  await expect(problems).toContainText('No problems found');
  await problems.getByRole('button', { name: 'Problems' }).click();
  const types = problems.getByRole('group', { name: 'Types that compilers do not know' });
  await types.getByRole('button', { expanded: false }).click();
  await expect(types.getByRole('listitem')).toHaveCount(2);

  await problems.getByRole('switch', { name: 'Portable' }).click();
  await expect(problems).toContainText('7 errors');
  await problems.getByRole('button', { name: 'Make portable' }).click();
  await expect(page.getByRole('dialog')).toContainText('"notes" became array of string');
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(problems).toContainText('No problems found');
  expect(await designer.text()).toContain('schema result {');
  await page.keyboard.press('Control+z');
  expect(await designer.text()).toBe(WEBSITE);
});

test('formatting indents a flat file, from the editor and from the menu', async ({ designer, page }) => {
  await designer.openText(WEBSITE);
  await designer.goToLine(1);
  await page.keyboard.press('Control+Shift+I');
  await expect.poll(() => designer.text()).toContain('\n    model: sonnet # fast\n');
  const formatted = await designer.text();
  await page.keyboard.press('Control+z');
  expect(await designer.text()).toBe(WEBSITE);
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await chooseItem(page, 'Format the text');
  await expect.poll(() => designer.text()).toBe(formatted);
});

test('sections that are not on the canvas are outlined, added and edited in the inspector', async ({
  designer,
  page,
}) => {
  const { inspector } = designer;
  async function add(button: Locator, search: string, name?: string) {
    await button.click();
    await page.keyboard.type(search);
    await page.keyboard.press('Enter');
    if (name === undefined) return;
    await expect(inspector.locator('input:focus')).toBeVisible();
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
  }
  const addSection = inspector.getByRole('button', { name: 'Add section' });
  await designer.openText(ROUTER);
  await designer.showInspector();
  await add(addSection, 'memory');
  await add(
    inspector.getByRole('group', { name: 'Memory' }).getByRole('button', { name: 'Add field' }),
    'store',
    'notes',
  );
  await inspector.getByRole('group', { name: 'Store notes' }).getByLabel('Scope').selectOption('org');
  await add(addSection, 'import', 'oven');
  await inspector.getByRole('group', { name: 'Import oven' }).getByLabel('Source').fill('./oven.at');
  await add(addSection, 'include', './crew.at');
  await expect(designer.problems).toContainText('"crew.at" is missing');
  const text = await designer.text();
  for (const part of ['store notes {\n      scope: org\n', 'import "./oven.at" as oven', 'include "./crew.at"'])
    expect(text).toContain(part);
});
