import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repository, workspace } from '../testing/workspace';
import { commitTree } from './commit-tree';
import { diskTree } from './disk-tree';
import { documentsIn, readDocument, wholeDocuments } from './documents';
import { commitOf } from './git';

const TOPOLOGY = 'topology t : [pipeline] {\n  include "../shared/crew.at"\n}\n';
const CREW = 'fragment crew {\n  agent cook { model: opus }\n}\n';
const CONFIG = '{ "steps": [{ "name": "A", "action": { "kind": "Pool" }, "next": [] }] }';
const FILES = {
  'flows/main.AT': TOPOLOGY,
  'shared/crew.at': CREW,
  'run é.jsonc': `// A comment\n${CONFIG}`,
  'new.json': '{ "steps": [] }',
  'cut-short.json': CONFIG.slice(0, -12),
  'package.json': '{ "name": "x" }',
  'build.json': '{ "steps": [{ "name": "docker", "args": [] }] }',
  'nested.json': `{ "example": ${CONFIG} }`,
  'node_modules/x/y.at': CREW,
  'out/copy.at': CREW,
  '.gitignore': 'out/\n',
};
const DOCUMENTS = ['cut-short.json', 'flows/main.AT', 'new.json', 'run é.jsonc', 'shared/crew.at'];
const listed = async (tree) => [...(await documentsIn(tree)).texts.keys()];

test('outside git, a folder gives its documents and no other JSON', async () => {
  const { path } = workspace(FILES);
  symlinkSync('flows/main.AT', path('again.at'));
  expect(await listed(diskTree(path('.')))).toEqual([...DOCUMENTS, 'out/copy.at'].toSorted());
});

test('what git ignores stays out, unless that folder is the one named', async () => {
  const { path, write, git } = repository(FILES);
  write('untracked.at', CREW);
  rmSync(path('new.json'));
  write('inner/a.at', CREW);
  git('init', '-q', 'inner');
  expect(await listed(diskTree(path('.')))).toEqual(
    [...DOCUMENTS.filter((name) => name !== 'new.json'), 'inner/a.at', 'untracked.at'].toSorted(),
  );
  expect(await listed(diskTree(path('out')))).toEqual(['copy.at']);
});

test('a commit gives the documents that it had, with their includes', async () => {
  const { path, write } = repository(FILES);
  write('shared/crew.at', CREW.replace('cook', 'baker'));
  const commit = await commitOf(path('.'), 'main');
  const tree = await commitTree(path('.'), commit);
  expect(await listed(tree)).toEqual(DOCUMENTS);
  const { topology } = await readDocument(tree, 'flows/main.AT', TOPOLOGY, () => expect.unreachable());
  expect(topology.nodes.map(({ name }) => name)).toEqual(['cook']);
  expect(await (await commitTree(path('shared'), commit)).read(['no such.at', 'crew.at'])).toEqual(
    new Map([['crew.at', CREW]]),
  );
});

test('the folder is the limit, also for a symbolic link', async () => {
  const { path } = workspace(FILES);
  symlinkSync('../shared', path('flows/door'));
  const found = await diskTree(path('flows')).read(['../shared/crew.at', 'door/crew.at']);
  expect([...found.values()].map(String)).toEqual(Array(2).fill(expect.stringContaining('outside the folder')));
});

test('an included fragment is no whole document, but a circle of them keeps one', () => {
  const including = (name: string) => `fragment f {\n  include "./${name}"\n}`;
  const texts = {
    'a.at': including('b.at'),
    'b.at': including('a.at'),
    'flows/t.at': TOPOLOGY,
    'shared/crew.at': CREW,
  };
  expect(wholeDocuments(new Map(Object.entries(texts)))).toEqual(['a.at', 'flows/t.at']);
});

test('a revision is never an option, and the monitor that a repository names is not run', async () => {
  const { path, git } = repository(FILES);
  await expect(commitOf(path('.'), '--all')).rejects.toThrow('Git knows no commit "--all".');
  git('config', 'core.fsmonitor', 'touch ran');
  await diskTree(path('.')).list();
  expect(existsSync(path('ran'))).toBe(false);
});
