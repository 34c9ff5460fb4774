import { centre, expect, freshTest, test } from './support/designer';
import { chooseItem } from './support/documents';

const agents = (...names: string[]) => names.map((name) => `  agent ${name} {\n    model: opus\n  }\n`).join('');
const topology = (body: string, ...flow: string[]) =>
  `topology t : [pipeline] {\n${body}  flow {\n${flow.map((line) => `    ${line}\n`).join('')}  }\n}\n`;
const CHAIN = topology(agents('a', 'b', 'c'), 'a -> b', 'b -> c');

test('a node arrives where it was dropped, ready to name, and is not shown as a failure', async ({ designer }) => {
  await designer.start('Start blank');
  const at = await designer.spot(0.4, 0.3);
  await designer.addNode('Agent', 'writer', at);
  const { x, y } = await centre(designer.card('writer'));
  expect(Math.hypot(x - at.x, y - at.y)).toBeLessThan(3);
  await expect(designer.card('writer')).toContainText('Not connected');
  await expect(designer.problems.locator('[data-severity="error"]')).toHaveCount(0);
});

test('a click adds each kind of node, valid', async ({ designer, page }) => {
  await designer.start('Start blank');
  for (const kind of ['Agent', 'Action', 'Gate', 'Human', 'Group', 'Orchestrator']) {
    await page.getByRole('button', { name: kind, exact: true }).click();
  }
  await expect(designer.cards).toHaveCount(6);
  await designer.settled();
  await expect(designer.problems.locator('[data-severity="error"]')).toHaveCount(0);
});

test('a Barnum config has agents and commands, and its first step is the entry', async ({ designer, page }) => {
  await designer.start('New Barnum config');
  await expect(page.getByRole('group', { name: 'Add a node' }).getByRole('button')).toHaveText(['Agent', 'Command']);
  await designer.addNode('Agent', 'Read mail', await designer.spot(0.5, 0.2));
  await designer.addNode('Command', 'Log', await designer.spot(0.5, 0.6));
  await designer.connect('Read mail', 'Log');
  expect(JSON.parse(await designer.text())).toEqual({
    entrypoint: 'Read mail',
    steps: [
      { name: 'Read mail', action: { kind: 'Pool', instructions: { inline: '' } }, next: ['Log'] },
      { name: 'Log', action: { kind: 'Command', script: "echo '[]'" }, next: [] },
    ],
  });
});

test('an edge dropped on empty canvas makes the next agent, even while the first is being named', async ({
  designer,
  page,
}) => {
  await designer.start('Start blank');
  await designer.drag(page.getByRole('button', { name: 'Agent', exact: true }), await designer.spot(0.5, 0.2));
  await expect(page.getByLabel('Node name')).toBeFocused();
  await page.keyboard.type('first');
  await designer.drag(designer.cards.locator('.source'), await designer.spot(0.5, 0.6));
  await designer.typeName('second');
  expect(await designer.text()).toContain('first -> second');
});

test('closing a loop asks for max; a self-loop, a cycle and an undeclared name survive a reload', async ({
  designer,
  page,
}) => {
  await designer.openText(topology(agents('a', 'b'), 'a -> b', 'b -> ghost'));
  await designer.connect('b', 'a');
  await page.getByLabel('Most times round (max)').fill('5');
  await page.keyboard.press('Enter');
  await designer.connect('a', 'a');
  await page.getByRole('button', { name: 'Add loop' }).click();
  await designer.drag(designer.card('ghost'), await designer.spot(0.3, 0.8));
  const before = await designer.positions();
  await designer.settled();

  await page.reload();
  await designer.settled();
  expect(await designer.positions()).toEqual(before);
  expect(await designer.text()).toBe(
    topology(agents('a', 'b'), 'a -> b', 'b -> ghost', 'b -> a [max 5]', 'a -> a [max 3]'),
  );
  await expect(designer.edges).toHaveCount(4);
  await expect(designer.card('ghost')).toContainText('Not declared');
  await expect(designer.problems.locator('li[data-severity="error"]')).toContainText(['ghost']);
});

test('parallel, error, back and self edges can each be selected', async ({ designer, page }) => {
  const lines = ['a -> b [per one]', 'a -> b [per two]', 'a -x-> b', 'b -> a [max 2]', 'b -> b [max 4]'];
  await designer.openText(topology(agents('a', 'b'), ...lines));
  for (const label of ['per one', 'per two', 'on error', 'max 2', 'max 4']) {
    await page.locator('.line-label', { hasText: label }).click();
    await expect(page.locator('.react-flow__edge.selected')).toHaveAccessibleName(new RegExp(label));
  }
});

test('either end of an edge can be moved', async ({ designer, page }) => {
  await designer.openText(CHAIN);
  await designer.clickEdge(designer.edge('a', 'b'));
  await designer.drag(page.locator('.line-grip[data-end="to"]'), designer.card('c'));
  expect(await designer.text()).toContain('    a -> c\n    b -> c\n');
  await expect(page.locator('[data-drop-target]')).toHaveCount(0);
  await designer.clickEdge(designer.edge('b', 'c'));
  await designer.drag(page.locator('.line-grip[data-end="from"]'), designer.card('a'));
  expect(await designer.text()).toContain('    a -> c\n    a -> c\n');
});

test('a gate dropped on an edge stands between its ends, and can be dragged to another', async ({ designer }) => {
  await designer.openText(CHAIN);
  await designer.addNode('Gate', 'lint', await designer.pointOn(designer.edge('a', 'b')));
  expect(await designer.text()).toMatch(/gate lint \{[^}]*after: a\s+before: b/);
  await designer.drag(designer.card('lint'), await designer.pointOn(designer.edge('b', 'c')));
  expect(await designer.text()).toMatch(/gate lint \{[^}]*after: b\s+before: c/);
});

test('a gate on a short edge gets room, in the same undo step', async ({ designer, page }) => {
  await designer.openText(CHAIN);
  const before = await designer.positions();
  await designer.drag(
    page.getByRole('button', { name: 'Gate', exact: true }),
    await designer.pointOn(designer.edge('a', 'b')),
  );
  await designer.typeName('gate-1');
  const [a, gate, b] = await Promise.all(['a', 'gate-1', 'b'].map((name) => designer.card(name).boundingBox()));
  expect(Math.min(gate!.y - a!.y - a!.height, b!.y - gate!.y - gate!.height)).toBeGreaterThan(30);
  await expect(designer.field('After').locator('option')).toHaveText(['Not set', 'a', 'b', 'c']);
  const after = await designer.positions();
  await page.keyboard.press('Control+z');
  expect(await designer.positions()).toEqual(before);
  await page.keyboard.press('Control+Shift+z');
  expect(await designer.positions()).toEqual(after);
});

test('after every edge is deleted, two new ones are written one per line', async ({ designer, page }) => {
  await designer.openText(CHAIN);
  for (const [from, to] of ['ab', 'bc']) {
    await designer.clickEdge(designer.edge(from, to));
    await page.keyboard.press('Delete');
  }
  await expect(designer.edges).toHaveCount(0);
  await designer.connect('a', 'c');
  await designer.connect('c', 'b');
  expect(await designer.text()).toBe(topology(agents('a', 'b', 'c'), 'a -> c', 'c -> b'));
});

test('several nodes are copied, pasted, duplicated and deleted with the edges among them', async ({
  designer,
  page,
}) => {
  await designer.openText(CHAIN);
  await designer.card('a').click();
  await designer.card('b').click({ modifiers: ['Shift'] });
  await page.keyboard.press('Control+c');
  await page.keyboard.press('Control+v');
  await expect(designer.edge('a-2', 'b-2')).toBeAttached();
  await page.keyboard.press('Control+d');
  await expect(designer.edge('a-3', 'b-3')).toBeAttached();
  expect(new Set(await designer.positions()).size).toBe(7);
  await page.keyboard.press('Delete');
  await expect(designer.cards).toHaveCount(5);
  await expect(designer.edges).toHaveCount(3);
});

test('renaming review leaves review-two alone, and a refused name says why', async ({ designer, page }) => {
  const text = (name: string) => topology(agents(name, 'review-two'), `${name} -> review-two`);
  await designer.openText(text('review'));
  const before = await designer.positions();
  await designer.card('review').dblclick();
  await page.keyboard.type('review-two');
  await page.keyboard.press('Enter');
  await expect(designer.canvas.getByRole('alert')).toHaveText('"review-two" is already taken.');
  await page.keyboard.press('Control+a');
  await designer.typeName('check');
  expect(await designer.text()).toBe(text('check'));
  expect(await designer.positions()).toEqual(before);
});

test('the reason for a refused name is whole and uncovered in a corner of the canvas', async ({ designer, page }) => {
  await designer.openText(topology(agents('a', 'b'), 'a -> b'));
  await designer.card('b').click();
  await expect(designer.inspector).toBeVisible();
  await designer.drag(designer.card('b'), await designer.spot(0.84, 0.8));
  await designer.card('b').dblclick();
  await expect(page.getByLabel('Node name')).toBeFocused();
  await page.keyboard.type('a');
  await page.keyboard.press('Enter');
  const alert = designer.canvas.getByRole('alert');
  await expect(alert).toBeInViewport({ ratio: 1 });
  const { y, height } = (await alert.boundingBox())!;
  expect(y + height).toBeLessThan((await page.locator('.react-flow__minimap').boundingBox())!.y);
});

test('auto layout runs in either direction and can be undone', async ({ designer, page }) => {
  await designer.openText(CHAIN);
  const down = await designer.positions();
  await page.getByRole('button', { name: 'Lay out left to right' }).click();
  await expect.poll(() => designer.positions()).not.toEqual(down);
  const [a, c] = [await centre(designer.card('a')), await centre(designer.card('c'))];
  expect([c.x > a.x, c.y]).toEqual([true, a.y]);
  await page.keyboard.press('Control+z');
  expect(await designer.positions()).toEqual(down);
});

test('lines drawn through a gate carry the flow, and a loop through it asks for a bound', async ({
  designer,
  page,
}) => {
  await designer.openText(topology(`${agents('a', 'b')}  gates {\n    gate g {\n      on-fail: halt\n    }\n  }\n`));
  await designer.connect('a', 'g');
  await designer.connect('g', 'b');
  expect(await designer.text()).toMatch(/after: a\s+before: b[^]*a -> b/);
  await designer.connect('g', 'a');
  await page.getByRole('button', { name: 'Add loop' }).click();
  expect(await designer.text()).toMatch(/a -> g\s+g -> b\s+g -> a \[max 3\]/);
});

test('a click moves nothing, Escape clears it, and Select all gives the canvas the keys', async ({
  designer,
  page,
}) => {
  await designer.openText(CHAIN);
  const before = await centre(designer.card('a'));
  await designer.card('a').click();
  await expect(designer.inspector).toBeVisible();
  expect(await centre(designer.card('a'))).toEqual(before);
  await page.keyboard.press('Escape');
  await expect(page.locator('.react-flow .selected')).toHaveCount(0);
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await chooseItem(page, 'Select all');
  await expect(page.getByRole('menu')).toBeHidden();
  await page.keyboard.press('Delete');
  await expect(designer.cards).toHaveCount(0);
});

test('the wheel pans, and zooms with Ctrl', async ({ designer, page }) => {
  await designer.openText(CHAIN);
  const box = () => designer.card('b').boundingBox();
  const [before, at] = [(await box())!, await designer.spot(0.2, 0.5)];
  await page.mouse.move(at.x, at.y);
  await page.mouse.wheel(30, 40);
  await expect.poll(box).toEqual({ ...before, x: before.x - 30, y: before.y - 40 });
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, 100);
  await expect.poll(async () => (await box())!.width).toBeLessThan(before.width);
});

test('an undo that happens out of sight is brought into view', async ({ designer, page }) => {
  await designer.openText(CHAIN);
  await designer.card('c').click();
  await page.keyboard.press('Delete');
  await expect(designer.cards).toHaveCount(2);
  await page.mouse.wheel(0, 2000);
  await expect(designer.card('b')).not.toBeInViewport();
  await page.keyboard.press('Control+z');
  await expect(designer.card('c')).toBeInViewport({ ratio: 1 });
});

test.describe('by touch', () => {
  freshTest.use({ hasTouch: true });

  freshTest('a finger drags from the palette and draws an edge', async ({ designer, page }) => {
    await designer.openText(topology(agents('a')));
    const device = await page.context().newCDPSession(page);
    async function swipe(from: { x: number; y: number }, to: typeof from) {
      await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
      for (const share of [0.2, 0.6, 1]) {
        const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [point] });
      }
      await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await swipe(await centre(page.getByRole('button', { name: 'Agent', exact: true })), await designer.spot(0.3, 0.8));
    await designer.typeName('b');
    await swipe(await centre(designer.card('a').locator('.source')), await centre(designer.card('b')));
    await expect(designer.edge('a', 'b')).toBeAttached();
  });
});
