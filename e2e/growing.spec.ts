import { expect, test, type Designer } from './support/designer';

const TEXT = `topology desk : [pipeline] {
  meta { version: "1.0.0" }
  agent intake { model: haiku }
  agent reply { model: sonnet }
  flow {
    intake -> reply
  }
}
`;

async function pick({ page }: Designer, title: string, search: string) {
  await expect(page.getByRole('combobox', { name: title })).toBeFocused();
  await page.keyboard.type(`${search}\n`);
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function expectInView(designer: Designer, ...names: string[]) {
  await expect(async () => {
    const view = (await designer.canvas.boundingBox())!;
    for (const name of names) {
      const { x, y, width, height } = (await designer.card(name).boundingBox())!;
      expect([
        x >= view.x,
        y >= view.y,
        x + width <= view.x + view.width,
        y + height <= view.y + view.height,
      ]).not.toContain(false);
    }
  }).toPass({ timeout: 5000 });
}

test('a design grows from a double click, a dropped line, the + on a line and the keyboard', async ({
  designer,
  page,
}) => {
  await designer.start('Start blank');
  const { x, y } = await designer.spot(0.4, 0.2);
  await page.mouse.dblclick(x, y);
  await pick(designer, 'Add a node or a pattern', 'intake');
  await designer.connect('intake', await designer.spot(0.4, 0.5));
  await pick(designer, 'Add after intake', 'human sign-off');

  const middle = await designer.pointOn(designer.edge('intake', 'sign-off'));
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.move(middle.x + 16, middle.y, { steps: 8 });
  await page.getByRole('button', { name: 'Insert on this edge' }).click();
  await pick(designer, 'Insert between intake and sign-off', 'review');
  await expectInView(designer, 'writer', 'publisher');
  await page.keyboard.press('Control+z');
  await expect(page.locator('.react-flow__node')).toHaveCount(2);
  await page.keyboard.press('Control+y');

  await designer.card('arbiter').click();
  await page.keyboard.press('Shift+C');
  await expect(page.getByRole('option', { name: 'Agent' })).toContainText('Loses its on-timeout.');
  await pick(designer, 'Change the kind of arbiter', 'agent');
  await expect(page.getByText('"arbiter" is an agent now')).toBeVisible();
  await page.keyboard.press('Control+a');
  await page.keyboard.press('i');
  await pick(designer, 'Add after sign-off', 'mail, post > log');
  await expectInView(designer, 'mail', 'post', 'log');
  await designer.card('mail').click();
  await page.keyboard.press('i');
  await pick(designer, 'Add after mail', 'archive');
  await designer.card('mail').click();
  await designer.inspector.getByRole('button', { name: 'Let it choose one branch' }).click();
  await expect(designer.field('Target of archive')).toHaveValue('archive');
  await designer.settled();
  await expect(designer.problems).toContainText('No problems found');
  expect(await designer.text()).toMatch(/intake -> writer.*publisher -> sign-off.*sign-off -> post/s);
});

test('a selection is kept as a pattern for other documents, and can be removed', async ({ designer, page }) => {
  await designer.openText(TEXT);
  await designer.card('intake').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Shift+K');
  await page.getByLabel('Pattern name').fill('Front desk');
  await page.keyboard.press('Enter');
  await designer.openText('{"steps": []}', 'other.json');
  const { x, y } = await designer.spot(0.4, 0.3);
  await page.mouse.dblclick(x, y);
  await pick(designer, 'Add a node or a pattern', 'front');
  await expect(designer.edge('intake', 'reply')).toHaveCount(1);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('my patterns\n');
  await page.getByRole('button', { name: 'Remove Front desk' }).click();
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(':pattern:')))).toEqual([]);
});

test('a dragged card snaps with a guide, a selection aligns, a card drops onto an edge, and a copy comes into view', async ({
  designer,
  page,
}) => {
  await designer.openText(TEXT);
  const middleOf = async (name: string) => {
    const { x, y, width, height } = (await designer.card(name).boundingBox())!;
    return { x: Math.round(x + width / 2), y: y + height / 2 };
  };
  const offset = async () => (await middleOf('reply')).x - (await middleOf('intake')).x;
  await designer.card('reply').click();
  const start = await middleOf('reply');
  await designer.drag(start, { x: start.x + 100, y: start.y + 150 });
  expect(await offset()).toBeGreaterThan(80);
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Alt+h');
  await expect.poll(offset).toBe(0);

  await page.keyboard.press('Escape');
  const { x, y } = await middleOf('reply');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 4);
  await page.mouse.move(x + 4, y + 60, { steps: 3 });
  await expect(page.locator('.snap-guide')).toHaveCount(1);
  await page.mouse.up();
  await expect(page.locator('.snap-guide')).toHaveCount(0);
  expect(await offset()).toBe(0);

  await designer.clickEdge(designer.edge('intake', 'reply'));
  await page.keyboard.press('a');
  await designer.typeName('loose');
  await expect(designer.edges).toHaveCount(1);
  await designer.drag(designer.card('loose'), await designer.pointOn(designer.edge('intake', 'reply')));
  await expect(designer.edge('loose', 'reply')).toHaveCount(1);

  await page.keyboard.press('Control+a');
  for (const copy of [2, 3, 4, 5]) {
    await page.keyboard.press('Control+d');
    await expectInView(designer, `intake-${copy}`, `reply-${copy}`);
  }
});
