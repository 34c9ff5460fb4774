import { expect, test } from './support/designer';

const BAKERY = `topology bakery : [pipeline] {
  # --- Agents ---
  # Mixes the dough.
  agent mixer {
    model: opus
  }
  agent baker {
    model: opus
  }
  agent seller {
    model: opus
  }
  flow {
    # While it is warm.
    baker -> seller
    mixer -> baker
  }
}
`;

test('notes are written as comments, and a TODO is listed', async ({ designer, page }) => {
  await designer.openText(BAKERY);
  await expect(designer.card('mixer').getByText('Mixes the dough.')).toBeVisible();
  await page.locator('.line-note').hover();
  await expect(page.getByRole('note')).toHaveText('While it is warm.');

  await designer.card('baker').click();
  await page.keyboard.press('n');
  await page.getByRole('dialog').getByRole('textbox').fill('TODO: a hotter oven');
  await page.keyboard.press('Enter');
  await expect(designer.card('baker')).toBeFocused();
  await page.keyboard.press('Shift+N');
  await page.getByRole('dialog').getByRole('textbox').fill('Closed on Monday');
  await page.keyboard.press('Enter');
  await page.locator('.sticky').dblclick();
  await page.getByRole('dialog').getByRole('textbox').fill('Closed on Sunday');
  await page.keyboard.press('Enter');
  expect(await designer.text()).toBe(
    `${BAKERY.replace('  agent baker', '  # TODO: a hotter oven\n  agent baker')}\n# Note: Closed on Sunday\n`,
  );

  await page.locator('.sticky').click();
  await page.keyboard.press('Control+d');
  await expect(page.locator('.sticky')).toHaveCount(2);
  await page.keyboard.press('Delete');
  await expect(page.locator('.sticky')).toHaveCount(1);

  await page.getByRole('button', { name: '1 TODO' }).click();
  await page.getByRole('option', { name: /a hotter oven/ }).click();
  await expect(designer.field('Name')).toHaveValue('baker');
});

test('a frame moves its nodes, and stays folded over a reload', async ({ designer, page }) => {
  await designer.openText(BAKERY);
  await designer.card('mixer').click();
  await designer.card('baker').click({ modifiers: ['Shift'] });
  await page.keyboard.press('Control+g');
  await page.getByRole('dialog').getByRole('textbox').fill('Kitchen');
  await page.keyboard.press('Enter');

  const leftOf = async (name: string) => (await designer.card(name).boundingBox())!.x;
  const offset = async (name: string) => Math.round((await leftOf(name)) - (await leftOf('seller')));
  const [mixer, baker] = [await offset('mixer'), await offset('baker')];
  const title = (await page.locator('.frame-title').boundingBox())!;
  await designer.drag({ x: title.x + 20, y: title.y + 8 }, { x: title.x - 80, y: title.y + 8 });
  const moved = [await offset('mixer'), await offset('baker')];
  expect([moved[0]! - mixer, moved[1]! - baker]).toEqual([-100, -100]);

  await page.getByRole('button', { name: 'Fold Kitchen' }).click();
  await expect(designer.card('mixer')).toHaveCount(0);
  await expect(designer.edge('baker', 'seller')).toBeAttached();
  await page.reload();
  await designer.settled();
  // The first selection opens the inspector, which moves the canvas for a frame.
  await designer.card('Kitchen').click();
  await expect(designer.field('Name')).toHaveValue('Kitchen');
  await designer.card('Kitchen').dblclick();
  await expect(designer.card('mixer')).toBeVisible();
  expect([await offset('mixer'), await offset('baker')]).toEqual(moved);
  expect((await designer.text()).match(/# Frame: Kitchen\n {2}agent/g)).toHaveLength(2);
});
