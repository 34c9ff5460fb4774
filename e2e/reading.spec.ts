import { expect, test, type Designer } from './support/designer';

const DESK = `topology desk : [pipeline] {
  agent planner { model: opus
    writes: ["work/plan.md"]
    outputs: { size: small | large }
  }
  agent coder { model: sonnet
    tools: [Read, Bash]
    reads: ["work/plan.md"]
  }
  agent scribe { model: haiku }
  agent auditor { model: opus
    reads: ["work/plan.md"]
  }
  flow {
    planner -> [coder, scribe]
    coder -> auditor
  }
}
`;

const namesOf = ({ canvas }: Designer, mark: string) => canvas.locator(`.card[data-run="${mark}"] .card-name`);

test('finds a node by tool or model, and highlights what is upstream or downstream', async ({ designer, page }) => {
  await designer.openText(DESK);
  await page.keyboard.press('Control+f');
  await page.getByRole('dialog').getByRole('combobox').pressSequentially('opus');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText([/^planner/, /^auditor/]);
  await page.getByRole('dialog').getByRole('combobox').fill('bash');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText([/^coder.*tool Bash/]);
  await page.keyboard.press('Enter');
  await expect(designer.field('Name')).toHaveValue('coder');

  await page.keyboard.press('d');
  await expect(namesOf(designer, 'lit')).toHaveText(['coder', 'auditor']);
  await expect(namesOf(designer, 'faded')).toHaveText(['planner', 'scribe']);
  await page.getByRole('button', { name: 'Highlight upstream' }).click();
  await designer.card('auditor').click();
  await expect(namesOf(designer, 'faded')).toHaveText(['scribe']);
  await expect(page.getByRole('status').getByText('2 nodes upstream')).toBeVisible();
  await page.keyboard.press('u');
  await expect(designer.canvas.locator('[data-run="lit"], [data-run="faded"]')).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('shows the data flow and a legend', async ({ designer, page }) => {
  await designer.openText(DESK);
  await page.getByRole('button', { name: 'Data flow' }).click();
  await expect(designer.card('planner')).toContainText('writes plan.md');
  await expect(designer.card('coder')).toContainText('reads plan.md');
  await expect(designer.canvas.locator('.run-mark')).toHaveText(['{size}, plan.md', '{size}']);
  await designer.card('planner').click();
  await expect(namesOf(designer, 'lit')).toHaveText(['coder', 'auditor']);
  await page.getByRole('button', { name: 'Legend' }).click();
  await expect(page.getByRole('region', { name: 'Legend' })).toContainText('Loops back');
});
