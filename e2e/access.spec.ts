import type { Locator, Page } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { expectAccessible } from './support/axe';
import { Designer, expect, freshTest, test } from './support/designer';
import { FLOW, fromMenu, fromPalette, openRecent, sharedLink, typeComment } from './support/documents';

const FAULTY = `topology t : [pipeline] {
  schemas {
    result {
      score: number
    }
  }
  agent a {
    model: opus
    outputs: result
    prompt { Judge it. }
  }
  agent b {
    model: haiku
    timeout: soon
  }
  flow {
    a -> b [when a.score > 3]
    a -x-> ghost
  }
}
`;

async function expectAccessibleDialog(page: Page, view: string, shows: string) {
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator(shows).first()).toBeVisible();
  await expectAccessible(page, view, '[role="dialog"]');
  await page.keyboard.press('Escape');
  await expect(dialog, view).toBeHidden();
}

test('axe finds no violation in any pane', async ({ designer, page }) => {
  test.slow();
  await designer.openText(FAULTY);
  await expect(designer.editor).toBeVisible();
  await expectAccessible(page, 'the document');
  await designer.card('a').click();
  await expectAccessible(page, 'a node');
  await page.locator('.line-label').first().click();
  await page.getByRole('tab', { name: 'JSON' }).click();
  await expect(designer.editor).toContainText('"next"');
  await expectAccessible(page, 'an edge and the mirror');
  await page.getByRole('button', { name: 'Dry run' }).click();
  await page.getByRole('button', { name: 'Legend' }).click();
  await expect(page.getByRole('region', { name: 'Dry run' }).getByRole('button').first()).toBeVisible();
  await expectAccessible(page, 'a dry run and the legend');
  await fromPalette(page, 'Examples and recent');
  await expect(page.getByRole('region', { name: 'Recent documents' })).toBeVisible();
  await expectAccessible(page, 'the start screen');
});

test('axe finds no violation in any dialog', async ({ designer, page }) => {
  test.slow();
  await designer.openText(FAULTY);
  await page.keyboard.press('Control+k');
  await expectAccessibleDialog(page, 'the palette', '[role="option"]');
  const dialogs = {
    Export: '.view-line',
    Share: 'input, textarea',
    'Keyboard shortcuts': 'dl',
    'Find a node': '[role="option"]',
    'Export a picture': 'img',
    'Rename document': 'input',
    Snapshots: 'h2',
    'Linked files': 'h2',
  };
  for (const [command, shows] of Object.entries(dialogs)) {
    if (command === 'Linked files')
      await designer.openText(
        '{ steps: [{ name: "a", action: { kind: "Pool", instructions: { link: "a.md" } } }] }',
        'c.json',
      );
    await fromPalette(page, command);
    await expectAccessibleDialog(page, command, shows);
  }

  await designer.openText(FAULTY);
  await designer.connect('b', 'a');
  await expectAccessibleDialog(page, 'the loop bound', 'input');
  await designer.card('a').click();
  await designer.field('Model').fill('sonnet');
  await designer.inspector.getByRole('button', { name: 'Open in a larger editor' }).click();
  await expectAccessibleDialog(page, 'the prompt', 'textarea');
  await designer.inspector
    .getByRole('button', { name: /in the studio/ })
    .first()
    .click();
  await expectAccessibleDialog(page, 'the studio', 'select');
  await fromPalette(page, 'Compare with');
  await expect(page.getByRole('dialog').getByRole('button', { name: /Saved version/ })).toBeVisible();
  await expectAccessible(page, 'choosing a version', '[role="dialog"]');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Saved version/ })
    .click();
  await expectAccessibleDialog(page, 'the review', '.review-line');
});

test('axe finds no violation in the dialogs that ask before a change', async ({ designer, page }) => {
  await designer.openText(FAULTY);
  await designer.showInspector();
  await designer.inspector.getByRole('button', { name: 'Remove schema result' }).click();
  await expectAccessibleDialog(page, 'the confirmation', '.callout');
  await fromMenu(page, 'File', 'the source');
  await expectAccessibleDialog(page, 'switching the source', '.report');
  await fromMenu(page, 'Edit', 'Make portable');
  await expectAccessibleDialog(page, 'the portable report', 'li');

  const ask = {
    name: 'Ask',
    action: { kind: 'Pool', instructions: { inline: 'Send {"kind": "Ship"}' } },
    next: ['Ship'],
  };
  const config = JSON.stringify({ steps: [ask, { name: 'Ship', action: { kind: 'Command', script: 'ls' } }] });
  await designer.openText(config, 'c.json');
  await designer.card('Ship').click();
  await designer.field('Name').fill('Post');
  await page.keyboard.press('Enter');
  await expectAccessibleDialog(page, 'the rename preview', 'ins');

  const buffer = Buffer.from(zipSync({ 'a.at': strToU8(FLOW), 'b.at': strToU8(FLOW) }));
  await page.locator('#file-picker').setInputFiles({ name: 'two.zip', mimeType: 'application/zip', buffer });
  await expectAccessibleDialog(page, 'choosing a document', 'li');
  await page.goto((await sharedLink(page)).slice(0, -20));
  await expectAccessibleDialog(page, 'a cut-off link', 'button');
});

test('axe finds no violation in a conflict', async ({ designer, context }) => {
  await designer.openText(FLOW);
  const second = new Designer(await context.newPage());
  await second.page.goto('./');
  await openRecent(second.page, 'test.at');
  await second.settled();
  await typeComment(designer, 'first');
  await designer.settled();
  await second.card('sender').click();
  await second.page.keyboard.press('Delete');
  await expectAccessibleDialog(second.page, 'a conflict', 'pre');
});

test('axe finds no violation in a menu, popover, tip or notice, and Escape gives the focus back', async ({
  designer,
  page,
}) => {
  await designer.openText(FAULTY);
  async function expectAccessibleMenu(view: string, opener: Locator, button: 'left' | 'right' = 'left') {
    await opener.click({ button });
    await expect(page.locator('.menu')).toBeVisible();
    await page.keyboard.press('ArrowDown');
    // Only a look at the whole page shows whether a menu is inside a landmark.
    await expectAccessible(page, view, view === 'File' || view === 'a context menu' ? undefined : '.menu');
    await page.keyboard.press('Escape');
    await expect(page.locator('.menu'), view).toBeHidden();
    await expect(opener, view).toBeFocused();
  }
  for (const name of ['File', 'Edit', 'View', 'Help'])
    await expectAccessibleMenu(name, page.getByRole('button', { name, exact: true }));
  await expectAccessibleMenu('a context menu', designer.card('b'), 'right');
  await expectAccessibleMenu('the findings of a node', designer.card('b').getByRole('button', { name: /problem/ }));
  await designer.card('b').click();
  await expectAccessibleMenu('the fields to add', designer.inspector.getByRole('button', { name: 'Add field' }));

  await designer.inspector.getByRole('button', { name: 'Duplicate' }).hover();
  await expect(page.locator('.tip')).toBeVisible();
  await expectAccessible(page, 'a tip');
  await page
    .locator('#file-picker')
    .setInputFiles({ name: 'x.zip', mimeType: 'application/zip', buffer: Buffer.from('x') });
  await page.locator('.notice').hover();
  await expectAccessible(page, 'a notice', '.notices');
});

test('axe finds no violation in a shared link, on a desktop or a phone', async ({ designer, page }) => {
  await designer.openText(FAULTY);
  await page.goto(await sharedLink(page));
  await expect(page.getByRole('list', { name: 'Nodes' })).toBeVisible();
  await expectAccessible(page, 'a shared link');
  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole('list', { name: 'Nodes' }).getByRole('button', { name: 'b' }).click();
  await expect(page.getByRole('list', { name: 'Comes from' })).toBeInViewport();
  await expectAccessible(page, 'a node on a phone');
  await page.getByRole('tab', { name: 'Text' }).click();
  await expectAccessible(page, 'the text on a phone');
});

// Monaco remembers Ctrl+M for as long as the page is loaded.
freshTest('Tab goes round the whole page, and each stop shows that it has the focus', async ({ designer, page }) => {
  await designer.openText(FAULTY);
  await designer.card('a').click();
  await expect(designer.editor).toBeVisible();
  const first = page.getByRole('button', { name: 'File', exact: true });
  await first.focus();
  const unmarked: string[] = [];
  const regions = new Set<string | null | undefined>();
  let stops = 0;
  do {
    // In the text Tab indents, until Ctrl+M makes it move on.
    if ((await page.locator('.monaco-editor:focus-within').count()) > 0) await page.keyboard.press('Control+m');
    await page.keyboard.press('Tab');
    const stop = await page.evaluate(() => {
      const element = document.activeElement as HTMLElement;
      const look = () =>
        [element.parentElement!, element, ...element.querySelectorAll('*')]
          .flatMap((part) =>
            [null, '::after'].map((pseudo) => {
              const { outlineStyle, outlineWidth, boxShadow, backgroundColor, stroke } = getComputedStyle(part, pseudo);
              return [outlineStyle === 'none' ? '0px' : outlineWidth, boxShadow, backgroundColor, stroke];
            }),
          )
          .join();
      // The body stands for the browser's own controls, and the text has its cursor.
      if (element === document.body || element.closest('.monaco-editor')) return {};
      const focused = look();
      element.blur();
      const isMarked = look() !== focused;
      element.focus();
      return {
        region: element.closest('section')?.ariaLabel,
        fault: isMarked ? undefined : element.outerHTML.slice(0, 140),
      };
    });
    regions.add(stop.region);
    if (stop.fault) unmarked.push(stop.fault);
  } while (++stops < 150 && !(await first.evaluate((button) => button.matches(':focus'))));
  await expect(first).toBeFocused();
  expect([...regions]).toEqual(expect.arrayContaining(['Inspector', 'Problems']));
  expect(unmarked).toEqual([]);
});

test('with reduced motion nothing is animated, and the view moves in one step', async ({ designer, page }) => {
  await designer.openText(FAULTY);
  const spinning = () =>
    page.evaluate(() => {
      const spinner = document.body.appendChild(Object.assign(document.createElement('p'), { className: 'spin' }));
      const count = spinner.getAnimations().length;
      spinner.remove();
      return count;
    });
  expect(await spinning()).toBe(1);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await spinning()).toBe(0);

  const viewport = page.locator('.react-flow__viewport');
  const views = await viewport.evaluateHandle((element) => {
    const seen = new Set([element.style.transform]);
    new MutationObserver(() => seen.add(element.style.transform)).observe(element, { attributes: true });
    return seen;
  });
  const moves = ['Zoom in', 'Zoom out', 'Zoom out', 'Fit'];
  for (const move of moves) await fromMenu(page, 'View', move);
  const count = await views.evaluate((seen) => seen.size);
  expect(count).toBeGreaterThan(1);
  expect(count).toBeLessThanOrEqual(moves.length + 1);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test('markup in a name, prompt or description stays text', async ({ designer, page }) => {
  const markup = '<img id=injected src=x onerror=alert(1)>';
  const step = {
    name: markup,
    value_schema: { type: 'object', properties: { [markup]: { type: 'string', description: markup } } },
    action: { kind: 'Pool', instructions: { inline: markup } },
    next: [`${markup}2`],
  };
  await designer.openText(JSON.stringify({ entrypoint: markup, steps: [step] }), 'markup.json');
  await designer.card(markup).click();
  await expect(designer.field('Instructions')).toHaveValue(markup);
  await expect(designer.problems).toContainText(`${markup}2`);
  await page.getByRole('button', { name: 'Dry run' }).click();
  await expect(page.getByRole('region', { name: 'Dry run' })).toContainText(markup);
  await fromPalette(page, 'Export');
  await expect(page.getByRole('dialog').locator('.view-line').first()).toBeVisible();
  await expect(page.locator('#injected')).toHaveCount(0);
});

freshTest('the policy of the page refuses an inline script', async ({ page }) => {
  await page.goto('./');
  await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow(/Content Security Policy/);
});
