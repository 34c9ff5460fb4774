import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repository, workspace } from './testing/workspace';

const chain = (...names: string[]) =>
  `topology t : [pipeline] {\n${names.map((name) => `  agent ${name} { model: opus }\n`).join('')}  flow { ${names.join(' -> ')} }\n}\n`;
const CREW = 'fragment crew {\n  agent cook { tools: [Read] }\n}\n';
const FILES = {
  'flows/kitchen.at': 'topology kitchen : [pipeline] {\n  include "../shared/crew.at"\n}\n',
  'shared/crew.at': CREW,
  'ask.json': '{"steps":[{"name":"Ask","action":{"kind":"Pool","instructions":{"link":"ask.md"}},"next":[]}]}',
  'ask.md': 'Be brief.',
  'gone.at': chain('x', 'y'),
  'old.at': chain('a', 'b', 'c'),
  'same.at': chain('m', 'n'),
};

function branch() {
  const folder = repository(FILES);
  const { git, commit, write, path } = folder;
  git('branch', 'work');
  commit({ 'same.at': chain('m', 'n', 'only-on-main') });
  git('switch', '-q', 'work');
  for (const name of ['gone.at', 'old.at']) rmSync(path(name));
  commit({ 'shared/crew.at': CREW.replace('Read', 'Read, Bash'), 'moved.at': chain('a', 'b', 'c', 'd') });
  write('ask.md', 'Be kind.');
  write('fresh.at', chain('p', 'q'));
  write('same.at', `# Only a comment\n${FILES['same.at']}`);
  return folder;
}

test('covers what the branch changed, added, removed or renamed, and not what main did since', async () => {
  const { command } = branch();
  const { code, out } = await command('diff', '--since', 'main', '--json');
  const records = JSON.parse(out);
  expect(code).toBe(1);
  expect(records.map(({ file, change, element }) => `${file}: ${change} ${element}`)).toEqual(
    expect.arrayContaining([
      'ask.json: changed agent Ask',
      'flows/kitchen.at: changed agent cook',
      'fresh.at: added file fresh.at',
      'fresh.at: added agent p',
      'gone.at: removed file gone.at',
      'moved.at: renamed file moved.at',
      'moved.at: added agent d',
    ]),
  );
  expect(new Set(records.map(({ file }) => file)).size).toBe(5);
  expect((await command('diff', '--since', 'main')).out).toMatch(
    /^moved\.at \(renamed from old\.at\)$.*^5 files since main/ms,
  );
});

test('a path narrows it, and includes still reach the whole repository', async () => {
  const { command } = branch();
  const { code, out } = await command('diff', '--since', 'main', 'flows', '--json', '--fail-on', 'risk');
  expect([code, JSON.parse(out)]).toMatchObject([1, [{ file: 'flows/kitchen.at', field: 'tools' }]]);
  expect(await command('diff', '--since', 'main', 'same.at')).toMatchObject({
    code: 0,
    out: 'No change in meaning since main.\n',
  });
  expect((await command('diff', '--since', 'main', 'gone.at')).out).toContain('gone.at (removed)');
});

test('Markdown has a picture for each file, the risky first', async () => {
  const { out } = await branch().command('diff', '--since', 'main', '--markdown');
  expect(out.match(/^```mermaid$/gm)).toHaveLength(5);
  expect(out).toMatch(/^# 5 files since `main`: \d+ changes, \d+ risky\n\n## `\S+` \(\w+\): \d+ changes?, \d risky/);
  const moved = out.split('## `').find((section) => section.startsWith('moved.at'));
  expect(moved).toMatch(/n4\("d<br>.*added"\).*class n4 added\n {2}linkStyle 2 stroke/s);
});

test('a broken file fails the call, and the others are still compared', async () => {
  const { command, write } = branch();
  write('same.at', 'topology t : [pipeline] {');
  expect(await command('diff', '--since', 'main')).toMatchObject({
    code: 2,
    out: expect.stringMatching(/ask\.json \(changed\).*1 not compared\.\n$/s),
    err: expect.stringContaining('Cannot compare same.at.'),
  });
});

test('a wrong call is named', async () => {
  const { command } = repository(FILES);
  for (const [args, words] of [
    [['--since=--output=x'], 'Git knows no commit "--output=x".'],
    [['--since', 'main', 'nowhere'], 'There is no nowhere'],
    [['--since', 'main', 'old.at', 'same.at'], 'at most one path'],
    [['old.at'], 'Give two versions'],
    [['--since', 'main', workspace().path('.')], 'not a git repository'],
  ] as const)
    expect(await command('diff', ...args)).toMatchObject({ code: 2, err: expect.stringContaining(words) });
});
