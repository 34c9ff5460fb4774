import type { Locator, Page } from '@playwright/test';
import { corpusText, hasCorpus } from '../src/core/testing/corpus';
import { expect, test } from './support/designer';

const DESK = `topology desk : [pipeline] {
  schemas {
    grade {
      # by eye
      mark: good | poor
      points: number
    }
  }
  agent judge {
    model: opus
    outputs: grade
  }
  agent fixer {
    model: haiku
  }
  flow {
    judge -> fixer [when judge.mark == poor]
    judge -> fixer [when judge.points < 3]
  }
}
`;
const config = (value_schema) =>
  JSON.stringify(
    { entrypoint: 'Take', steps: [{ name: 'Take', value_schema, action: { kind: 'Command', script: 'true' } }] },
    null,
    2,
  );
const exact = { exact: true };
const studioOf = (page: Page) => page.getByRole('dialog', { name: 'Schema studio' });

async function retype(field: Locator, text: string) {
  await field.click();
  await field.press('Control+a');
  await field.pressSequentially(text);
  await field.press('Enter');
}

async function addField(form: Locator, name: string, type?: string, button = 'New field') {
  await form.getByRole('button', { name: button, exact: true }).click();
  await form.page().keyboard.type(name);
  await form.page().keyboard.press('Enter');
  if (type) await form.getByLabel(`Type of ${name}`, exact).selectOption(type);
}

async function setRule(form: Locator, field: string, rule: string, text: string) {
  await form.getByRole('button', { name: `Details of ${field}`, exact: true }).click();
  await retype(form.getByRole('group', { name: `Rules of ${field}` }).getByLabel(rule), text);
}

/** Pasted, so that Monaco closes no brackets. */
async function replaceText(editor: Locator, text: string) {
  await editor.locator('.monaco-editor').click();
  await editor.page().evaluate((content) => navigator.clipboard.writeText(content), text);
  await editor.page().keyboard.press('Control+a');
  await editor.page().keyboard.press('Control+v');
}

test('the order schema can be built in the form alone', async ({ designer }) => {
  test.skip(!hasCorpus, 'It reads the corpus.');
  await designer.openText(config(undefined), 'c.json');
  await designer.card('Take').click();
  const form = designer.inspector;
  await addField(form, 'order_id');
  await setRule(form, 'order_id', 'Pattern', '^ORD-[0-9]+$');
  await addField(form, 'items', 'list');
  await form.getByLabel('Type of items of items').selectOption('object');
  await addField(form, 'sku', undefined, 'New field in items of items');
  await addField(form, 'quantity', 'integer', 'New field in items of items');
  await setRule(form, 'quantity', 'At least', '1');
  const schemaIn = (text: string) => JSON.parse(text).steps[0].value_schema;
  expect(schemaIn(await designer.text())).toEqual(schemaIn(corpusText('pages/order.json')));
});

test('an edit leaves what the form does not model identical', async ({ designer }) => {
  const text = config({
    type: 'object',
    $defs: { id: { const: 1 } },
    properties: { pick: { oneOf: [{ $ref: '#/$defs/id' }, true] }, size: { type: 'number' } },
    if: { required: ['size'] },
  });
  await designer.openText(text, 'c.json');
  await designer.card('Take').click();
  await expect(designer.inspector.locator('.other-keyword')).toHaveText(['$defs', 'if', 'oneOf']);
  await designer.field('Type of size').selectOption('integer');
  expect(await designer.text()).toBe(text.replace('"number"', '"integer"'));
});

test('a row with no name keeps its place and the focus, and rows can be reordered', async ({ designer, page }) => {
  await designer.openText(DESK);
  await designer.card('judge').click();
  const names = () =>
    designer.inspector.locator('.schema-name').evaluateAll((inputs) => inputs.map((input) => input.value));
  const form = designer.inspector.getByRole('group', { name: 'schema grade' });
  await designer.field('Type of points').selectOption('integer');
  await form.getByRole('button', { name: 'New field' }).click();
  await page.keyboard.press('Control+z');
  await expect(designer.field('Type of points')).toHaveValue('number');
  await expect(designer.field('Name of the new field')).toBeFocused();
  await addField(form, 'last');
  expect(await names()).toEqual(['mark', 'points', '', 'last']);
  await designer.field('Name of the new field').click();
  await page.keyboard.type('third');
  await page.keyboard.press('Tab');
  await expect(designer.field('Type of third')).toBeFocused();
  await designer.field('Move third').press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await designer.drag(designer.field('Move last'), designer.field('Name of points'));
  await expect.poll(names).toEqual(['third', 'mark', 'last', 'points']);
  await designer.field('Require third').click();
  expect(await designer.text()).toMatch(/third: \? string\s+# by eye\s+mark: .*\s+last: string\s+points/);
});

test('renames reach the conditions, and a harmful change asks first', async ({ designer, page }) => {
  await designer.openText(DESK);
  await designer.card('judge').click();
  await retype(designer.field('Value 2'), 'weak');
  await retype(designer.field('Name of mark'), 'look');
  await retype(designer.field('Schema name'), 'card');
  const renamed = DESK.replaceAll('poor', 'weak').replaceAll('mark', 'look').replaceAll('grade', 'card');
  expect(await designer.text()).toBe(renamed);

  await designer.field('Type of points').selectOption('string');
  await expect(page.getByRole('dialog')).toContainText('judge → fixer when judge.points < 3: < needs a number');
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect(await designer.text()).toBe(renamed);
  await designer.field('Remove points').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  expect(await designer.text()).not.toContain('points: number');
});

test('the three views show one schema, and invalid JSON is a draft that outlives a reload', async ({
  designer,
  page,
}) => {
  await designer.openText(DESK);
  const studio = studioOf(page);
  const view = studio.getByRole('tabpanel');
  async function open() {
    await designer.showInspector();
    await designer.inspector.getByRole('button', { name: /^grade/ }).click();
  }
  await open();
  await expect(studio.getByRole('list', { name: 'Used by' })).toContainText('output of judge');
  await studio.getByRole('tab', { name: 'DSL' }).click();
  await expect(view).toContainText('# by eye');
  await view.locator('.monaco-editor').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('\nnote: string # why');
  await studio.getByRole('tab', { name: 'Form' }).click();
  await expect(studio.getByLabel('Name of note')).toBeVisible();

  await studio.getByRole('tab', { name: 'JSON Schema' }).click();
  await expect(view).toContainText('"note"');
  await view.locator('.monaco-editor').click();
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('End');
  await page.keyboard.type('"additionalP');
  await expect(page.locator('.suggest-widget.visible')).toContainText('additionalProperties');
  await page.keyboard.press('Escape');
  await expect(view.getByRole('status')).toContainText('not in the file yet');
  await expect(view.locator('.squiggly-error')).toHaveCount(1);

  await designer.settled();
  await page.reload();
  await open();
  await studio.getByRole('tab', { name: 'JSON Schema draft' }).click();
  await expect(view).toContainText('additionalP');
  await replaceText(view, '{"type": "object", "properties": {"mark": {"type": "string"}}}');
  await expect(view.getByRole('status')).toContainText('"points" would be gone');
  await view.getByRole('button', { name: 'Discard' }).click();
  await expect(view).toContainText('"points"');
  expect(await designer.text()).toBe(DESK.replace('points: number', 'points: number\n      note: string # why'));
});

test('a schema from a sample, a sample from the schema, and errors in plain words', async ({ designer, page }) => {
  await designer.openText(config(undefined), 'c.json');
  await designer.card('Take').click();
  await designer.field('Open value_schema of Take in the studio').click();
  const studio = studioOf(page);
  const tester = studio.getByRole('region', { name: 'Try a value' });
  await replaceText(tester, '{"id": "a", "lines": [{"count": 2}]}');
  await tester.getByRole('button', { name: 'Use as schema' }).click();
  await expect(studio.getByLabel('Type of count')).toHaveValue('integer');
  await setRule(studio, 'count', 'At least', '5');
  await expect(tester.getByRole('status')).toHaveText('"lines[0].count" must be at least 5, but is 2.');
  await expect(tester.locator('.squiggly-error')).toHaveCount(1);
  await tester.getByRole('button', { name: 'Generate' }).click();
  await expect(tester).toContainText('"count": 5');
  await expect(tester.getByRole('status')).toHaveText('The value fits the schema.');
  await tester.locator('.monaco-editor').click();
  await page.keyboard.press('Control+z');
  await expect(tester).toContainText('"count": 2');
});

test('a named schema can be made, attached and removed', async ({ designer, page }) => {
  await designer.openText(DESK);
  await designer.card('fixer').click();
  await designer.field('Output schema').selectOption('New named schema…');
  await addField(designer.inspector.getByRole('group', { name: 'schema fixer-result' }), 'last', 'grade');
  expect(await designer.text()).toMatch(/fixer-result \{\s+last: grade\s+\}[^]*outputs: fixer-result/);
  await designer.field('Open schema fixer-result in the studio').click();
  await studioOf(page).getByRole('button', { name: 'Remove schema' }).click();
  await page
    .getByRole('dialog', { name: /^Remove the schema/ })
    .getByRole('button', { name: 'Remove' })
    .click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await designer.text()).toBe(DESK);
});

test('a draft is announced outside the studio, and merged with fields added meanwhile', async ({ designer, page }) => {
  await designer.openText(DESK);
  await designer.card('judge').click();
  await designer.field('Open schema grade in the studio').click();
  const studio = studioOf(page);
  const view = studio.getByRole('tabpanel');
  await studio.getByRole('tab', { name: 'DSL' }).click();
  await replaceText(view, '# by eye\nmark: good | poor\npoints: number\nnote: string\n}');
  await expect(view.getByRole('status')).toContainText('not in the file yet');
  await studio.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('button', { name: '1 draft' })).toBeVisible();
  await addField(designer.inspector.getByRole('group', { name: 'schema grade' }), 'extra');

  await page.keyboard.press('Control+e');
  await page.getByRole('button', { name: 'Show the draft' }).click();
  await view.locator('.monaco-editor').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.press('Backspace');
  await expect(view).toContainText('extra: string');
  await expect(view.getByRole('status')).toBeHidden();
  expect(await designer.text()).toBe(DESK.replace('number', 'number\n      note: string\n      extra: string'));
});

test('a JSON draft replaces a newer change only when told to', async ({ designer, page }) => {
  const sized = (type, more = {}) => ({ type: 'object', properties: { size: { type }, ...more } });
  await designer.openText(config(sized('string')), 'c.json');
  await designer.card('Take').click();
  await designer.field('Edit value_schema of Take as JSON Schema').click();
  const studio = studioOf(page);
  const view = studio.getByRole('tabpanel');
  await replaceText(view, `${JSON.stringify(sized('number'))},`);
  await studio.getByRole('tab', { name: 'Form' }).click();
  await studio.getByLabel('Type of size').selectOption('boolean');
  await addField(studio, 'extra');
  await studio.getByRole('tab', { name: 'JSON Schema draft' }).click();
  await view.locator('.monaco-editor').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.press('Backspace');
  await expect(view.getByRole('status')).toContainText('It would replace a newer change to size.type.');
  await view.getByRole('button', { name: 'Apply anyway' }).click();
  await expect(view).toContainText('"extra"');
  expect(JSON.parse(await designer.text()).steps[0].value_schema).toMatchObject(sized('number', { extra: {} }));
});

test('fields are not lost to the arrow keys, a double click or a sample', async ({ designer, page }) => {
  const lines = { type: 'array', items: { type: 'object', properties: { sku: { type: 'string' } } } };
  const text = config({ type: 'object', properties: { a: {}, b: { pattern: '(?>x)' }, lines } });
  await designer.openText(text, 'c.json');
  await designer.card('Take').click();
  await designer.field('Type of lines').focus();
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowDown', 'ArrowDown', 'Tab']) await page.keyboard.press(key);
  expect(await designer.text()).toBe(text);
  await designer.field('Type of lines').press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('1 field inside it would be removed.');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(designer.field('Type of lines')).toHaveValue('list');

  await designer.field('Remove a').dblclick();
  await expect(designer.field('Name of a')).toBeHidden();
  await expect(designer.field('Name of b')).toBeVisible();

  await designer.field('Open value_schema of Take in the studio').click();
  const tester = studioOf(page).getByRole('region', { name: 'Try a value' });
  await replaceText(tester, '{"b": "y"}');
  await expect(tester.getByRole('status')).toContainText('The pattern (?>x) was not checked');
  await tester.getByRole('button', { name: 'Use as schema' }).click();
  await page.getByRole('dialog', { name: 'Replace the schema?' }).getByRole('button', { name: 'Cancel' }).click();
  await page.keyboard.press('Control+z');
  await expect(studioOf(page).getByLabel('Name of a')).toBeVisible();
});

test('the form edits nullable types and the fields behind a $ref, also on a phone', async ({ designer, page }) => {
  const schema = (home, age, closed = {}) => ({
    type: 'object',
    $defs: { Address: { type: 'object', properties: home } },
    properties: {
      home: { anyOf: [{ $ref: '#/$defs/Address' }, { type: 'null' }], default: null },
      age: { type: [age, 'null'] },
    },
    ...closed,
  });
  await designer.openText(config(schema({ city: { type: 'string' } }, 'string')), 'c.json');
  await designer.card('Take').click();
  await retype(designer.field('Name of city'), 'town');
  await designer.field('Type of age').selectOption('integer');
  await designer.field('Details of town').click();
  await designer.field('Allow null').check();
  await designer.field('Allow other fields').uncheck();
  expect(JSON.parse(await designer.text()).steps[0].value_schema).toEqual(
    schema({ town: { type: ['string', 'null'] } }, 'integer', { additionalProperties: false }),
  );

  await designer.field('Open value_schema of Take in the studio').click();
  await page.setViewportSize({ width: 390, height: 844 });
  const [studio, tester] = [studioOf(page), studioOf(page).getByRole('region', { name: 'Try a value' })];
  await expect(studio.getByLabel('Remove town')).toBeInViewport();
  await expect(tester).toBeHidden();
  await studio.getByRole('button', { name: 'Try', exact: true }).click();
  await expect(tester).toBeVisible();
  await expect(studio.getByLabel('Remove town')).toBeHidden();
});
