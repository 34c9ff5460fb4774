import type { Locator } from '@playwright/test';
import { generatedAt } from './bench/graphs';
import { expectAccessible } from './support/axe';
import { expect, test } from './support/designer';
import { fromMenu, fromPalette, sharedLink } from './support/documents';

/** A list of up to 100 rows is drawn whole. */
const COUNT = 120;
const NUMBERS = Array.from({ length: COUNT }, (_, index) => index + 1);
const each = (line: (number: number) => string) => NUMBERS.map(line).join('\n');

/** One agent that leads to all the others, which share a schema. */
const HUB = `topology hub : [fan-out] {
  schemas {
    wide {
${each((number) => `field-${number}: string`)}
    }
${each((number) => `shape-${number} {\n score: number\n }`)}
  }
${each((number) => `skill skill-${number} { description: "Helps" }`)}
  agent hub { model: opus }
${each((number) => `agent spoke-${number} {\n model: haiku\n outputs: shape-${COUNT}\n }`)}
  flow {
${each((number) => `hub -> spoke-${number}`)}
  }
}
`;

const rowsOf = (list: Locator) => list.locator('> li');
const rowAt = (list: Locator, place: number) => list.locator(`> li[aria-posinset="${place}"]`);

/** Checks that few of its rows are drawn, goes to its end by key, and gives the last row. */
async function lastRowOf(list: Locator, count = COUNT) {
  await expect(rowsOf(list).first()).toHaveAttribute('aria-setsize', String(count));
  const button = rowAt(list, 1).getByRole('button').first();
  await ((await button.count()) > 0 ? button : list).press('End');
  await expect(rowAt(list, count)).toBeInViewport({ ratio: 0.9 });
  await expect(rowAt(list, count - 1)).toBeInViewport();
  expect(await rowsOf(list).count()).toBeLessThan(50);
  return rowAt(list, count);
}

test('problems: the wheel and Tab reach any row, and the focus survives scrolling', async ({ designer, page }) => {
  // Without their conditions the loops get no notes, so that each agent has one problem.
  const unconditional = generatedAt(COUNT).replaceAll(/ \[when [^,\]]*\]|when [^,\]]*, | {4}outputs \{[^}]*\}\n/g, '');
  await designer.openText(unconditional.replaceAll('    tools:', '    timeout: soon\n    tools:'));
  const list = designer.problems.getByRole('list').first();
  const buttonAt = (place: number) => rowAt(list, place).getByRole('button').first();
  await buttonAt(1).focus();
  await expect(rowAt(list, 25)).toHaveCount(0);
  for (let presses = 0; presses < 24; presses++) await page.keyboard.press('Tab');
  await expect(buttonAt(25)).toBeFocused();
  await expect(buttonAt(25)).toBeInViewport();

  await buttonAt(25).hover();
  await page.mouse.wheel(0, 3000);
  await expect(rowAt(list, 28)).toHaveCount(0);
  await expect(buttonAt(25)).toBeFocused();
  await page.keyboard.press('Shift+Tab');
  await expect(buttonAt(24)).toBeFocused();
  await expect(buttonAt(24)).toBeInViewport();

  await lastRowOf(list);
  await expectAccessible(page, 'many problems', '[aria-label="Problems"]');
  await page.keyboard.press('Enter');
  await expect(designer.field('Name')).toHaveValue(/-120$/);

  await fromPalette(page, 'Find a node');
  await expect(page.getByRole('dialog')).toContainText('the best 60 of 120');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(60);
});

test('the changes and findings of a review, and the report of an export', async ({ designer, page }) => {
  const before = generatedAt(COUNT);
  await designer.openText(before.replaceAll('    tools:', '    timeout: soon\n    tools:'));
  await fromMenu(page, 'File', 'Compare with…');
  await page
    .getByRole('dialog')
    .locator('[type="file"]')
    .setInputFiles({ name: 'old.at', mimeType: 'text/plain', buffer: Buffer.from(before) });
  await page.getByRole('button', { name: 'The old version' }).click();
  const pane = page.getByRole('region', { name: 'Changes' });
  const changes = pane.getByRole('list', { name: 'Changes' });
  const findings = pane.getByRole('group', { name: 'New findings' }).getByRole('list');
  await expect(findings).toBeAttached();
  await page.keyboard.press('p');
  await expect(pane.getByRole('status')).toHaveText('120 of 120');
  await expect(rowAt(changes, COUNT).locator('.review-row')).toHaveAttribute('aria-current', 'true');
  await expect(rowAt(changes, COUNT)).toBeInViewport({ ratio: 0.9 });
  expect(await rowsOf(changes).count()).toBeLessThan(50);
  await rowAt(changes, COUNT - 1).click();
  await page.keyboard.press('ArrowUp');
  await expect(rowAt(changes, COUNT - 2).locator('.review-row')).toBeFocused();
  const finding = (await lastRowOf(findings)).getByRole('button');
  await page.keyboard.press('Enter');
  await expect(finding).toHaveAttribute('aria-current', 'true');
  await expectAccessible(page, 'many changes', '[aria-label="Changes"]');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('radio', { name: /JSON/ }).first().check();
  const carried = page.getByRole('region', { name: 'Carried' });
  await carried.getByRole('button', { name: /^Carried/ }).click();
  await carried.getByRole('button', { name: /^119 elements/, expanded: false }).click();
  await lastRowOf(carried.getByRole('list').getByRole('list'), COUNT - 1);
  await expectAccessible(page, 'a long report', '.report');
  await page.keyboard.press('Enter');
  await expect(designer.field('Name')).toHaveValue(/-120$/);
});

test('sections, named schemas, their uses and their fields', async ({ designer, page }) => {
  await designer.openText(HUB);
  await designer.showInspector();
  const { inspector } = designer;
  const section = await lastRowOf(inspector.locator('.entries > ul').first(), COUNT + 1);
  await page.keyboard.press('Enter');
  await expect(section.getByLabel('Name')).toHaveValue('skill-120');
  await lastRowOf(inspector.getByRole('list', { name: 'Schemas' }), COUNT + 1);
  await page.keyboard.press('Enter');

  const studio = page.getByRole('dialog', { name: 'Schema studio' });
  const schemas = studio.getByRole('navigation').getByRole('list');
  await expect(studio.getByLabel('Schema name')).toHaveValue('shape-120');
  await expect(schemas.locator('[aria-current="true"]')).toBeInViewport();
  expect(await rowsOf(schemas).count()).toBeLessThan(50);
  await expect(await lastRowOf(studio.getByRole('list', { name: 'Used by' }))).toContainText('spoke-120');
  await expectAccessible(page, 'many schemas', '[role="dialog"]');
  await studio.getByRole('button', { name: 'Remove schema' }).click();
  await expect(await lastRowOf(page.getByRole('list', { name: 'What would break' }))).toContainText('spoke-120');
  await page.getByRole('button', { name: 'Cancel' }).click();

  await rowAt(schemas, COUNT + 1)
    .getByRole('button')
    .press('Home');
  await page.keyboard.press('Enter');
  await lastRowOf(studio.locator('.schema-fields > ul'));
  await page.keyboard.press('ArrowUp');
  await expect(studio.getByLabel('Move field-120', { exact: true })).toBeFocused();
  const type = studio.getByLabel('Type of field-120');
  expect(await type.locator('option').count()).toBeLessThan(20);
  await type.focus();
  await type.selectOption('shape-120');
  await studio.getByRole('button', { name: 'New field' }).click();
  await page.keyboard.type('last');
  await page.keyboard.press('Enter');
  await expect(studio.getByLabel('Name of last')).toBeFocused();
  await page.keyboard.press('Escape');
  expect(await designer.text()).toMatch(/field-120: shape-120\s+field-119: string\s+last: string/);
});

test('the scenarios, uncovered edges and trace of a dry run', async ({ designer, page }) => {
  await designer.openText(HUB);
  await page.getByRole('button', { name: 'Dry run' }).click();
  const panel = page.getByRole('region', { name: 'Dry run' });
  await expect(panel.getByLabel('Start at')).toHaveValue('hub');
  expect(await panel.locator('option').count()).toBeLessThan(60);

  const short = NUMBERS.slice(1).map(() => ({ start: [{ kind: 'spoke-1', value: {} }], responses: {} }));
  const buffer = Buffer.from(
    JSON.stringify({ scenarios: [...short, { name: 'All', start: [{ kind: 'hub', value: {} }], responses: {} }] }),
  );
  await panel.locator('[type="file"]').setInputFiles({ name: 's.json', mimeType: 'application/json', buffer });
  await lastRowOf(panel.getByRole('list', { name: 'Scenarios' }));
  await page.keyboard.press('Enter');
  const trace = panel.getByRole('list', { name: 'Attempts' });
  await expect(rowAt(trace, COUNT + 1)).toBeInViewport();
  await expect(panel.getByRole('button', { name: 'Save as scenario' })).toBeInViewport();
  expect(await rowsOf(trace).count()).toBeLessThan(50);
  await expectAccessible(page, 'a long run', '[aria-label="Dry run"]');
  await rowAt(trace, COUNT + 1)
    .getByRole('button')
    .press('Home');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('region', { name: 'Turn of spoke-1' })).toBeVisible();
  await expect(rowsOf(trace)).toHaveCount(1);

  await panel.getByRole('button', { name: 'Remove All' }).click();
  await lastRowOf(panel.getByRole('list', { name: 'Edges not covered' }));
  await page.keyboard.press('Enter');
  await panel.getByRole('button', { name: 'Back to the inspector' }).click();
  await expect(designer.field('To')).toHaveValue('spoke-120');
});

test('linked files, and the instructions that a rename changes', async ({ designer, page }) => {
  const steps = NUMBERS.map((number) => ({
    name: `Ask${number}`,
    value_schema: { link: `schema-${number}.json` },
    action: { kind: 'Pool', instructions: { inline: 'Send {"kind": "Ship"}' } },
    next: ['Ship'],
  }));
  await designer.openText(JSON.stringify({ steps: [...steps, { name: 'Ship' }] }), 'many.json');
  await fromMenu(page, 'File', 'Linked files');
  await lastRowOf(page.getByRole('list', { name: 'Files' }));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('schema-120.json is missing');
  await page.keyboard.press('Escape');

  await fromPalette(page, 'Ship');
  await designer.field('Name').fill('Post');
  await page.keyboard.press('Enter');
  await expect(await lastRowOf(page.getByRole('list', { name: 'Changes to instructions' }))).toContainText('Ask120');
  await expectAccessible(page, 'a long rename', '[role="dialog"]');
});

test('the nodes and edges of a shared link, on a phone', async ({ designer, page }) => {
  await designer.openText(HUB);
  const link = await sharedLink(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(link);
  const details = page.getByRole('tabpanel');
  await lastRowOf(details.getByRole('list', { name: 'Nodes' }), COUNT + 1);
  expect(await details.getByRole('listitem').count()).toBeLessThan(100);
  await page.keyboard.press('Enter');
  await details.getByRole('list', { name: 'Comes from' }).getByRole('button').click();
  await lastRowOf(details.getByRole('list', { name: 'Leads to' }));
  await expectAccessible(page, 'many edges', '[role="tabpanel"]');
  await page.keyboard.press('Enter');
  await expect(details.getByRole('heading', { name: 'spoke-120' })).toBeInViewport();
  await expect(details).toBeFocused();
});
