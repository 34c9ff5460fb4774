// Reviews in a real repository: the versions that the server takes from git, and comments under `git merge`.
import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { call, connectToCommand } from './app/features/files/served';
import { DiskDocument } from './app/workspace/saving/disk-document';
import { serve } from './cli/serve';
import { repository, workspace } from './cli/testing/workspace';
import { read } from './core/document/read';
import { textsOf } from './core/document/texts';
import { parseReview, withRecords } from './core/review/file';

const FLOW = 'topology t : [] {\n  include "crew.at"\n  include "../outside.at"\n  include "link.at"\n}\n';
const crew = (model) => `fragment crew {\n  agent a { model: ${model} }\n}\n`;
const FILES = { 'work/flow.at': FLOW, 'work/crew.at': crew('first'), 'outside.at': 'fragment o {\n}\n' };

async function served(space, name = 'work/flow.at') {
  const page = workspace({ 'index.html': '' }).path('.');
  const { server, url } = await serve(space.path(name), { port: 0 }, page, { out() {}, err() {} });
  onTestFinished(() => server.close().closeAllConnections());
  const version = (commit, rest = {}) => call(url, `version?${new URLSearchParams({ commit, ...rest })}`);
  return { url, version, history: () => call(url, 'history') };
}

test('branches and commits are listed, and a version has its included files as they were then', async () => {
  const repo = repository(FILES);
  symlinkSync('../outside.at', repo.path('work/link.at'));
  repo.git('checkout', '-qb', 'side');
  repo.commit({ 'work/crew.at': crew('side') });
  repo.git('checkout', '-q', 'main');
  repo.git('mv', 'work/flow.at', 'work/:(top)fl*w é.at');
  repo.commit({ 'work/crew.at': crew('second') });
  const { history, version } = await served(repo, 'work/:(top)fl*w é.at');
  const { branches, commits } = await history();
  expect(Object.fromEntries(branches.map(({ name, isCurrent }) => [name, isCurrent]))).toEqual({
    main: true,
    side: false,
  });
  expect(commits.map(({ id }) => id)).toEqual(repo.git('rev-list', 'HEAD').trim().split('\n'));
  expect(commits[0]).toMatchObject({ author: 'T', subject: 'Change' });
  expect(await version(commits[1].id)).toEqual({ text: FLOW, files: [['crew.at', crew('first')]] });
  expect(await version('side')).toEqual({ text: FLOW, files: [['crew.at', crew('side')]], forkPoint: commits[1].id });
});

test('a commit that changed only an included file is listed, unless it is older than the document', async () => {
  const repo = repository({ 'work/crew.at': crew('early'), 'outside.at': FILES['outside.at'] });
  repo.commit(FILES);
  repo.commit({ 'work/crew.at': crew('second') });
  repo.commit({ 'work/other.at': crew('other'), 'outside.at': crew('unread') });
  repo.commit({ 'work/flow.at': `${FLOW}\n`, 'work/crew.at': crew('third') });
  const [both, , includedOnly, made] = repo.git('rev-list', 'HEAD').trim().split('\n');
  const { history, version } = await served(repo);
  expect((await history()).commits.map(({ id }) => id)).toEqual([both, includedOnly, made]);
  expect((await version(includedOnly)).files).toEqual([['crew.at', crew('second')]]);
});

test('a revision is no option, a path stays in the folder, the token is needed, and nothing is run', async () => {
  const repo = repository({ ...FILES, '.gitattributes': '*.at diff=own filter=own' });
  repo.write('run.sh', `#!/bin/sh\ntouch "${repo.path('ran')}"\n`);
  chmodSync(repo.path('run.sh'), 0o755);
  for (const setting of ['diff.own.textconv', 'diff.external', 'filter.own.smudge', 'core.fsmonitor', 'core.pager'])
    repo.git('config', setting, repo.path('run.sh'));
  const { url, history, version } = await served(repo);
  expect((await history()).commits).toHaveLength(1);
  expect((await version('main')).text).toBe(FLOW);
  for (const revision of [`--output=${repo.path('ran')}`, 'main; touch ran', ''])
    await expect(version(revision)).rejects.toThrow('Git knows no commit');
  await expect(version('main', { path: '../outside.at' })).rejects.toThrow('outside the served folder');
  await expect(version('main', { path: 'new.at' })).rejects.toThrow('It has no new.at.');
  expect((await fetch(new URL('api/v1/history', url))).status).toBe(401);
  expect(existsSync(repo.path('ran'))).toBe(false);
});

test('outside a repository, and before the first commit, there is no history', async () => {
  const repo = repository(FILES);
  repo.git('update-ref', '-d', 'HEAD');
  for (const space of [workspace(FILES), repo])
    expect(await (await served(space)).history()).toEqual({ branches: [], commits: [] });
});

const SIDE_FILE = 'flow.at.review';
const signed = (id) => ({ id, by: 'A', at: '2026-01-01T00:00:00.000Z', text: id });
const comment = (id) => ({ type: 'comment', ...signed(id), on: { sort: 'node', names: ['a'] } });
const reply = (id, to) => ({ type: 'reply', ...signed(id), to });
const idsIn = (text) => parseReview(text).records.map(({ id }) => id);

function merged(files, ours, theirs) {
  const repo = repository({ 'flow.at': FLOW, ...files });
  repo.git('checkout', '-qb', 'side');
  repo.commit({ [SIDE_FILE]: withRecords(files[SIDE_FILE], theirs) });
  repo.git('checkout', '-q', 'main');
  repo.commit({ [SIDE_FILE]: withRecords(files[SIDE_FILE], ours) });
  try {
    repo.git('merge', '--no-edit', 'side');
    return { isClean: true, text: repo.text(SIDE_FILE) };
  } catch {
    return { isClean: false, text: repo.text(SIDE_FILE) };
  }
}

test('git merges answers to different threads by itself', () => {
  const base = { [SIDE_FILE]: withRecords(undefined, [comment('a'), comment('b')]) };
  const { isClean, text } = merged(base, [reply('c', 'a')], [reply('d', 'b')]);
  expect([isClean, idsIn(text)]).toEqual([true, ['a', 'b', 'c', 'd']]);
});

test('with merge=union git merges even two new files, and without it the markers do no harm', () => {
  const sides = [
    [comment('a'), comment('b')],
    [comment('c'), comment('b')],
  ];
  const union = merged({ '.gitattributes': '*.review merge=union\n' }, ...sides);
  expect([union.isClean, idsIn(union.text)]).toEqual([true, ['a', 'b', 'c']]);
  const plain = merged({}, ...sides);
  expect([plain.isClean, idsIn(plain.text), parseReview(plain.text).unread]).toEqual([false, ['a', 'b', 'c'], []]);
  expect(withRecords(plain.text, [comment('d')])).toBe(withRecords(union.text, [comment('d')]));
});

test('comments that arrive on disk join those that are not saved yet', async () => {
  const space = workspace(FILES);
  const file = new DiskDocument(await connectToCommand((await served(space)).url));
  const mine = { ...(await file.load()).source, review: withRecords(undefined, [comment('a')]) };
  space.write('work/flow.at.review', withRecords(undefined, [comment('b')]));
  const { source, conflicts } = await file.refresh(() => read(mine));
  expect(conflicts).toEqual([]);
  await file.save(() => textsOf(source));
  expect(idsIn(space.text('work/flow.at.review'))).toEqual(['a', 'b']);
});
