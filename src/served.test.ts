// The page's client against the command's server, over real HTTP and real files.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { connectToCommand, isServed } from './app/features/files/served';
import { DiskDocument } from './app/workspace/saving/disk-document';
import { scratchPath } from './cli/scratch-files';
import { serve } from './cli/serve';
import { workspace } from './cli/testing/workspace';
import { read } from './core/document/read';
import { differingPaths, textsOf } from './core/document/texts';

const TEXT = '\uFEFFtopology t : [] {\r\n  include "./parts/a.at"\r\n}\r\n';
const FILES = {
  'work/flow.at': TEXT,
  'work/parts/a.at': 'fragment a {\n include "b.at"\n}',
  'work/parts/b.at': 'fragment b {\n}',
};
const QUIET = { out() {}, err() {} };

const connect = async (url) => new DiskDocument(await connectToCommand(url));
/** Gives the conflicts. */
const save = async (file, source) => (await file.save(() => textsOf(source))).conflicts;
const refresh = (file, source, links = []) => file.refresh(() => ({ ...read(source), links }));
const unsaved = (file, source) => differingPaths(textsOf(source), file.saved);

async function served(files = FILES, allowRead = []) {
  const space = workspace({ 'page/index.html': 'the page', 'outside/secret.at': 'fragment s {\n}', ...files });
  const options = { port: 0, allowRead: allowRead.map(space.path) };
  const { server, url } = await serve(space.path('work/flow.at'), options, space.path('page'), QUIET);
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  const file = await connect(url);
  return { ...space, server, url, file, stop, ...(await file.load()) };
}

const withFile = (source, path, text) => ({ ...source, files: new Map([...source.files, [path, text]]) });

function statusOf(url, path, headers) {
  return new Promise((resolve, reject) => {
    request(url, { path, headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

test('loads the file byte for byte with all that it includes', async () => {
  const { source, file, url } = await served();
  expect(isServed(url)).toBe(true);
  expect([source.text, [...source.files.keys()]]).toEqual([TEXT, ['parts/a.at', 'parts/b.at']]);
  expect(unsaved(file, source)).toEqual([]);
});

test('writes only what changed, keeps its mode and leaves nothing behind', async () => {
  const { source, file, path, text } = await served();
  chmodSync(path('work/flow.at'), 0o640);
  const untouched = statSync(path('work/parts/a.at')).ino;
  const edited = { ...withFile(source, 'new/c.at', 'c'), text: `${TEXT}# more` };
  expect(await save(file, edited)).toEqual([]);
  expect([text('work/flow.at'), text('work/new/c.at')]).toEqual([edited.text, 'c']);
  expect(statSync(path('work/flow.at')).mode & 0o777).toBe(0o640);
  expect(statSync(path('work/parts/a.at')).ino).toBe(untouched);
  expect(readdirSync(path('work')).toSorted()).toEqual(['flow.at', 'new', 'parts']);
  expect(await refresh(file, edited)).toMatchObject({ source: edited, conflicts: [] });
});

test('keeps scenarios in a file beside the document', async () => {
  const { source, file, text, url } = await served();
  await save(file, { ...source, scenarios: 'kept' });
  expect([text('work/flow.at.scenarios.json'), (await (await connect(url)).load()).source.scenarios]).toEqual([
    'kept',
    'kept',
  ]);
});

test('follows a change on disk to a file that the page left alone', async () => {
  const { source, file, write } = await served();
  write('work/parts/a.at', 'theirs');
  const changes = await refresh(file, { ...source, text: 'mine' }, ['parts/a.at']);
  expect([changes.source.text, changes.source.files.get('parts/a.at'), changes.conflicts]).toEqual([
    'mine',
    'theirs',
    [],
  ]);
});

test('overwrites nothing when both sides changed, until the conflict is settled', async () => {
  const { source, file, write, text } = await served();
  write('work/flow.at', 'theirs');
  const mine = { ...withFile(source, 'parts/b.at', 'mine too'), text: 'mine' };
  expect((await refresh(file, mine)).conflicts).toMatchObject([{ text: 'theirs' }]);
  const [conflict] = await save(file, mine);
  expect(conflict.text).toBe('theirs');
  expect([text('work/flow.at'), text('work/parts/b.at')]).toEqual(['theirs', FILES['work/parts/b.at']]);
  file.settle(conflict);
  expect([await save(file, mine), text('work/flow.at')]).toEqual([[], 'mine']);
});

test('of two tabs that save at once, one gets a conflict', async () => {
  const { source, file, url } = await served();
  const other = await connect(url);
  await other.load();
  const results = await Promise.all([save(file, { ...source, text: 'one' }), save(other, { ...source, text: 'two' })]);
  expect(results.flat()).toHaveLength(1);
});

test('of two runs of the command that save one file at once, one gets a conflict', async () => {
  const { source, file, path, text } = await served();
  const second = await serve(path('work/flow.at'), { port: 0 }, path('page'), QUIET);
  onTestFinished(() => second.server.close().closeAllConnections());
  const files = [file, await connect(second.url)];
  for (let round = 0; round < 10; round++) {
    for (const each of files) await each.load();
    const texts = [`# one ${round}`, `# two ${round}`];
    const conflicts = await Promise.all(files.map((each, index) => save(each, { ...source, text: texts[index] })));
    expect(texts.filter((_, index) => conflicts[index].length === 0)).toEqual([text('work/flow.at')]);
  }
});

test('a save clears away what a killed one left behind, and nothing that is in use', async () => {
  const { source, file, path } = await served();
  const { pid } = spawnSync(process.execPath, ['--version']);
  const inUse = scratchPath(path('work'), 'tmp');
  const leftBehind = ['tmp', 'lock'].map((kind) =>
    scratchPath(path('work'), kind).replace(`.${process.pid}.`, `.${pid}.`),
  );
  for (const scratch of [inUse, ...leftBehind]) writeFileSync(scratch, '');
  await save(file, { ...source, text: 'mine' });
  expect([inUse, ...leftBehind].map(existsSync)).toEqual([true, false, false]);
});

test('refuses two texts for one file', async () => {
  const { source, file, path, text } = await served();
  symlinkSync(path('work/flow.at'), path('work/alias.at'));
  const both = { ...withFile(source, 'alias.at', 'linked'), text: 'main' };
  await expect(save(file, both)).rejects.toThrow('same file');
  expect(text('work/flow.at')).toBe(TEXT);
});

test('starts a new document for a file that does not exist, and keeps the text of one that is deleted', async () => {
  const { source, file, path, text } = await served({});
  expect(existsSync(path('work'))).toBe(false);
  await save(file, source);
  expect(text('work/flow.at')).toMatch(/^topology /);
  rmSync(path('work/flow.at'));
  expect((await refresh(file, source)).source).toBe(source);
  expect(unsaved(file, source)).toHaveLength(1);
});

test('follows a file that is removed and written anew, as git does', async () => {
  const { source, file, path } = await served();
  rmSync(path('work/flow.at'));
  await refresh(file, source);
  writeFileSync(path('work/flow.at'), 'anew');
  expect(await refresh(file, source)).toMatchObject({ source: { text: 'anew' }, conflicts: [] });
});

test('hands a linked file over again when the page has dropped it', async () => {
  const { source, file } = await served();
  const changes = await refresh(file, { ...source, files: new Map() }, ['parts/b.at']);
  expect([...changes.source.files]).toEqual([['parts/b.at', FILES['work/parts/b.at']]]);
});

test('reads a link outside the folder only when allowed, and never writes there', async () => {
  const files = { 'work/flow.at': 'topology t : [] {\n include "../outside/secret.at"\n}' };
  const closed = await served(files);
  expect([closed.source.files.size, closed.withheld[0].withheld]).toEqual([0, expect.stringContaining('--allow-read')]);

  const { source, file, path, text } = await served(files, ['outside']);
  expect(source.files.size).toBe(1);
  symlinkSync(path('outside'), path('work/door'));
  symlinkSync(path('outside/unborn.at'), path('work/dangling.at'));
  for (const link of [
    '../outside/secret.at',
    path('outside/new.at'),
    'door/secret.at',
    'door/deep/new.at',
    'dangling.at',
    '../work-too/a.at',
  ]) {
    await expect(save(file, withFile(source, link, 'changed'))).rejects.toThrow(/^Cannot save/);
  }
  expect([readdirSync(path('outside')), text('outside/secret.at')]).toEqual([['secret.at'], 'fragment s {\n}']);
});

test('withholds a file that a symbolic link brings in from outside', async () => {
  const { source, file, path } = await served();
  symlinkSync(path('outside/secret.at'), path('work/alias.at'));
  expect(await refresh(file, source, ['alias.at'])).toMatchObject({
    source,
    withheld: [{ path: 'alias.at', text: null }],
  });
});

test('refuses to save past the size limit', async () => {
  const { source, file } = await served();
  await expect(save(file, { ...source, text: 'é'.repeat(5_000_001) })).rejects.toThrow(/limit of 10 MB/);
});

test('listens on loopback, and checks the token, Host and Origin', async () => {
  const { server, url } = await served();
  const { origin, hash } = new URL(url);
  const authorization = `Bearer ${hash.slice('#token='.length)}`;
  const api = (headers) => statusOf(origin, '/api/v1/document', headers);
  expect(server.address().address).toBe('127.0.0.1');
  expect(await api({ authorization, origin })).toBe(200);
  expect([await api({}), await api({ authorization: authorization.replace(/.$/, '!') })]).toEqual([401, 401]);
  expect(await api({ authorization, origin: 'http://elsewhere.invalid' })).toBe(403);
  expect(await api({ authorization, host: 'elsewhere.invalid' })).toBe(403);
  expect([await statusOf(origin, '/', {}), await statusOf(origin, '/../work/flow.at', {})]).toEqual([200, 404]);
});

test('says so when the command has stopped, or its port is taken', async () => {
  const { source, file, stop, server, path } = await served();
  await expect(serve(undefined, { port: server.address().port }, path('page'), QUIET)).rejects.toThrow(
    /already in use/,
  );
  stop();
  await expect(save(file, source)).rejects.toThrow(/no longer running/);
});
