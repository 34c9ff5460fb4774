import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test } from './support/designer';

const LOOP = `topology loop : [pipeline] {
  agent writer {
    model: sonnet
    prompt {
      Write <b>it</b> down.
    }
  }
  agent editor {
    model: opus
    retry: 1
    outputs {
      verdict: approve | revise
    }
  }
  agent publisher {
    model: haiku
  }
  agent medic {
    model: haiku
  }
  agent island {
    model: haiku
    invocation: manual
  }
  flow {
    writer -> editor
    editor -> writer [when editor.verdict == revise, max 2]
    editor -> publisher [when editor.verdict == approve]
    editor -x[Timeout]-> medic
  }
}
`;
const pool = (name, rest) => ({ name, action: { kind: 'Pool', instructions: { inline: `Do ${name}.` } }, ...rest });
const counted = { type: 'object', required: ['count'], properties: { count: { type: 'integer', minimum: 1 } } };
const CONFIG = JSON.stringify({
  entrypoint: 'Sort',
  options: { max_retries: 1 },
  steps: [
    pool('Sort', { value_schema: counted, next: ['Pack'], finally: { kind: 'Command', script: 'tidy.sh' } }),
    pool('Pack', { value_schema: counted }),
  ],
});

async function openPanel(page: Page) {
  await page.getByRole('button', { name: 'Dry run' }).click();
  const panel = page.getByRole('region', { name: 'Dry run' });
  const due = (name: string) => expect(panel.getByRole('region', { name: `Turn of ${name}` })).toBeVisible();
  const press = (name: string | RegExp) => panel.getByRole('button', { name, exact: true }).click();
  return { panel, due, press, attempts: panel.getByRole('list', { name: 'Attempts' }).getByRole('listitem') };
}

test('steps through a loop, and shows it on the canvas', async ({ designer, page }) => {
  await designer.openText(LOOP);
  const { panel, due, press, attempts } = await openPanel(page);
  await expect(designer.card('writer')).toContainText('its turn');
  await panel.getByRole('tab', { name: 'Prompt' }).click();
  await expect(panel).toContainText('Write <b>it</b> down.');
  await panel.getByRole('tab', { name: 'Form' }).click();
  await press('Step');
  await due('editor');
  await press(/^writer verdict == revise/);
  await due('writer');
  await expect(designer.canvas.locator('.run-mark.on-line')).toHaveText(['1 of 2', 'verdict is "revise"', 'no error']);
  await press('Step');
  await panel.getByLabel('verdict', { exact: true }).selectOption('approve');
  await press('Step');
  await due('publisher');
  await press('Back');
  await expect(attempts).toHaveCount(3);
  await press('Play');
  await expect(panel).toContainText('The run finished.');
  await expect(panel.getByRole('group', { name: 'Controls' })).toBeFocused();
  await expect(panel).toContainText('Never ran: medic, island');
  await expect(designer.card('writer')).toContainText('ran ×2');
  await expect(designer.card('medic')).toContainText('never ran');
  const loopMark = await page.locator('.run-mark', { hasText: '1 of 2, then' }).boundingBox();
  const loopLabel = await page.locator('.line-label[data-back]').boundingBox();
  expect(loopMark!.width).toBeLessThan(loopLabel!.width + 10);
  await press('Reset');
  await due('writer');
  await press('Back to the inspector');
  await expect(page.locator('.run-mark')).toHaveCount(0);
});

test('a failure is retried, and a timeout takes its error edge', async ({ designer, page }) => {
  await designer.openText(LOOP);
  const { panel, due, press } = await openPanel(page);
  await press('Step');
  await due('editor');
  await press('Fail…');
  await page.getByRole('menuitem', { name: 'Any other error' }).click();
  await expect(designer.card('editor')).toContainText('try 2 of 2');
  await press('Time out');
  await due('medic');
  await expect(panel).toContainText('No retry is left.');
});

test('Barnum: checks the start value and each response, and shows hooks', async ({ designer, page }) => {
  await designer.openText(CONFIG, 'c.json');
  const { panel, due, press, attempts } = await openPanel(page);
  const count = panel.getByRole('group', { name: 'Start' }).getByLabel('count');
  await count.fill('0');
  await expect(panel).toContainText(/skipped.*Barnum 0\.2\.4 aborts the run/);
  await count.fill('12');
  await panel.getByRole('tab', { name: 'Raw' }).click();
  await panel
    .getByLabel('Raw response')
    .fill('[{"kind": "Pack", "value": {"count": 1}}, {"kind": "Pack", "value": {}}]');
  await press('Step');
  await expect(attempts.first()).toContainText(
    'Item [1] does not fit the value_schema of Pack. "count" is required, but is missing.',
  );
  await panel.getByRole('tab', { name: 'Form' }).click();
  await press('Task for Pack');
  await panel.getByRole('group', { name: 'Task 2' }).getByLabel('count').fill('many');
  await expect(panel.getByRole('alert')).toHaveText('"count" must be a whole number, but is "many".');
  await press('Remove task 2');
  await press('Step');
  await due('Pack');
  await press('Step');
  await expect(attempts.last()).toContainText('finally of Sort would run tidy.sh');
});

test('take me here goes to a node, or says why it cannot', async ({ designer, page }) => {
  await designer.openText(LOOP);
  const { panel, due, press, attempts } = await openPanel(page);
  await designer.card('medic').click();
  await press('Take me here');
  await due('medic');
  await expect(attempts).toHaveCount(3);
  await designer.card('island').click();
  await page.keyboard.press('t');
  await expect(panel).toContainText('No path leads from writer to island.');
});

test('a scenario is kept, follows a rename, fails when the design changes, and runs in the command', async ({
  designer,
  page,
}, info) => {
  await designer.openText(LOOP);
  const { panel, press } = await openPanel(page);
  await press('Play');
  await press('Save as scenario');
  await press('Save as scenario');
  await expect(page.getByText('This run is kept already').first()).toBeVisible();
  const verdict = (name: string) =>
    expect(panel.getByRole('list', { name: 'Scenarios' }).getByRole('img', { name })).toBeVisible();
  await verdict('Passing');
  await expect(panel.getByRole('list', { name: 'Edges not covered' })).toContainText('editor -x[Timeout]-> medic');

  await designer.card('publisher').click();
  await page.keyboard.press('F2');
  await designer.typeName('printer');
  await press('Back to the inspector');
  await designer.card('editor').click();
  for (const [label, text] of [
    ['Value 1', 'print'],
    ['Name of verdict', 'ruling'],
  ]) {
    await designer.field(label).fill(text);
    await page.keyboard.press('Enter');
  }
  await designer.settled();
  await page.reload();
  await openPanel(page);
  await verdict('Passing');
  writeFileSync(info.outputPath('loop.at'), await designer.text());
  writeFileSync(
    info.outputPath('loop.at.scenarios.json'),
    await designer.downloaded(() => press('Download scenarios')),
  );
  expect(
    execFileSync('node', ['dist/cli/main.js', 'dry-run', info.outputPath('loop.at')], { encoding: 'utf8' }),
  ).toContain('1 of 1 scenario passed.');

  await designer.card('printer').click();
  await page.keyboard.press('Delete');
  await verdict('Failing');
  await expect(panel).toContainText('should be printer');
  await expect(page.getByRole('button', { name: 'Dry run 1 failing' })).toBeVisible();
  await page.keyboard.press('Control+z');
  await verdict('Passing');
});

test('a click on a branch keeps the form, and no scenario passes while a linked file is missing', async ({
  designer,
  page,
}) => {
  await designer.openText(CONFIG.replace('{"inline":"Do Pack."}', '{"link":"pack.md"}'), 'c.json');
  const { panel, due, press } = await openPanel(page);
  const count = panel.getByRole('group', { name: 'Task 1' }).getByLabel('count');
  await count.fill('0');
  await press('Pack');
  await expect(panel).toContainText('This response would be refused.');
  await count.fill('77');
  await press('Pack');
  await due('Pack');
  await panel.getByRole('tab', { name: 'Prompt' }).click();
  await expect(panel).toContainText('"count": 77');
  await press('Step');
  await press('Save as scenario');
  await expect(panel.getByRole('img', { name: 'Not replayed' })).toBeVisible();
  await expect(panel).toContainText(/until this is mended: .*pack\.md/);
});

test('the open run and its form follow a rename, and its undo', async ({ designer, page }) => {
  await designer.openText(LOOP);
  const { panel, due, press, attempts } = await openPanel(page);
  await due('writer');
  await press('Step');
  await due('editor');
  await press(/^writer verdict == revise/);
  await due('writer');
  await press('Step');
  await panel.getByLabel('verdict', { exact: true }).selectOption('revise');

  await designer.goToLine(12);
  await page.keyboard.press('F2');
  await expect(designer.editor.locator('.rename-box input')).toBeFocused();
  await page.keyboard.type('redo\n');
  await expect(panel.getByRole('button', { name: /^writer verdict == redo/ })).toBeVisible();
  await expect(attempts).toHaveCount(3);
  await expect(panel.getByLabel('verdict', { exact: true }).locator(':checked')).toHaveText('redo');

  await page.keyboard.press('Control+z');
  await expect(panel.getByRole('button', { name: /^writer verdict == revise/ })).toBeVisible();
  await expect(attempts).toHaveCount(3);
});

test('presses of Step that come faster than the engine all count', async ({ designer, page }) => {
  await designer.openText(LOOP);
  const { panel, due, attempts } = await openPanel(page);
  await due('writer');
  await panel.getByRole('button', { name: 'Step' }).click({ clickCount: 3 });
  await expect(attempts).toHaveCount(3);
});

test('a gate shows its script, and passes or fails', async ({ designer, page }) => {
  const gate =
    '  gates {\n    gate lint {\n      after: writer\n      before: editor\n      run: "lint.sh"\n    }\n  }\n';
  await designer.openText(LOOP.replace('  flow {', `${gate}  flow {`));
  const { panel, due, press } = await openPanel(page);
  await press('Step');
  await due('lint');
  await expect(panel).toContainText('lint.sh');
  await press('Pass');
  await due('editor');
  await press('Back');
  await due('lint');
  await press('Fail');
  await expect(panel).toContainText('Never ran: editor');
  await press('Back');
  await press('Pass');
  await due('editor');
});
