import { Ajv } from 'ajv';
import { corpusText, hasCorpus } from '../src/core/testing/corpus';
import { readText } from '../src/core/testing/edit';
import { firstDifference } from '../src/core/model/equal';
import { expect, test, type Designer } from './support/designer';

async function retype(designer: Designer, label: string, text: string) {
  await designer.field(label).click();
  await designer.page.keyboard.press('Control+a');
  await designer.page.keyboard.type(`${text}\n`);
}

async function exportAs(designer: Designer, target: string) {
  const { page } = designer;
  const dialog = page.getByRole('dialog', { name: 'Export' });
  await page.getByRole('button', { name: 'Export' }).click();
  await dialog.getByRole('radio', { name: target, exact: true }).check();
  const text = await designer.downloaded(() => dialog.getByRole('button', { name: 'Download' }).click());
  await page.keyboard.press('Escape');
  return text;
}

test('a code review is built from a blank canvas, without the text, and exported in both formats', async ({
  designer,
  page,
}) => {
  test.skip(!hasCorpus, 'It reads the corpus.');
  await designer.start('Start blank');
  await designer.showInspector();
  await retype(designer, 'Name', 'code-review');

  await designer.addNode('Agent', 'reviewer', await designer.spot(0.5, 0.25));
  await retype(designer, 'Model', 'opus');
  await retype(designer, 'Tools', 'Read,Grep');
  await designer.field('Output schema').selectOption('New named schema…');
  await expect(designer.field('Schema name')).toBeFocused();
  await retype(designer, 'Schema name', 'review-result');
  const schema = designer.inspector.getByRole('group', { name: 'schema review-result' });
  const fields = { verdict: 'string', issues: 'list', 'suggested-fixes': 'list', confidence: 'number' };
  for (const [name, type] of Object.entries(fields)) {
    await schema.getByRole('button', { name: 'New field', exact: true }).click();
    await page.keyboard.type(`${name}\n`);
    await designer.field(`Type of ${name}`).selectOption(type);
  }

  await designer.connect('reviewer', await designer.spot(0.5, 0.65));
  await designer.typeName('fixer');
  await retype(designer, 'Tools', 'Read,Write');
  await designer.clickEdge(designer.edge('reviewer', 'fixer'));
  await designer.field('Field').selectOption('reviewer.verdict');
  await retype(designer, 'Value', 'needs-fixes');
  await designer.settled();
  await expect(designer.problems).toContainText('No problems found');

  // A blank document starts with the version that later compilers require.
  const wanted = readText(corpusText('pages/code-review.at').replace('{', '{\nmeta {\nversion: "0.1.0"\n}')).topology;
  expect(firstDifference(readText(await exportAs(designer, 'DSL')).topology, wanted)).toBeUndefined();

  const json = await exportAs(designer, 'JSON config');
  expect(firstDifference(readText(json).topology, wanted)).toBeUndefined();
  // The schema's formats are Rust's names for integers.
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const isValid = ajv.validate(JSON.parse(corpusText('barnum/barnum-config-schema.json')), JSON.parse(json));
  expect(isValid, ajv.errorsText()).toBe(true);
  expect(JSON.parse(json)).toMatchObject({
    entrypoint: 'reviewer',
    steps: [{ name: 'reviewer', next: ['fixer'] }, { name: 'fixer' }],
  });
});
