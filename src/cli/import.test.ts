import { expect, test } from 'vitest';
import { workspace } from './testing/workspace';

const agent = (name) => `---\nname: ${name}\ndescription: Use when: asked\n---\nWork.\n`;

test('a folder of agent files becomes a document that passes a strict check', async () => {
  const { command, text } = workspace({
    'app/.claude/agents/writer.md': agent('writer'),
    'app/.claude/agents/more/editor.MD': agent('editor'),
    'app/node_modules/x/other.md': agent('other'),
    'app/old.md': new Uint8Array([0xff]),
  });
  const { code, out, err } = await command('import', '@app', '@app/.claude/agents/writer.md', '-o', '@team.at');
  expect([code, out]).toEqual([0, '']);
  expect(err).toContain('Cannot read app/old.md. It is not UTF-8 text.');
  expect(err).not.toContain('lost:');
  expect(text('team.at').match(/agent \w+/g)).toEqual(['agent editor', 'agent writer']);
  expect((await command('check', '--strict', '@team.at')).code).toBe(0);
});

test('a flowchart goes to standard output, and its report to standard error', async () => {
  const { code, out, err } = await workspace({ 'a.mmd': 'graph LR\n a((go)) --> b' }).command('import', '@a.mmd');
  expect(code).toBe(0);
  expect(out).toContain('go -> b');
  expect(err).toContain('shapes are left out');
});

test.each([
  [['@none.md'], 'Cannot read none.md'],
  [['@notes.md'], 'Nothing here can be imported'],
  [['@a.md', '-o', '@a.md'], 'its text would be lost'],
])('import %j is refused, and changes nothing', async (args, reason) => {
  const { command, text } = workspace({ 'a.md': agent('a'), 'notes.md': '# Notes' });
  expect(await command('import', ...args)).toMatchObject({ code: 2, out: '', err: expect.stringContaining(reason) });
  expect(text('a.md')).toBe(agent('a'));
});
