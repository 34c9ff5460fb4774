import { expect, test } from './support/designer';

const KITCHEN = `topology kitchen : [pipeline] {
  memory {
    store recipes {
      type: semantic
    }
  }
  agent mixer {
    model: opus
    memory: [recipes]
  }
  agent baker {
    model: opus
  }
  flow {
    mixer -> baker
  }
}
`;

test('a store is dragged onto an agent, renamed, and taken off again', async ({ designer, page }) => {
  await designer.openText(KITCHEN);
  const before = await designer.positions();
  await designer.drag(designer.card('recipes'), designer.card('baker'));
  await expect(page.getByRole('group', { name: 'baker uses recipes' })).toBeAttached();
  expect(await designer.positions()).toEqual(before);

  await designer.field('Name').fill('book');
  await page.keyboard.press('Enter');
  await expect(designer.card('book')).toHaveClass(/selected/);
  expect(await designer.positions()).toEqual(before);

  await designer.clickEdge(page.getByRole('group', { name: 'baker uses book' }));
  await page.keyboard.press('Delete');
  expect(await designer.text()).toBe(KITCHEN.replaceAll('recipes', 'book'));
});

test('a layer that is off leaves a mark, and stays off after a reload', async ({ designer, page }) => {
  await designer.openText(KITCHEN.replace('opus\n  }\n  flow', 'opus\n    memory: [recipes]\n  }\n  flow'));
  await page.getByRole('button', { name: 'Layers' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'What it uses' }).click();
  await page.keyboard.press('Escape');
  await designer.card('mixer').click();
  await expect(designer.card('baker')).toContainText('recipes');
  await designer.settled();
  await page.reload();
  await expect(designer.card('mixer').getByRole('img', { name: 'mixer uses recipes' })).toBeVisible();
  await expect(designer.cards).toHaveCount(2);
});
