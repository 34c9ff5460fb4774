import { generatedAt } from './bench/graphs';
import { centre, expect, test } from './support/designer';

test('a large graph is painted from afar, and can be searched, clicked and edited', async ({ designer, page }) => {
  const text = generatedAt(300).replace(/(agent \S+-150 \{\n)/, '$1    timeout: soon\n');
  const name = /agent (\S+-150) /.exec(text)![1];
  await designer.openText(text);
  const overview = page.getByRole('img', { name: 'Overview of 300 nodes' });
  await expect(designer.cards).toHaveCount(0);

  // The one faulty node is ringed in the error colour, and a click there goes to it.
  const findRing = () =>
    overview.evaluate((canvas: HTMLCanvasElement) => {
      const { data, width } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      const red = [...Array(data.length / 4).keys()].filter(
        (at) => data[4 * at] > 180 && data[4 * at + 1] < 60 && data[4 * at + 3] > 200,
      );
      const box = canvas.getBoundingClientRect();
      const mean = (of: (at: number) => number) =>
        (red.reduce((sum, at) => sum + of(at) + 0.5, 0) / red.length) * (box.width / width);
      return { x: box.left + mean((at) => at % width), y: box.top + mean((at) => Math.floor(at / width)) };
    });
  await expect.poll(async () => (await findRing()).x).toBeGreaterThan(0);
  const ring = await findRing();
  await page.mouse.click(ring.x, ring.y);
  await expect(designer.field('Name')).toHaveValue(name);
  await expect(designer.card(name)).toBeInViewport();
  expect(await designer.cards.count()).toBeLessThan(80);

  const before = await centre(designer.card(name));
  await designer.drag(designer.card(name), { x: before.x + 60, y: before.y + 30 });
  expect((await centre(designer.card(name))).x).toBeGreaterThan(before.x + 50);

  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('-299');
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText('-299');
  await page.keyboard.press('Enter');
  await expect(designer.cards.and(page.locator('.selected'))).toContainText('-299');
  await designer.field('Model').fill('tiny');
  expect(await designer.text()).toBe(text.replace(/(agent \S+-299 \{\n\s+model: )\w+/, '$1tiny'));
});
