import { expect, test } from 'vitest';
import { addNode } from '../commands/nodes';
import { textAt } from '../model/entries';
import { readText, refusalOf } from '../testing/edit';
import { applyFix, check } from './check';

const conflict = (ours: string, theirs: string, base = '') =>
  `<<<<<<< HEAD\n${ours}${base && `||||||| 1a2b3c\n${base}`}=======\n${theirs}>>>>>>> feature\n`;
const agent = (inside: string) => `topology t : [pipeline] {\n  agent a {\n${inside}  }\n}\n`;
const [OPUS, HAIKU] = ['    model: opus\n', '    model: haiku\n'];
const choices = (reading) => check(reading)[0].fixes.map((fix) => applyFix(reading, fix).reading.source);

test.each([
  ['as git writes it', (text: string) => text, ''],
  ['with the base, as diff3 writes it', (text: string) => text, '    model: sonnet\n'],
  ['with CRLF and a byte-order mark', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`, ''],
])('a conflict %s is the one finding, and has three ways out', (_, saved, base) => {
  const reading = readText(saved(agent(conflict(OPUS, HAIKU, base))));
  expect(check(reading).map(({ message }) => message)).toEqual([
    `A merge left a conflict on lines 3 to ${base ? 9 : 7}. Keep ours (HEAD), theirs (feature) or both.`,
  ]);
  expect(textAt(reading.topology.nodes[0].entries, 'model')).toBe('opus');
  expect(choices(reading).map(({ text }) => text)).toEqual([OPUS, HAIKU, OPUS + HAIKU].map(agent).map(saved));
});

test('a config is drawn as our side has it, and keeping both adds the comma', () => {
  const step = (name: string) => `    { "name": "${name}", "action": { "kind": "Pool" }, "next": [] }\n`;
  const reading = readText(`{\n  "steps": [\n${conflict(step('A'), step('B'))}  ]\n}\n`);
  expect(reading.topology.nodes.map(({ name }) => name)).toEqual(['A']);
  expect(JSON.parse(choices(reading)[2].text).steps).toHaveLength(2);
});

test('a conflict in a prompt is found, unless a fence shows it as an example', () => {
  const prompt = (text: string) => readText(agent(`    prompt {\n${text}    }\n`));
  expect(prompt(conflict('Yes.\n', 'No.\n')).conflicts).toHaveLength(1);
  expect(prompt(`\`\`\`\n${conflict('Yes.\n', 'No.\n')}\`\`\`\n`).findings).toEqual([]);
});

test('a conflict in a linked file is found and resolved there', () => {
  const config = '{"steps":[{"name":"A","action":{"kind":"Pool","instructions":{"link":"a.md"}},"next":[]}]}';
  const reading = readText(config, { 'a.md': conflict('Yes.\n', 'No.\n') });
  expect(check(reading)).toMatchObject([{ elsewhere: { file: 'a.md', span: { from: 0, to: 12 } } }]);
  expect(choices(reading)[1].files.get('a.md')).toBe('No.\n');
});

test('no command rewrites a file with a conflict', () =>
  expect(refusalOf(agent(conflict(OPUS, HAIKU)), addNode('agent'))).toContain('merge conflicts'));
