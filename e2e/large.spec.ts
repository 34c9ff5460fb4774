import { generatedAt, generatedBarnum } from './bench/graphs';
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

  // The picture follows an edit, and its undo.
  await expect(designer.editor).toBeVisible();
  await designer.problems.getByRole('button', { name: /^warning|^error/ }).click();
  await expect(designer.editor.getByRole('textbox')).toBeFocused();
  await page.keyboard.type('5m');
  await page.getByRole('button', { name: /^Fit/ }).click();
  await expect(designer.cards).toHaveCount(0);
  await designer.canvas.click({ position: { x: 4, y: 120 } });
  await expect.poll(async () => (await findRing()).x).toBeNaN();
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Escape');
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

test('an edge that the keyboard reaches is drawn and in view', async ({ designer, page }) => {
  await designer.openText(generatedAt(100));
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('-50');
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText('-50');
  await page.keyboard.press('Enter');
  await expect(designer.cards.and(page.locator('.selected'))).toBeInViewport();
  await designer.settled();
  await designer.edges.and(page.locator(':empty')).first().focus();
  await expect(page.locator('.react-flow__edge:focus .line')).toBeInViewport();
  await expect(page.locator('.react-flow__edge:focus')).toHaveCSS('outline-style', 'none');
});

test('an edge from a card far out of sight is drawn', async ({ designer, page }) => {
  const names = Array.from({ length: 100 }, (_, index) => `n${index}`);
  const agents = names.map((name) => `agent ${name} { model: opus }`).join('\n');
  await designer.openText(`topology chain : [pipeline] {\n${agents}\nflow {\n${names.join(' -> ')}\nn10 -> n60\n}\n}`);
  await designer.goToLine(62);
  await page.keyboard.press('ArrowLeft');
  await expect(designer.card('n60')).toBeInViewport();
  await designer.settled();
  await expect(designer.card('n10')).toHaveCount(0);
  await expect(designer.edge('n10', 'n60').locator('.line')).toBeInViewport();
});

for (const size of [40, 400]) {
  test(`quick typing in a config of ${size} steps loses nothing, through half-typed JSON`, async ({
    designer,
    page,
  }) => {
    const text = generatedBarnum(size);
    const line = text.split('\n').findIndex((each) => /"name": "\w+-20"/.test(each)) + 1;
    await designer.openText(text, 'large.json');
    await designer.goToLine(line);
    // On a slow machine, reading waits for a pause in typing.
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setCPUThrottlingRate', { rate: 4 });
    await page.keyboard.type(' pre: 12,', { delay: 30 });
    expect(await designer.text()).toBe(text.replace(/("name": "\w+-20",)/, '$1 pre: 12,'));
    await expect(designer.problems.getByRole('listitem')).toHaveText([
      new RegExp(`"pre" must be an object, not a number.${line}:`),
    ]);
  });
}

test('in a long text, redo keeps the cursor, and an undo takes back keys that were not read yet', async ({
  designer,
  page,
}) => {
  const text = generatedAt(60);
  await designer.openText(text);
  await designer.goToLine(3);
  await page.keyboard.type('\n# one');
  await page.keyboard.press('Control+z');
  await expect(designer.editor).not.toContainText('# one');
  await page.keyboard.press('Control+Shift+z');
  await expect(designer.editor).toContainText('# one');

  // Typing is read after the next frame, and here none comes.
  const resumeFrames = await page.evaluateHandle(() => {
    const requestAnimationFrame = window.requestAnimationFrame.bind(window);
    const held: FrameRequestCallback[] = [];
    window.requestAnimationFrame = (callback) => held.push(callback);
    return () => {
      window.requestAnimationFrame = requestAnimationFrame;
      held.forEach((callback) => requestAnimationFrame(callback));
    };
  });
  await page.keyboard.type('abc');
  await page.keyboard.press('Control+z');
  await page.keyboard.type('XYZ');
  await resumeFrames.evaluate((resume) => resume());
  expect(await designer.text()).toBe(text.replace('"1.0.0"', '"1.0.0"\n    # oneXYZ'));
});
