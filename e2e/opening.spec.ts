import type { Page } from '@playwright/test';
import { corpusFiles, corpusPath, corpusText, hasCorpus } from '../src/core/testing/corpus';
import { expect, test } from './support/designer';

const ONE_AGENT = 'topology t : [] {\n  agent solo { model: opus }\n}\n';

for (const example of ['Review loop', 'Fan-out and join', 'Score router', 'Barnum order flow']) {
  test(`the example "${example}" opens with no error or warning`, async ({ designer }) => {
    await designer.start(example);
    expect(await designer.edges.count()).toBeGreaterThan(1);
    await expect(designer.problems.locator('[data-severity="error"], [data-severity="warning"]')).toHaveCount(0);
  });
}

test('a file is opened by pasting it, or by dropping it', async ({ designer, page }) => {
  await expect(page.getByRole('button', { name: 'Start blank' })).toBeVisible();
  await page.evaluate((text) => navigator.clipboard.writeText(text), ONE_AGENT);
  await page.keyboard.press('Control+v');
  await expect(designer.card('solo')).toBeVisible();

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'DROPPED.AT'));
      return transfer;
    },
    ONE_AGENT.replace('solo', 'dropped'),
  );
  await designer.canvas.dispatchEvent('drop', { dataTransfer });
  await expect(designer.card('dropped')).toBeVisible();
});

/** What is wrong with the picture as the browser has drawn it. */
function flawsOf(page: Page) {
  return page.evaluate(() => {
    const all = (selector: string) => [...document.querySelectorAll<HTMLElement & SVGPathElement>(selector)];
    const boxes = all('.card, .line-label').map((element) => ({ element, box: element.getBoundingClientRect() }));
    const overlapping = boxes.filter(({ box: a }, index) =>
      boxes
        .slice(index + 1)
        .some(({ box: b }) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
    );
    const points = all('.react-flow__edge-path').flatMap((path) =>
      Array.from({ length: 200 }, (_, step) =>
        path.getPointAtLength((path.getTotalLength() * step) / 199).matrixTransform(path.getScreenCTM()!),
      ),
    );
    const crossed = boxes.filter(
      ({ element, box }) =>
        element.matches('.card') &&
        points.some(({ x, y }) => x > box.left + 2 && x < box.right - 2 && y > box.top + 2 && y < box.bottom - 2),
    );
    const clipped = all('.line-label').filter((label) => label.scrollWidth > label.clientWidth);
    return [...overlapping, ...crossed]
      .map(({ element }) => element)
      .concat(clipped)
      .map((element) => element.textContent);
  });
}

test('every real file draws cleanly and saves back byte for byte', async ({ designer, page }) => {
  test.skip(!hasCorpus, 'needs the corpus');
  test.slow();
  for (const path of [...corpusFiles('at', /\.at$/), ...corpusFiles('barnum/demos', /\.jsonc$/)]) {
    await designer.open(corpusPath(path));
    expect(await flawsOf(page), path).toEqual([]);
    expect(await designer.text(), path).toBe(corpusText(path));
  }
});
