import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { Marked } from 'marked';
import { describe, expect, onTestFinished, test } from 'vitest';
import { RELEASE_AFTER, RELEASE_BEFORE } from '@core/diff/testing/release';
import { workspace } from './testing/workspace';

const release = () => workspace({ 'old.at': RELEASE_BEFORE, 'new.at': RELEASE_AFTER });
const config = (name: string, instructions: object, script = 'true') =>
  JSON.stringify({
    steps: [
      { name, action: { kind: 'Pool', instructions }, next: [] },
      { name: 'Run', action: { kind: 'Command', script }, next: [] },
    ],
  });

test('--json lists four changes, the two risky ones first', async () => {
  const { code, out } = await release().command('diff', '@old.at', '@new.at', '--json');
  expect(code).toBe(1);
  expect(JSON.parse(out)).toMatchObject([
    {
      change: 'changed',
      element: 'agent writer',
      field: 'tools',
      before: ['Read', 'Write'],
      after: ['Read', 'Write', 'Bash'],
      oldLine: 24,
    },
    {
      change: 'added',
      element: 'edge gatherer -> publisher',
      field: null,
      before: null,
      risk: expect.stringContaining('"links"'),
    },
    { change: 'changed', element: 'agent editor', field: 'prompt', risk: null },
    { change: 'renamed', element: 'agent gatherer', field: null, before: 'collector', after: 'gatherer', risk: null },
  ]);
});

test('the plain output marks words and items', async () => {
  const { out } = await release().command('diff', '@old.at', '@new.at');
  expect(out).toContain('Read, Write, {+Bash+}');
  expect(out).toContain('for [-wrong-]{+unsupported+} claims');
  expect(out).toMatch(/4 changes, 2 risky\.\n$/);
});

test('exit codes', async () => {
  const { command, write } = release();
  write('reworded.at', RELEASE_BEFORE.replace('wrong', 'false'));
  write('broken.at', RELEASE_BEFORE.replace('flow {', 'flow {{'));
  const codeOf = async (...args: string[]) => (await command('diff', '@old.at', ...args)).code;
  expect(await command('diff', '@old.at', '@old.at')).toEqual({ code: 0, out: 'No change in meaning.\n', err: '' });
  expect(await codeOf('@reworded.at')).toBe(1);
  expect(await codeOf('@reworded.at', '--fail-on', 'risk')).toBe(0);
  expect(await codeOf('@new.at', '--fail-on', 'risk')).toBe(1);
  expect(await codeOf('@new.at', '--fail-on', 'never')).toBe(0);
  expect(await codeOf('@new.at', '--json', '--html')).toBe(2);
  expect(await codeOf('@absent.at')).toBe(2);
  expect(await command('diff', '@old.at', '@broken.at')).toMatchObject({
    code: 2,
    out: '',
    err: expect.stringMatching(/^broken\.at:\d+:\d+: error/),
  });
});

test('a file and its conversion are the same, until one is edited', async () => {
  const { command } = release();
  await command('convert', '@old.at', '--to', 'barnum', '-o', '@old.json');
  expect((await command('diff', '@old.at', '@old.json')).code).toBe(0);
  expect(JSON.parse((await command('diff', '@old.json', '@new.at', '--json')).out)).toHaveLength(4);
});

function commitAll(folder: string) {
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: folder });
  git('init', '-q', '-b', 'main');
  git('add', '.');
  git('commit', '-qm', 'Start');
}

function enter(folder: string) {
  const start = process.cwd();
  onTestFinished(() => process.chdir(start));
  process.chdir(folder);
}

test('symbolic links are followed inside a git revision', async () => {
  const { command, path, write } = workspace({
    'flows/a.json': config('Ask', { link: 'ask.md' }),
    'texts/brief.md': 'Be brief.',
  });
  const links = {
    'link.json': 'current/a.json',
    current: 'flows',
    'flows/ask.md': '../texts/brief.md',
    'loop.json': 'loop.json',
    'away.json': '../elsewhere.json',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path(name));
  commitAll(path('.'));
  write('texts/brief.md', 'Be kind.');
  enter(path('.'));
  for (const old of ['HEAD:link.json', 'HEAD:./current/a.json', ':link.json']) {
    const { out } = await command('diff', old, 'link.json', '--json');
    expect(JSON.parse(out), old).toMatchObject([{ field: 'prompt', before: 'Be brief.', after: 'Be kind.' }]);
  }
  expect((await command('diff', 'HEAD:loop.json', 'link.json')).err).toContain('lead round in a circle');
  expect(await command('diff', 'HEAD:away.json', 'link.json')).toMatchObject({
    code: 2,
    err: expect.stringContaining('away.json is a symbolic link to ../elsewhere.json, which is outside the repository.'),
  });
});

test('a git revision is read with the files that it linked then', async () => {
  const { command, path, write } = workspace({
    'flows/a.json': config('Ask', { link: '../ask.md' }),
    'ask.md': 'Be brief.',
  });
  commitAll(path('.'));
  write('ask.md', 'Be kind.');
  enter(path('flows'));
  for (const old of ['main:flows/a.json', 'main:./a.json', 'main:a.json', ':a.json']) {
    const { out } = await command('diff', old, 'a.json', '--json');
    expect(JSON.parse(out), old).toMatchObject([{ field: 'prompt', before: 'Be brief.', after: 'Be kind.' }]);
  }
  expect(await command('diff', 'nowhere:a.json', 'a.json')).toMatchObject({
    code: 2,
    err: expect.stringMatching(/^Cannot read nowhere:a\.json\. .*git says: .*nowhere/),
  });
});

describe("a user's text stays text", () => {
  const ODD = '<img src=x> `a` **b** [c](http://d.example) @e </pre> &amp; \u001b[31m';
  const odd = () =>
    workspace({
      'old.json': config('Ask', { inline: 'Go.' }),
      'new.json': config(ODD, { inline: `\n\n# Title\n\n${ODD}` }, ODD).replace(
        '"next":[]',
        `"next":[${JSON.stringify(`${ODD}!`)}]`,
      ),
    });
  const tagsIn = (html: string) => new Set(html.match(/(?<=<)[a-z]\w*/g));

  test('in Markdown', async () => {
    const { out } = await odd().command('diff', '@old.json', '@new.json', '--markdown');
    const html = new Marked({ gfm: true }).parse(out, { async: false });
    const ours = 'h2 h3 p code strong blockquote pre ins del ul li details summary'.split(' ');
    expect([...tagsIn(html)].filter((name) => !ours.includes(name))).toEqual([]);
    expect(html).toContain('New findings');
    expect(html).not.toContain('<strong>b');
    expect(html.replace(/<(pre|code)>.*?<\/\1>/gs, '')).not.toContain('@e');
  });

  test('in HTML and in a terminal', async () => {
    const { command } = odd();
    const { out } = await command('diff', '@old.json', '@new.json', '--html');
    expect(out).toContain('&lt;img src=x&gt;');
    expect(tagsIn(out)).not.toContain('img');
    expect(out + (await command('diff', '@old.json', '@new.json')).out).not.toContain('\u001b');
  });

  test.each([
    ['svg', '&lt;img src=x&gt; `a` **b** [c](http://d.example) @e &lt;/pre&gt; &amp;amp; \uFFFD[31m'],
    ['mermaid', 'n1("#60;img src=x#62; #96;a#96; #42;#42;b#42;#42; #91;c#93;(http#58;//d.example) #64;e'],
    ['dot', '</pre> &amp;amp; [31m\\nAgent"'],
  ])('in %s', async (format, spelled) => {
    expect(await odd().command('convert', '@new.json', '--to', format)).toMatchObject({
      code: 0,
      out: expect.stringContaining(spelled),
    });
  });
});

test('Markdown stops short of the longest comment, and keeps the risky changes', async () => {
  const many = (model: string, tools: string) =>
    `topology t : [pipeline] {\n${Array.from({ length: 1500 }, (_, index) => `agent a${index} { model: ${model} }`).join('\n')}\nagent z { tools: [${tools}] }\n}`;
  const { command } = workspace({ 'a.at': many('opus', 'Read'), 'b.at': many('haiku', 'Bash') });
  const { out } = await command('diff', '@a.at', '@b.at', '--markdown');
  expect(out.length).toBeLessThan(65_536);
  expect(out).toMatch(/^## 1501 changes, 1 risky.*"Bash".*does not fit/s);
});

test('the page for a large graph draws only what is near a change', async () => {
  const names = Array.from({ length: 200 }, (_, index) => `a${index}`);
  const text = `topology t : [pipeline] {\n${names.map((name) => `agent ${name} { model: opus }`).join('\n')}\nflow { ${names.join(' -> ')} }\n}`;
  const { command } = workspace({ 'a.at': text, 'b.at': text.replace('a90 { model: opus', 'a90 { model: haiku') });
  const { out } = await command('diff', '@a.at', '@b.at', '--html');
  expect(out.match(/(?<=data-key="agent:)\w+/g)).toEqual(['a89', 'a90', 'a91']);
  expect(out).toContain('leaves out 197 nodes');
});
