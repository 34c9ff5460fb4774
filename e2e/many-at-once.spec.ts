import { centre, expect, test } from './support/designer';

const DESK = `topology desk : [pipeline] {
  agent sorter {
    model: opus
    outputs { kind: bug | idea }
  }
  agent fixer { model: haiku }
  agent author { model: sonnet }
  flow {
    sorter -> fixer [when sorter.kind == bug]
  }
}
`;

test('several nodes are edited as one, in the inspector and in the table', async ({ designer, page }) => {
  await designer.openText(DESK);
  await designer.card('fixer').click();
  await page.keyboard.press('Control+a');
  await expect(designer.inspector.getByRole('heading', { level: 2 })).toHaveText('3 nodes selected');
  await expect(designer.field('Model')).toHaveAttribute('placeholder', 'Mixed');
  await designer.field('Model').pressSequentially('haiku');
  expect((await designer.text()).match(/model: haiku/g)).toHaveLength(3);
  await page.keyboard.press('Control+z');
  expect(await designer.text()).toBe(DESK);

  await designer.card('fixer').click();
  await page.keyboard.press('Shift+T');
  const table = page.getByRole('dialog').getByRole('table');
  await table.getByRole('button', { name: 'Model' }).click();
  await expect(table.getByRole('rowheader')).toHaveText(['fixer', 'sorter', 'author']);
  await table.getByLabel('Model of fixer').fill('zeta');
  await expect(table.getByRole('rowheader')).toHaveText(['fixer', 'sorter', 'author']);
  await page.keyboard.press('Escape');
  expect(await designer.text()).toBe(DESK.replace('haiku', 'zeta'));
});

test('a value that leads nowhere is an empty row to fill', async ({ designer }) => {
  await designer.openText(DESK);
  await designer.card('sorter').click();
  await expect(designer.field('Target of idea')).toHaveValue('');
  await designer.field('Target of idea').selectOption('author');
  await expect(designer.edge('sorter', 'author')).toBeVisible();
  await designer.field('Target of bug').selectOption('Nowhere');
  expect(await designer.text()).toBe(
    DESK.replace('fixer [when sorter.kind == bug]', 'author [when sorter.kind == idea]'),
  );
});

test('the options that the arrow keys pass in a menu change nothing', async ({ designer, page }) => {
  const text = DESK.replace('kind == bug', 'kind != idea');
  await designer.openText(text);
  const stepAwayAndBack = async (label: string, away: string, back: string) => {
    await designer.field(label).focus();
    for (const key of [away, back, 'Tab']) await page.keyboard.press(key);
  };
  await designer.card('sorter').click();
  await stepAwayAndBack('Target of != idea', 'ArrowUp', 'ArrowDown');
  await designer.clickEdge(designer.edge('sorter', 'fixer'));
  await stepAwayAndBack('To', 'ArrowUp', 'ArrowDown');
  await stepAwayAndBack('Field', 'ArrowUp', 'ArrowDown');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();

  await designer.field('Value').press('ArrowUp');
  await page.keyboard.press('Tab');
  expect(await designer.text()).toBe(text.replace('!= idea', '!= bug'));
});

test('a double click keeps its aim while the inspector or a dialog opens under it', async ({ designer, page }) => {
  const doubleClick = async ({ x, y }: { x: number; y: number }, between: () => Promise<void>) => {
    const session = await page.context().newCDPSession(page);
    // The times are given, so that a busy machine does not make two clicks of it.
    const timestamp = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      for (const type of ['mousePressed', 'mouseReleased'] as const)
        await session.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount, timestamp });
      if (clickCount === 1) await between();
    }
  };
  await designer.openText(DESK);
  await designer.drag(designer.card('author'), await designer.spot(0.85, 0.5));
  await page.getByRole('button', { name: 'Inspector pane' }).click();
  await expect(designer.inspector).toBeHidden();
  await page.keyboard.press('Escape');
  await doubleClick(await centre(designer.card('author')), () => expect(designer.inspector).toBeVisible());
  await designer.typeName('poet');

  await page.getByRole('button', { name: 'Fit to view' }).click();
  await designer.card('sorter').click();
  const plus = page.getByRole('button', { name: 'New node for idea' });
  await plus.scrollIntoViewIfNeeded();
  await doubleClick(await centre(plus), () => expect(page.getByRole('dialog')).toBeVisible());
  await designer.typeName('dreamer');
});

test('C leads several nodes to one, and repeats no edge', async ({ designer, page }) => {
  await designer.openText(DESK);
  await designer.card('sorter').click();
  await designer.card('author').click({ modifiers: ['Shift'] });
  await page.keyboard.press('c');
  await expect(page.getByRole('option', { selected: true })).toContainText('fixer');
  await page.keyboard.press('Enter');
  await expect(designer.edge('author', 'fixer')).toBeAttached();
  await expect(designer.edges).toHaveCount(2);
});
