import { expectAccessible } from './support/axe';
import { expect, test } from './support/designer';
import { chooseItem } from './support/documents';

const LOOP = `topology notes : [] {
  agent editor {
    model: opus
    outputs { verdict: approve | revise }
  }
  # Ask the team about the tone.
  agent writer {
    description: "Drafts the notes"
    model: sonnet
  }
  agent publisher { model: haiku }
  flow {
    writer -> editor
    editor -> writer [when editor.verdict == revise, max 3]
    editor -> publisher [when editor.verdict == approve]
  }
}
`;
const SCENARIO = { name: 'Sent back once', responses: { editor: [{ verdict: 'revise' }, { verdict: 'approve' }] } };

test('the keys walk the flow and a scenario, also in a shared link', async ({ designer, page }) => {
  const files = { 'notes.at': LOOP, 'notes.at.scenarios.json': JSON.stringify(SCENARIO) };
  await page
    .locator('#file-picker')
    .setInputFiles(Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) })));
  await designer.settled();
  const show = page.getByRole('dialog', { name: 'Presentation' });
  const title = show.getByRole('region', { name: 'Caption' }).getByRole('heading', { level: 2 });

  await designer.card('editor').click();
  await page.keyboard.press('p');
  await expect(title).toHaveText('editor');
  await page.keyboard.press('ArrowLeft');
  await expect(show).toContainText(/Drafts the notes.*Ask the team about the tone/);
  await expect(show.locator('[data-light="here"]')).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Delete');
  await page.keyboard.press('End');
  await expect(title).toHaveText('publisher');
  await page.keyboard.press('Escape');
  await expect(designer.card('editor')).toBeFocused();
  expect(await designer.text()).toBe(LOOP);

  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect(page.locator('.notice')).toContainText('Copied');
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.getByRole('button', { name: 'Present' }).click();
  await show.getByRole('button', { name: 'The whole flow' }).click();
  await chooseItem(page, 'Sent back once');
  await expect(show).toContainText('5 steps');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await expect(show).toContainText('"verdict": "revise"');
  await expectAccessible(page, 'a presentation', '.presentation');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Present' })).toBeFocused();
});
