import { expect, test, type Designer } from './support/designer';

const DESIGN = `topology desk : [pipeline] {
  schemas {
    schema grade {
      mark: good | poor
    }
  }
  agent judge {
    model: opus
    outputs: grade
  }
  agent writer {
    model: sonnet
  }
  agent filer {
    model: haiku
  }
  flow {
    judge -> writer [when judge.mark == poor]
    judge -> filer [when judge.mark == good]
  }
}
`;

async function renameWord({ page, editor }: Designer, word: string, name: string) {
  await editor.click({ position: { x: 60, y: 20 } });
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('Control+f');
  await page.keyboard.type(word);
  await expect(editor.locator('.find-widget .matchesCount')).toContainText('1 of');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('F2');
  await expect(editor.locator('.rename-box input')).toBeFocused();
  await page.keyboard.type(`${name}\n`);
}

test('F2 in a generated schema renames in the design, and a refusal is not announced as a success', async ({
  designer,
  page,
}) => {
  await designer.openText(DESIGN);
  await renameWord(designer, 'poor', 'good');
  await expect(page.getByText('"poor" was not renamed. good is already a value.')).toBeVisible();
  await expect(page.locator('.monaco-aria-container')).not.toContainText('Successfully');

  await page.getByRole('tab', { name: 'JSON' }).click();
  await expect(designer.editor).toContainText('"name"');
  await renameWord(designer, 'mark": {', 'look');
  await expect(page.getByText('Renamed "mark" to "look".')).toBeVisible();
  expect(await designer.text()).toBe(DESIGN.replaceAll('mark', 'look'));
});

test('a field that is typed over in the DSL view takes its description and conditions along', async ({
  designer,
  page,
}) => {
  await designer.openText(DESIGN);
  await designer.showInspector();
  await designer.inspector.getByRole('button', { name: /^grade/ }).click();
  const studio = page.getByRole('dialog');
  await studio.getByRole('button', { name: 'Details of mark' }).click();
  await studio.getByRole('group', { name: 'Rules of mark' }).getByLabel('Description').fill('By eye');
  await studio.getByRole('tab', { name: 'DSL' }).click();
  await studio.locator('.view-line').getByText('mark').click();
  await page.keyboard.press('Home');
  await page.keyboard.press('Control+Shift+ArrowRight');
  await page.keyboard.type('look');
  await expect(designer.canvas).toContainText('look');
  const text = await designer.text();
  expect(text).toContain('[when judge.look == poor]');
  expect(text).toMatch(/"look":\{[^}]*"description":"By eye"/);
});
