import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect } from './support/designer';
import { test, type Disk } from './support/served';

const COMMAND = `"${process.execPath}" "${resolve('dist/cli/main.js')}"`;

/** Has real git merge two branches, with the driver set up as the manual says. Gives its exit status. */
function gitMerge(disk: Disk, files: Record<string, [base: string, ours: string, theirs: string]>) {
  const git = (...args: string[]) =>
    spawnSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: disk.folder }).status;
  const commit = (version: number) => {
    for (const [name, texts] of Object.entries(files)) disk.write(name, texts[version]);
    git('add', '.');
    expect(git('commit', '-qm', 'Change')).toBe(0);
  };
  git('init', '-q', '-b', 'main');
  git('config', 'merge.topology.driver', `${COMMAND} merge %O %A %B --marker-size %L --name %P`);
  disk.write('.gitattributes', '*.at merge=topology\n*.json merge=topology\n');
  commit(0);
  git('switch', '-qc', 'other');
  commit(2);
  git('switch', '-q', 'main');
  commit(1);
  return git('merge', '--no-edit', 'other');
}

const desk = (agents: Record<string, string>, ...flow: string[]) =>
  [
    'topology desk : [pipeline] {',
    ...Object.entries(agents).map(([name, model]) => `  agent ${name} {\n    model: ${model}\n  }`),
    `  flow {\n    ${flow.join('\n    ')}\n  }`,
    '}\n',
  ].join('\n');

test('git merges a rename, new nodes and new edges in both formats, and the lines of a broken file', ({ disk }) => {
  const config = (steps: Record<string, string[]>) =>
    JSON.stringify(
      { steps: Object.entries(steps).map(([name, next]) => ({ name, action: { kind: 'Pool' }, next })) },
      null,
      2,
    );
  const status = gitMerge(disk, {
    'my desk.at': [
      desk({ a: 'opus', b: 'haiku' }, 'a -> b'),
      desk({ first: 'opus', b: 'haiku', c: 'opus' }, 'first -> b', 'b -> c # Ours'),
      desk({ a: 'opus', b: 'haiku', d: 'opus' }, 'a -> b', 'a -> d # Theirs'),
    ],
    'run.json': [config({ A: [] }), config({ A: ['B'], B: [] }), config({ A: ['C'], C: [] })],
    'broken.at': ['{\na\nb\nc\n', '{\nA\nb\nc\n', '{\na\nb\nC\n'],
  });
  expect(status).toBe(0);
  expect(disk.read('my desk.at')).toBe(
    desk({ first: 'opus', b: 'haiku', c: 'opus', d: 'opus' }, 'first -> b', 'b -> c # Ours', 'first -> d # Theirs'),
  );
  expect(disk.read('run.json')).toBe(config({ A: ['B', 'C'], B: [], C: [] }));
  expect(disk.read('broken.at')).toBe('{\nA\nb\nC\n');
});

test('the conflicts that git merge leaves are resolved in the page, one undo step each', async ({
  designer,
  disk,
  page,
}) => {
  const version = (a: string, b: string) => desk({ a, b }, 'a -> b');
  const texts = [version('sonnet', 'sonnet'), version('opus', 'opus'), version('haiku', 'haiku')];
  expect(gitMerge(disk, { 'desk.at': texts, 'broken.at': ['{\na\n', '{\nb\n', '{\nc\n'] })).toBe(1);
  expect(disk.read('broken.at')).toBe('{\n<<<<<<< ours\nb\n=======\nc\n>>>>>>> theirs\n');
  await page.goto(await disk.serve('desk.at'));
  const bar = page.getByRole('group', { name: 'Merge conflicts' });
  await expect(bar).toContainText('Conflict 1 of 2');
  await expect(designer.cards).toHaveCount(2);

  await bar.getByRole('button', { name: 'Next conflict' }).click();
  await bar.getByRole('button', { name: 'Keep theirs' }).click();
  await expect(bar).toContainText('Conflict 1 of 1');
  await bar.getByRole('button', { name: 'Keep both' }).click();
  await expect(bar).toBeHidden();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(bar).toContainText('Conflict 1 of 1');
  await bar.getByRole('button', { name: 'Keep ours' }).click();
  await page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => disk.read('desk.at')).toBe(version('opus', 'haiku'));
});
