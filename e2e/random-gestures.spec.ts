import { ORDER_JSON, REVIEW_AT } from '../src/core/document/convert/testing/samples';
import { layeredDiagram, LAYERS, type Layer } from '../src/core/diagram/layers';
import { frameKey } from '../src/core/diagram/notes';
import { withFolds } from '../src/core/diagram/folds';
import { hasSyntaxError } from '../src/core/model/reading';
import { readText } from '../src/core/testing/edit';
import { SEED } from '../src/core/testing/seed';
import { expect, test, type Designer } from './support/designer';
import { RandomUser } from './support/random-gestures';

const TURNS = Number(process.env.TEST_TURNS ?? 24);
const DOCUMENTS = { 'letters.at': REVIEW_AT.replaceAll('\n', '\r\n'), 'orders.json': `\uFEFF${ORDER_JSON}` };

/** The text that Save would download. Chromium drops downloads past ten a second, so this takes it a step earlier. */
async function savedText({ page }: Designer) {
  const save = await page.evaluateHandle(() => {
    const createObjectURL = URL.createObjectURL.bind(URL);
    const file = new Promise<Blob>((resolve) => {
      URL.createObjectURL = (blob: Blob) => {
        URL.createObjectURL = createObjectURL;
        resolve(blob);
        return createObjectURL(blob);
      };
    });
    return { file };
  });
  await page.keyboard.press('Control+s');
  return save.evaluate(async ({ file }) =>
    new TextDecoder('utf-8', { ignoreBOM: true }).decode(await (await file).arrayBuffer()),
  );
}

/** The page has worked its picture out edit by edit. It must be the one that a fresh reading of the text gives. */
async function expectCanvasToShow({ canvas }: Designer, text: string) {
  const reading = readText(text);
  expect(hasSyntaxError(reading), text).toBe(false);
  const drawn = () =>
    canvas
      .locator('[data-key]')
      .evaluateAll((all) =>
        all.map((element) => ({ key: element.dataset.key!, name: element.querySelector('.card-name')?.textContent })),
      );
  await expect(async () => {
    const shown = await drawn();
    const folded = new Map(shown.filter(({ key }) => key.startsWith(frameKey(''))).map(({ key }) => [key, true]));
    const wantedWith = (layers: readonly Layer[]) => {
      const { cards, lines } = withFolds(layeredDiagram(reading.topology, layers), folded);
      return [
        ...cards.map(({ key, kind, nameRows }) => ({ key, name: kind === 'note' ? undefined : nameRows.join('') })),
        ...lines.map(({ key }) => ({ key })),
      ];
    };
    // Any of the layers may be on.
    expect(shown, text).toEqual(expect.arrayContaining(wantedWith([])));
    expect(wantedWith(LAYERS), text).toEqual(expect.arrayContaining(shown));
  }).toPass({ timeout: 15_000 });
}

for (const [fileName, original] of Object.entries(DOCUMENTS)) {
  test(`random gestures on ${fileName} are drawn as they are written, and can all be undone`, async ({
    designer,
    page,
  }) => {
    test.setTimeout(TURNS * 10_000);
    const user = new RandomUser(designer, SEED + fileName.length * 1000);
    await designer.openText(original, fileName);
    await designer.showInspector();
    const [undo, redo] = ['Undo', 'Redo'].map((name) => page.locator('.header').getByRole('button', { name }));
    const texts = [original];

    try {
      for (let turn = 0; turn < TURNS; turn++) {
        await user.act(turn);
        await designer.settled();
        const text = await savedText(designer);
        await expectCanvasToShow(designer, text);
        if (text !== texts.at(-1)) texts.push(text);
        if (turn % 6 !== 5) continue;
        const positions = await designer.positions();
        await user.pressKeysElsewhere();
        expect([await savedText(designer), await designer.positions()]).toEqual([text, positions]);
      }
      expect(texts.length, 'gestures that changed the text').toBeGreaterThan(TURNS / 5);

      user.log.push('undo all');
      const passed = [texts.at(-1)!];
      while (await undo!.isEnabled()) {
        await page.keyboard.press('Control+z');
        passed.unshift(await savedText(designer));
        await expectCanvasToShow(designer, passed[0]!);
      }
      expect(passed[0]).toBe(original);
      expect(passed).toEqual(expect.arrayContaining(texts));

      user.log.push('redo all');
      while (await redo!.isEnabled()) await page.keyboard.press('Control+y');
      expect(await savedText(designer)).toBe(texts.at(-1));
      await expectCanvasToShow(designer, texts.at(-1)!);
    } catch (error) {
      console.log(`With TEST_SEED=${SEED}:\n${user.log.join('\n')}`);
      throw error;
    }
  });
}
