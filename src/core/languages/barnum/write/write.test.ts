import { describe, expect, test } from 'vitest';
import { applyCommand } from '../../../document/apply-command';
import { connect, updateEdge } from '../../../commands/edges';
import { setField } from '../../../commands/entries';
import { extractToFile, inlineLink } from '../../../commands/links';
import { addNode, removeElements, renameNode } from '../../../commands/nodes';
import { setSchema, updateSchema } from '../../../commands/schemas';
import { withField, withFieldMoved, withFieldRenamed } from '../../../model/schema/edit';
import { edited, expectEdit, readText, refusalOf } from '../../../testing/edit';
import { DOCUMENT } from '../../../model/model';

const CONFIG = `\uFEFF// Letters.
{
\tentrypoint: 'Sort',
\tsteps: [
\t\t{
\t\t\tname: 'Sort', // first
\t\t\tvalue_schema: {
\t\t\t\tproperties: {
\t\t\t\t\tto: { type: /* any case */ 'string' },
\t\t\t\t\tn: true,
\t\t\t\t},
\t\t\t},
\t\t\taction: { kind: "Pool", instructions: { inline: "Sort it." } },
\t\t\tnext: ['File', /* or */ 'Sort'],
\t\t},
\t\t// The end.
\t\t{ name: 'File', action: { kind: 'Command', script: 'true' }, post: null },
\t],
}
`;
const inSchema = (update) => updateSchema({ key: 'agent:Sort', slot: 'inputSchema' }, update);

test.each([
  ['a string keeps its quotes', setField('agent:Sort', ['prompt'], `It's "new"`), '"Sort it."', `"It's \\"new\\""`],
  [
    'a null gives way',
    setField('action:File', ['post'], "a 'b'"),
    'post: null',
    "post: { kind: 'Command', script: 'a \\'b\\'' }",
  ],
  ['a key joins a one-line step', connect('File', 'Sort'), 'post', "next: ['Sort'], post"],
  [
    'a key joins the root',
    setField(DOCUMENT, ['options', 'timeout'], '9'),
    '\tsteps',
    '\toptions: { timeout: 9 },\n\tsteps',
  ],
  ['a removed item leaves the comment', removeElements(['edge:Sort -> File']), "['File', /*", '[/*'],
  [
    'a renamed field keeps its place',
    inSchema((schema) => withFieldRenamed(schema, 'to', 'by post')),
    'to: {',
    "'by post': {",
  ],
  [
    'a moved field keeps its text',
    inSchema((schema) => withFieldMoved(schema, 'to', 1)),
    /(\t+to:.*\n)(\t+n:.*\n)/,
    '$2$1',
  ],
  ['a rename changes each use', renameNode('agent:Sort', 'Read'), /'Sort'/g, "'Read'"],
])('%s', (_, command, from, to) => expectEdit(command, { before: CONFIG, after: CONFIG.replace(from, to) }));

test('a blank config grows into a tidy one', () => {
  expect(edited('{\n  "steps": []\n}\n', addNode('agent', { name: 'A' }))).toBe(`{
  "entrypoint": "A",
  "steps": [
    {
      "name": "A",
      "action": {
        "kind": "Pool",
        "instructions": { "inline": "" }
      },
      "next": []
    }
  ]
}
`);
});

test('a condition is carried and stated, and taking it away restores every byte', () => {
  const text = edited(CONFIG, updateEdge('edge:Sort -> File', { when: 'value.n > 2' }));
  expect(text).toContain('only if `n` in the value is greater than 2');
  expect(readText(text).topology.nodes[0].entries).toEqual([{ key: 'prompt', value: 'Sort it.' }]);
  expect(edited(text, updateEdge('edge:Sort -> File', { when: undefined }))).toBe(CONFIG);
});

describe('linked files', () => {
  const step = (name) =>
    `{ name: '${name}', value_schema: { link: './s.json' }, next: ['A'], action: { kind: 'Pool', instructions: { link: '${name}.md' } } }`;
  const LINKED = `{ steps: [${step('A')}, ${step('B')}] }`;
  const FILES = { 's.json': '{\n    "type": "object"\n}\n', 'A.md': 'Do A.\n', 'B.md': 'Do B.\n' };
  const after = (command, text = LINKED, files = FILES) => applyCommand(readText(text, files), command).reading;
  const target = { key: 'agent:A', slot: 'inputSchema' };

  test('an edit goes into the file, in its style, and reaches each step that links it', () => {
    const { source, topology } = after(updateSchema(target, (schema) => withField(schema, 'id', true, false)));
    expect([source.text, source.files.get('s.json')]).toEqual([
      LINKED,
      '{\n    "type": "object",\n    "properties": { "id": true }\n}\n',
    ]);
    expect(topology.nodes[1].inputSchema).toEqual(topology.nodes[0].inputSchema);
  });

  test('instructions that are edited with line feeds keep the line ends of their file', () => {
    const files = { ...FILES, 'A.md': 'One.\r\nTwo.\r\nMixed.\nEnd.\r\n' };
    const retyped = (topology) => ({
      topology: {
        ...topology,
        nodes: topology.nodes.with(0, {
          ...topology.nodes[0],
          entries: [{ key: 'prompt', value: 'One.\nMore.\nTwo.\nMixed.\nEnd.\n' }],
        }),
      },
    });
    expect(after(retyped, LINKED, files).source.files.get('A.md')).toBe('One.\r\nMore.\r\nTwo.\r\nMixed.\nEnd.\r\n');
  });

  test('removing a linked schema removes the link and not the file', () => {
    const { source } = after(setSchema(target, undefined));
    expect([source.text.match(/s\.json/g).length, source.files.get('s.json')]).toEqual([1, FILES['s.json']]);
  });

  test('a schema can be inlined and extracted again', () => {
    const inlined = after(inlineLink('agent:A', 'inputLink')).source.text;
    expect(inlined).toBe(LINKED.replace("link: './s.json'", "type: 'object'"));
    const { source } = after(extractToFile('agent:A', 'inputLink', 'schemas/a.json'), inlined);
    expect([source.text, source.files.get('schemas/a.json')]).toEqual([
      LINKED.replace('./s.json', 'schemas/a.json'),
      '{ "type": "object" }\n',
    ]);
  });

  test.each(['s.json', '../up.json', '/etc/x.json', ''])('a schema is not extracted to %j', (path) => {
    expect(refusalOf(LINKED, extractToFile('agent:A', 'inputLink', path), FILES)).toBeDefined();
  });

  test('a missing or broken file is a finding, and an edit keeps its link', () => {
    const { source, findings } = after(renameNode('agent:B', 'C'), LINKED, { 's.json': '{\n"a": 1,\n}', 'A.md': '' });
    expect(source.text).toBe(LINKED.replace("name: 'B'", "name: 'C'"));
    expect(findings.map(({ message }) => message)).toContain('The linked file "B.md" is missing.');
    expect(findings[0]).toMatchObject({
      message: expect.stringContaining('Unexpected "}"'),
      elsewhere: { file: 's.json' },
    });
  });

  test('a file with a syntax error is not written over', () => {
    expect(refusalOf(LINKED, setSchema(target, true), { ...FILES, 's.json': '{ "half": ' })).toBeDefined();
  });

  test('nothing is generated into a linked file, and a warning offers to inline it', () => {
    const { source, findings } = after(updateEdge('edge:B -> A', { max: 2 }));
    expect(source.files.get('B.md')).toBe('Do B.\n');
    expect(after(findings[0].fixes[0].command, source.text).source.text).toContain('at most 2 times');
  });
});

test('an edit to a step keeps the parts of it that Barnum refuses', () => {
  const before = `{ steps: [{ name: 'A', colour: 'red', pre: { kind: 'Pool', instructions: 'x' }, next: ['A', { to: 'B' }],
    action: { kind: 'Command', script: 'old' } }] }`;
  expectEdit(setField('action:A', ['script'], 'new'), { before, after: before.replace('old', 'new') });
});

test('a next entry that is removed takes its note and the comment at the end of its line, and no other', () => {
  const config = (next) =>
    `{ steps: [\n{ name: 'A', action: { kind: 'Command', script: 'x' }, next: [\n${next}] },\n] }`;
  const [first, second] = ["  // Either one.\n  'B', // when it fails\n", "  'C' /* else */\n"];
  const before = config(first + second);
  expectEdit(removeElements(['edge:A -> B']), { before, after: config(second) });
  expectEdit(removeElements(['edge:A -> C']), { before, after: config(first.replace("'B',", "'B'")) });
});
