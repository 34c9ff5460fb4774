import { corpusPath, corpusText, hasCorpus } from '../src/core/testing/corpus';
import { expect, test } from './support/designer';

const PAIR = `topology t : [pipeline] {
  agent review {
    model: opus  # careful
    phase: 1
    outputs {
      score: number
      verdict: pass | fail
    }
  }
  agent review-two {
    model: haiku
  }
  flow {
    review -> review-two
  }
}
`;

test('changing one model in the kitchen sink changes one line', async ({ designer }) => {
  test.skip(!hasCorpus, 'needs the corpus');
  const path = 'at/files/kitchen-sink.at';
  await designer.open(corpusPath(path));
  await designer.card('detector').click();
  await designer.field('Model').fill('opus');
  const [before, after] = [corpusText(path).split('\n'), (await designer.text()).split('\n')];
  expect(after).toHaveLength(before.length);
  expect(after.filter((line, index) => line !== before[index])).toEqual(['    model: opus']);
});

test('with a form open, an edit in the text and one in the form both survive', async ({ designer, page }) => {
  await designer.openText(PAIR);
  await designer.card('review').click();
  await designer.goToLine(4);
  await page.keyboard.type('5');
  await expect(designer.field('Phase')).toHaveValue('15');
  await designer.field('Model').fill('sonnet');
  expect(await designer.text()).toBe(PAIR.replace('phase: 1', 'phase: 15').replace('opus', 'sonnet'));
});

test('retyping a name letter by letter moves no node, even through the name of another', async ({ designer, page }) => {
  await designer.openText(PAIR);
  const before = await designer.positions();
  await designer.goToLine(10);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  for (const key of [...Array(10).fill('Backspace'), 'n', 'e', 'w']) {
    await page.keyboard.press(key);
    expect((await designer.positions()).slice(0, 2)).toEqual(before);
  }
  await expect(designer.card('new')).toHaveClass(/selected/);
});

for (const [name, text] of [
  ['a clean file', PAIR],
  ['CRLF and a BOM', `\uFEFF${PAIR.replaceAll('\n', '\r\n')}`],
]) {
  test(`text, form and canvas edits undo and redo to the exact bytes, with ${name}`, async ({ designer, page }) => {
    await designer.openText(text);
    await designer.goToLine(11);
    await page.keyboard.press('Enter');
    await page.keyboard.type('# typed');
    await designer.card('review').click();
    await designer.field('Prompt').pressSequentially('Read it.\nJudge it.\n');
    await designer.connect('review-two', await designer.spot(0.5, 0.85));
    await designer.typeName('last');
    await designer.drag(designer.card('review'), await designer.spot(0.25, 0.2));
    const [edited, places] = [await designer.text(), await designer.positions()];
    expect(edited).toMatch(/prompt \{\s+Read it\.\s+Judge it\.\s+\}[^]*# typed[^]*review-two -> last/);
    expect(new Set(edited.match(/\r?\n/g)).size).toBe(1);

    await designer.goToLine(1);
    for (const [button, keys, wanted] of [
      ['Undo', 'Control+z', text],
      ['Redo', 'Control+Shift+z', edited],
    ]) {
      while (await page.getByRole('button', { name: button }).isEnabled()) await page.keyboard.press(keys);
      expect(await designer.text()).toBe(wanted);
    }
    expect(await designer.positions()).toEqual(places);
  });
}

test('with a node selected, Space and Backspace in the editor or a form change only text', async ({
  designer,
  page,
}) => {
  const typeAndErase = async () => {
    await page.keyboard.type(' one two x');
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Control+Backspace');
    await page.keyboard.type('end');
  };
  await designer.openText(PAIR);
  await designer.card('review').click();
  await designer.field('Description').click();
  await typeAndErase();
  await designer.goToLine(3);
  await typeAndErase();
  await expect(designer.card('review')).toHaveClass(/selected/);
  expect(await designer.text()).toBe(
    PAIR.replace('careful', 'careful one end').replace('phase: 1', 'phase: 1\n    description: "one end"'),
  );
});

test('the condition builder offers operators and values by type, or takes text', async ({ designer, page }) => {
  await designer.openText(PAIR);
  await designer.clickEdge(designer.edge('review', 'review-two'));
  await designer.field('Field').selectOption('review.verdict');
  await expect(designer.field('Operator').locator('option')).toHaveCount(2);
  await expect(designer.field('Value').locator('option')).toHaveText(['pass', 'fail']);
  await designer.field('Field').selectOption('review.score');
  await designer.field('Operator').selectOption('>=');
  await designer.field('Value').fill('8x');
  await expect(designer.inspector.getByRole('alert')).toHaveText('Enter a number.');
  for (const [typed, written] of [
    ['.5', '0.5'],
    ['1e-7', '0.0000001'],
    ['500000000000000081', '500000000000000081'],
  ]) {
    await designer.field('Value').fill(typed);
    expect(await designer.text()).toContain(`review.score >= ${written}]`);
  }
  await designer.field('Value').fill('80');
  await expect(page.locator('.line-label')).toHaveText('score >= 80');

  await designer.inspector.getByRole('button', { name: 'Edit as text' }).click();
  await designer.field('Condition text').fill('review.verdict > 3');
  await page.keyboard.press('Enter');
  await expect(designer.problems.locator('li[data-severity="error"]')).toContainText(['verdict']);
});

test('a new output is made on the spot', async ({ designer, page }) => {
  await designer.openText(PAIR);
  await designer.clickEdge(designer.edge('review', 'review-two'));
  await designer.inspector.getByRole('button', { name: 'New output' }).click();
  await page.keyboard.type('risk');
  await designer.field('Values').fill('low, high');
  await page.keyboard.press('Enter');
  expect(await designer.text()).toBe(
    PAIR.replace('fail\n', 'fail\n      risk: low | high\n').replace(
      '-> review-two',
      '-> review-two [when review.risk == low]',
    ),
  );
});

test('any field or section of the vocabulary can be added', async ({ designer, page }) => {
  await designer.openText(PAIR);
  const add = async (button: string, search: string) => {
    await designer.inspector.getByRole('button', { name: button }).first().click();
    await page.keyboard.type(search);
    await page.keyboard.press('Enter');
  };
  await designer.showInspector();
  await add('Add section', 'env');
  await designer.inspector
    .getByRole('group', { name: 'Env', exact: true })
    .getByRole('button', { name: 'Add field' })
    .click();
  await page.keyboard.press('Enter');
  await page.keyboard.type('REGION\n');
  await page.keyboard.type('north');
  await designer.card('review-two').click();
  await add('Add field', 'temperature');
  await page.keyboard.type('0.5');
  await designer.field('Tools').pressSequentially('Read,Grep\n');
  const text = await designer.text();
  expect(text).toContain('  env {\n    REGION: "north"\n  }');
  expect(text).toContain('model: haiku\n    temperature: 0.5\n    tools: [Read, Grep]\n');
});

test('a click on a problem goes to its place in the text and on the canvas', async ({ designer, page }) => {
  await designer.openText(PAIR.replace('model: haiku', 'model: haiku\n    outputs: nothing'));
  await expect(designer.editor.locator('.squiggly-error')).toHaveCount(1);
  await expect(designer.card('review-two').getByRole('button', { name: '1 problem' })).toBeVisible();
  await designer.problems.getByText('12:14').click();
  await expect(designer.card('review-two')).toHaveClass(/selected/);
  await expect(designer.editor).toHaveClass(/focused/);
  await page.keyboard.type('x');
  expect(await designer.text()).toContain('outputs: x\n');
});

test('broken JSON keeps the last good picture', async ({ designer, page }) => {
  await designer.start('Barnum order flow');
  const before = await designer.positions();
  await designer.goToLine(3);
  await page.keyboard.type('!');
  await expect(page.getByText('This is its last good state.')).toBeVisible();
  await page.keyboard.press('Backspace');
  await expect(page.getByText('This is its last good state.')).toBeHidden();
  expect(await designer.positions()).toEqual(before);
});

test('refused text is not dropped in silence when its form goes away', async ({ designer, page }) => {
  await designer.openText(PAIR);
  await designer.card('review').click();
  await designer.field('Name').fill('Code Review');
  await designer.card('review-two').click();
  await expect(
    page.getByText('"Code Review" was not applied. A name cannot hold a space. Try "code-review".').first(),
  ).toBeVisible();
  expect(await designer.text()).toBe(PAIR);
});

test('problems cover no field of the inspector, and typing beside a field is not taken for canvas keys', async ({
  designer,
  page,
}) => {
  await designer.start('Start blank');
  await designer.addNode('Agent', 'alone', await designer.spot(0.5, 0.3));
  const problems = designer.inspector.locator('.problem-list');
  await expect(problems).toContainText('not connected');
  const button = designer.inspector.getByRole('button', { name: 'New field' }).first();
  await designer.field('Tools').click();
  await designer.tabTo(button);
  const box = (await button.boundingBox())!;
  expect(box.y + box.height).toBeLessThanOrEqual((await problems.boundingBox())!.y + 1);

  await designer.inspector.getByRole('heading', { name: 'Output' }).click();
  await page.keyboard.type('aaa');
  await page.keyboard.press('Backspace');
  await expect(designer.cards.locator('.card-name')).toHaveText(['alone']);
});

test('either tab opens at what is selected', async ({ designer, page }) => {
  const long = `  agent long {\n    model: opus\n    prompt {\n${'      Read on.\n'.repeat(150)}    }\n  }\n`;
  await designer.openText(PAIR.replace('  agent review-two', `${long}  agent review-two`));
  await designer.card('review-two').click();
  await page.getByRole('tab', { name: 'JSON' }).click();
  await expect(designer.editor).toContainText('"name": "review-two"');
  await expect(designer.editor.locator('.selected-lines').first()).toBeInViewport();
  await designer.card('review').click();
  await designer.card('review-two').click();
  await page.getByRole('tab', { name: 'DSL' }).click();
  await expect(designer.editor).toContainText('agent review-two');
});
