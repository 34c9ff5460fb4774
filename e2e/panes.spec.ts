import { expect, freshTest, test } from './support/designer';
import { FLOW } from './support/documents';
import { test as servedTest } from './support/served';

freshTest(
  'the canvas comes first, the inspector opens on a selection, and the view is remembered',
  async ({ designer, page }) => {
    await page.setViewportSize({ width: 1440, height: 900 });
    await designer.start('Review loop');
    const { width, height } = (await designer.canvas.boundingBox())!;
    expect((width * height) / (1440 * 900)).toBeGreaterThan(0.6);
    await expect(designer.inspector).toBeHidden();
    await expect(designer.problems).toContainText('No problems found');
    expect((await designer.problems.boundingBox())!.height).toBeLessThan(40);

    await designer.drag({ x: 400.5, y: 500 }, { x: 480.5, y: 500 });
    await designer.card('writer').click();
    await expect(designer.field('Name')).toHaveValue('writer');
    await expect.poll(async () => (await designer.canvas.boundingBox())!.x).toBeCloseTo(481, -1);
    const { x, y } = await designer.spot(0.9, 0.5);
    await page.mouse.click(x, y);
    await designer.inspector.getByRole('list', { name: 'Nodes' }).getByRole('button', { name: 'writer' }).click();
    await expect(designer.field('Name')).toHaveValue('writer');

    await page.getByRole('button', { name: 'Text view' }).click();
    await expect(designer.canvas).toBeHidden();
    await page.getByRole('button', { name: 'Canvas view' }).click();
    await designer.settled();
    await page.reload();
    await expect(designer.card('writer')).toBeVisible();
    await expect(page.getByRole('tab', { name: 'DSL' })).toBeHidden();
  },
);

test('the problems open under the line being typed, and close only when the typing pauses', async ({
  designer,
  page,
}) => {
  await designer.openText(`${'# A line.\n'.repeat(60)}${FLOW}`);
  const toggle = designer.problems.getByRole('button', { name: 'Problems', exact: true });
  await expect(toggle).toHaveAttribute('aria-expanded', 'false');
  await designer.editor.click({ position: { x: 60, y: 20 } });
  await page.keyboard.press('Control+End');
  await page.keyboard.type('}');
  await expect(toggle).toHaveAttribute('aria-expanded', 'true');
  const cursor = designer.editor.locator('.cursor');
  const isAbove = async () =>
    ((await cursor.boundingBox())?.y ?? Infinity) < (await designer.problems.boundingBox())!.y;
  await expect.poll(isAbove).toBe(true);

  const watch = await toggle.evaluateHandle((button) => {
    const start = performance.now();
    const openFor = new Promise<number>((resolve) =>
      new MutationObserver(() => resolve(performance.now() - start)).observe(button, {
        attributeFilter: ['aria-expanded'],
      }),
    );
    return { openFor };
  });
  await page.keyboard.press('Backspace');
  await expect(toggle).toHaveAttribute('aria-expanded', 'false');
  expect(await watch.evaluate(({ openFor }) => openFor)).toBeGreaterThan(1400);
});

test('a phone shows one pane at a time', async ({ designer, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await designer.openText(FLOW);
  const panes = page.getByRole('navigation', { name: 'Panes' });
  await designer.card('drafter').click();
  await panes.getByRole('button', { name: 'Inspector' }).click();
  await designer.field('Name').fill('author');
  await panes.getByRole('button', { name: 'Text' }).click();
  await designer.editor.getByText('author').first().click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

servedTest('once loaded, the page exports and runs without its server', async ({ designer, disk, page }) => {
  disk.write('desk.at', FLOW);
  const asked = new Set();
  page.on('requestfinished', (request) => asked.add(new URL(request.url()).pathname.slice(1)));
  const url = await disk.serve('desk.at');
  await page.goto(url);
  const late = await (await page.request.get(new URL('late-files.json', url).href)).json();
  await expect.poll(() => late.filter((path) => !asked.has(path))).toEqual([]);
  await disk.stop();

  await page.getByRole('button', { name: 'Dry run' }).click();
  await expect(designer.card('drafter')).toContainText('its turn');
  await page.getByRole('button', { name: 'Export' }).click();
  await expect(
    page
      .getByRole('dialog')
      .getByRole('button', { name: /^Download/ })
      .first(),
  ).toBeEnabled();
});
