import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, test } from './support/designer';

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

/** Looks at the page in both themes; at the open dialog or menu alone, if there is one. */
async function expectAccessible(page: Page, view: string, overlay?: string) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await (overlay ? axe.include(overlay) : axe).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html, any }) => `${id}: ${html.slice(0, 140)} ${any[0]?.message ?? ''}`),
    );
    expect.soft(found, `${view}, ${colorScheme}`).toEqual([]);
  }
}

async function run(page: Page, command: string) {
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill(command);
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(command);
  await page.keyboard.press('Enter');
}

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
  await page.locator('.link-label').first().click();
  await page.getByRole('tab', { name: 'JSON' }).click();
  await expect(designer.editor).toContainText('"next"');
  await expectAccessible(page, 'an edge and the mirror');
  await page.getByRole('button', { name: 'Dry run' }).click();
  await page.getByRole('button', { name: 'Legend' }).click();
  await expect(page.getByRole('region', { name: 'Dry run' }).getByRole('button').first()).toBeVisible();
  await expectAccessible(page, 'a dry run and the legend');
  await run(page, 'Examples and recent');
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
    await run(page, command);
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
  await run(page, 'Compare with');
  await expect(page.getByRole('dialog').getByRole('button', { name: /Saved version/ })).toBeVisible();
  await expectAccessible(page, 'choosing a version', '[role="dialog"]');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Saved version/ })
    .click();
  await expectAccessibleDialog(page, 'the review', '.view-line');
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
  await run(page, 'Export');
  await expect(page.getByRole('dialog').locator('.view-line').first()).toBeVisible();
  await expect(page.locator('#injected')).toHaveCount(0);
});

test('the policy of the page refuses an inline script', async ({ page }) => {
  await page.goto('./');
  await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow(/Content Security Policy/);
});
