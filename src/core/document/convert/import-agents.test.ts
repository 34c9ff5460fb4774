import { expect, test } from 'vitest';
import { listAt, textAt } from '../../model/entries';
import { imported, importRefusal } from './testing/imported';

const agentFile = (settings, prompt = 'Do it.') => `---\n${settings}\n---\n\n${prompt}\n`;
const REVIEWER = agentFile(
  [
    'name: reviewer',
    'description: Use when: a change is ready, as in #12. Say "review".',
    'tools: Read, Grep, Bash(git diff, git log)',
    'model: opus',
    'permissionMode: plan',
    'maxTurns: 5',
  ].join('\n'),
  '# Role\n\n  - Read `{ a: 1 }`.\n\n---\nBe brief.',
);

test('an agent file gives a valid agent with all its fields', () => {
  const { topology, problems, report } = imported({ 'reviewer.md': REVIEWER });
  const [{ name, entries }] = topology.nodes;
  expect(name).toBe('reviewer');
  expect(Object.fromEntries(entries.map(({ key, value }) => [key, value]))).toEqual({
    description: 'Use when: a change is ready, as in #12. Say "review".',
    model: 'opus',
    tools: ['Read', 'Grep', 'Bash(git diff, git log)'],
    permissions: 'plan',
    'max-turns': '5',
    invocation: 'manual',
    prompt: '# Role\n\n  - Read `{ a: 1 }`.\n\n---\nBe brief.',
  });
  expect(problems).toEqual([]);
  expect(report).not.toMatch(/lost|carried/);
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['blank lines before it', (text) => `\n\n${text}`],
  ['spaces after the hyphens', (text) => text.replace('---\n', '--- \n').replace('5\n---', '5\n---\t')],
])('%s changes nothing', (_, save) => {
  expect(imported({ 'REVIEWER.MD': save(REVIEWER) }).text).toBe(imported({ 'reviewer.md': REVIEWER }).text);
});

test.each([
  ['tools: [Read, "Grep"]', ['Read', 'Grep']],
  ['tools:\n  - Read\n  - Grep', ['Read', 'Grep']],
  ['tools:\n- Read\n- Grep', ['Read', 'Grep']],
  ['tools:\n\t- Read\n\t- Grep', ['Read', 'Grep']],
  ['tools: Read Grep # the safe ones', ['Read', 'Grep']],
  ['tools:Read,Grep', ['Read', 'Grep']],
  ['tools: *', []],
  ['tools: Read, Write, Grep\ndisallowedTools: Write', ['Read', 'Grep']],
])('%j is a list of tools', (settings, tools) => {
  const { topology, problems } = imported({ 'a.md': agentFile(`name: a\n${settings}`) });
  expect([listAt(topology.nodes[0].entries, 'tools'), problems]).toEqual([tools, []]);
});

test.each([
  ['description: >\n  One\n  two.', 'One two.'],
  ['description: "One \\"two\\"."', 'One "two".'],
  ['description: "Quoted" at first', '"Quoted" at first'],
  [
    'description: See <example>\nuser: hi\n</example>\nContext: more',
    'See <example> user: hi </example> Context: more',
  ],
])('%j is a description', (settings, description) => {
  const [{ entries }] = imported({ 'a.md': agentFile(`name: a\n${settings}\nmodel: haiku`) }).topology.nodes;
  expect([textAt(entries, 'description'), textAt(entries, 'model')]).toEqual([description, 'haiku']);
});

test('the report names what is left out of a folder, and each name that changes', () => {
  const { topology, report, problems } = imported({
    'README.md': '# Agents',
    'skills/x/SKILL.md': agentFile('name: x\ndescription: A skill'),
    'agents/unnamed.md': agentFile('description: d\nmemory: user\nhooks:\n  Stop: []'),
    'a.md': agentFile('name: Data Chief\ndescription: d'),
    'b.md': agentFile('name: twin\ndescription: one'),
    'c.md': agentFile('name: twin\ndescription: one'),
    'd.md': agentFile('name: twin\ndescription: two'),
    'open.md': '---\nname: open\ndescription: d\n',
  });
  expect(topology.nodes.map(({ name }) => name)).toEqual(['unnamed', 'Data-Chief', 'twin', 'twin-2']);
  expect(problems).toEqual([]);
  expect(report.split('\n')).toEqual([
    'lost: topology: README.md and skills/x/SKILL.md are left out, since none is a Claude Code agent file.',
    'lost: agent unnamed: An agent has no field that can hold its memory or hooks.',
    'lost: topology: c.md is left out, since it repeats b.md.',
    'lost: topology: open.md has no second line of "---" to end its settings.',
    'changed: agent twin-2: d.md names it twin, which is taken.',
    expect.stringContaining('invocation: manual'),
    'changed: agent Data-Chief: The DSL does not allow the name "Data Chief".',
  ]);
});

test('a stray line is reported, and does not become part of the name', () => {
  const { topology, report } = imported({ 'a.md': agentFile('name: a\nsee below\nmodel: opus') });
  expect(topology.nodes[0].name).toBe('a');
  expect(report).toContain('line "see below"');
});

test('a prompt with a stray brace stays whole, and stays a prompt', () => {
  const prompt = '} agent intruder { model: opus';
  const { nodes } = imported({ 'a.md': agentFile('name: a\nmodel: opus', prompt) }).topology;
  expect(nodes.map(({ entries }) => textAt(entries, 'prompt'))).toEqual([prompt]);
});

test('files that together pass the limit are refused', () => {
  const large = agentFile('name: a\nmodel: opus', 'x'.repeat(6_000_000));
  expect(importRefusal({ 'a.md': large, 'b.md': large })).toContain('limit of 10 MB');
});
