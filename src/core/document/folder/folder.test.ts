import { describe, expect, test } from 'vitest';
import { updateEdge } from '../../commands/edges';
import { removeElements, renameNode } from '../../commands/nodes';
import { textAt } from '../../model/entries';
import { firstDifference } from '../../model/equal';
import { nodeNamed } from '../../model/lookup';
import { withTextOf } from '../../model/reading';
import { corpusFiles, corpusText, hasCorpus } from '../../testing/corpus';
import { readText } from '../../testing/edit';
import { applyCommand } from '../apply-command';
import { check } from '../check';
import { printReport } from '../convert';
import { ORDER_JSON, REVIEW_AT } from '../convert/testing/samples';
import { read } from '../read';
import { exportFolder } from '.';
import { allFiles } from './overwrite';
import { exportAdvice } from './advice';

const design = readText(REVIEW_AT);
const { source } = exportFolder(design);
const edited = (path, change) => read(withTextOf(source, path, change(path ? source.files.get(path) : source.text)));
const messages = ({ findings }) => findings.map(({ message }) => message);

test('the folder holds a file for each prompt and schema, and an agent is asked only for its output', () => {
  expect([...allFiles(source).keys()].toSorted()).toEqual([
    '.export.json',
    'README.md',
    'config.json',
    'instructions/draft.md',
    'instructions/review.md',
    'instructions/send.md',
    'route.mjs',
    'routes.json',
    'schemas/failed.json',
    'schemas/review.json',
  ]);
  const next = Object.fromEntries(JSON.parse(source.text).steps.map((step) => [step.name, step.next]));
  expect([next.review, next['review.output']]).toEqual([
    ['review.output', 'failed'],
    ['draft', 'send'],
  ]);
  expect(source.files.get('instructions/review.md')).toMatch(
    /^Your role: You are a strict editor\n\nJudge the letter\./,
  );
  expect(source.files.get('instructions/review.md')).not.toMatch(/draft|send/);
});

test('the report says what the script cannot do', () => {
  const body = `agent a {\ntimeout: 5m\nscale { min: 2 }\n}\naction b {}\nagent c {}\ngates { gate g {\nafter: a\nrun: "scripts/lint.sh"\n} }\nflow { a -> b [wait 5m] }`;
  const report = printReport(exportFolder(readText(`topology t : [] {\n${body}\n}`)).report);
  for (const words of [
    'does not enforce',
    'not spread',
    'no commands',
    'START_AT=c',
    'scripts/lint.sh',
    'nothing waits',
  ])
    expect(report).toContain(words);
});

describe('opened again', () => {
  test('it is the design, also after a checkout has changed its line ends', () => {
    const withCrlf = (text) => text.replaceAll('\n', '\r\n');
    const files = new Map([...source.files].map(([path, text]) => [path, withCrlf(text)]));
    const opened = read({ ...source, text: withCrlf(source.text), files });
    expect([firstDifference(opened.topology, design.topology), opened.findings]).toEqual([undefined, []]);
  });

  test('it exports as itself', () => {
    expect(exportFolder(read(source)).source.files.get('routes.json')).toBe(source.files.get('routes.json'));
  });

  test('a prompt or a schema that was edited by hand is the design’s', () => {
    const prompted = edited('instructions/review.md', (text) => text.replace('Judge', 'Weigh'));
    expect(textAt(nodeNamed(prompted.topology, 'review').entries, 'prompt')).toBe('Weigh the letter.');
    const typed = edited('schemas/review.json', (text) => text.replace('"number"', '"integer"'));
    expect(nodeNamed(typed.topology, 'review').outputSchema).toMatchObject({
      properties: { score: { type: 'integer' } },
    });
    expect([...prompted.findings, ...typed.findings]).toEqual([]);
  });

  test('routes or a next that were edited by hand get a warning', () => {
    expect(messages(edited('routes.json', (text) => text.replace('"max": 3', '"max": 9')))).toEqual([
      expect.stringContaining('a real run follows routes.json'),
    ]);
    expect(messages(edited(undefined, (text) => text.replace('["draft", "send"]', '["send"]')))).toEqual([
      expect.stringContaining('It does not decide what runs here'),
    ]);
  });

  test.each([
    ['a new bound', updateEdge('edge:review -> draft', { max: 5 }), '"max": 5'],
    ['a rename', renameNode('agent:review', 'judge'), '"node": "judge"'],
    ['a removal', removeElements(['agent:send']), '"name": "draft"'],
  ])('%s on the canvas goes into the routes', (_, command, words) => {
    const { reading } = applyCommand(read(source), command);
    expect(reading.findings).toEqual([]);
    expect(reading.source.files.get('routes.json')).toContain(words);
    expect(reading.source.files.get('routes.json')).not.toBe(source.files.get('routes.json'));
  });

  test('an edit on the canvas leaves routes that were edited by hand alone', () => {
    const mine = edited('routes.json', (text) => text.replace('"max": 3', '"max": 9'));
    const { reading } = applyCommand(mine, updateEdge('edge:review -> draft', { max: 5 }));
    expect(reading.source.files.get('routes.json')).toContain('"max": 9');
  });
});

test('a config whose steps choose for themselves needs no script, and its links stay inside the folder', () => {
  const text = ORDER_JSON.replace("{ inline: 'Pack it.' }", "{ link: '../pack.md' }");
  const { files } = exportFolder(read({ format: 'barnum', text, files: new Map([['../pack.md', 'Pack it.']]) })).source;
  expect([...files.keys()]).toEqual(['README.md', 'linked/1-pack.md', '.export.json']);
});

test.each([
  ['by hand', '{ "steps": [\n{ "name": "draft", "action": { "kind": "Command", "script": "true" } }] }', []],
  ['as a folder', source.text, source.files],
])('of the comments of a config written %s, a note is kept and any other is reported as lost', (_, config, files) => {
  const text = `// The banner\n${config.replace(/\{\s+"name": "draft"/, '// The note\n$&')}`;
  const folder = exportFolder(read({ format: 'barnum', text, files: new Map(files) }));
  expect(folder.source.text).toContain('The note');
  expect(folder.source.text).not.toContain('The banner');
  expect(folder.report.filter(({ message }) => message.includes('comment'))).toMatchObject([
    { effect: 'lost', message: '1 comment is not shown in the result.', span: { from: 0 } },
  ]);
});

test('a comment above a step of the script is reported as lost', () => {
  const { report } = exportFolder(edited(undefined, (text) => text.replace('"steps": [\n', '$&    // On the start\n')));
  expect(report.filter(({ message }) => message.includes('comment'))).toMatchObject([{ effect: 'lost' }]);
});

test('the advice says which export to take, and why', () => {
  expect(exportAdvice(design)).toEqual({
    take: 'folder',
    reason:
      'Take the folder. In a one-file config max 3 would stop nothing and a model would decide which conditions hold.',
  });
  expect(exportAdvice(readText('topology t : [] {\nagent a {}\nagent b {}\nflow { a -> b }\n}')).take).toBe('file');
  expect(exportAdvice(readText(ORDER_JSON)).take).toBe('file');
});

test.skipIf(!hasCorpus)('each design of the corpus opens again as itself, with no new error', () => {
  const errorsOf = (reading) =>
    check(reading).flatMap(({ severity, message }) => (severity === 'error' ? message : []));
  for (const path of corpusFiles('at/files', /\.at$/)) {
    const original = readText(corpusText(path));
    const opened = read(exportFolder(original).source);
    expect([firstDifference(opened.topology, original.topology), opened.findings], path).toEqual([undefined, []]);
    expect(errorsOf(original), path).toEqual(expect.arrayContaining(errorsOf(opened)));
  }
});
