// A workspace with a folder open, against the command's server, over real HTTP and real files.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectToCommand, connectToFolder, servesFolder } from './app/features/files/served';
import { draftsIn, lookAtFolder, openFolder, openPath } from './app/workspace/folder/open-folder';
import { applyRename, draftsLeftBehind, planRename } from './app/workspace/renaming/across-files';
import { redo, undo } from './app/workspace/history';
import { autosaved } from './app/workspace/saving/autosave';
import { lookAtDisk } from './app/workspace/saving/follow-disk';
import { save } from './app/workspace/saving/save';
import { saveAll } from './app/workspace/saving/save-all';
import { savingOf } from './app/workspace/saving/state';
import { statusOf, textOf, World } from './app/workspace/saving/testing/world';
import { changeSource } from './app/workspace/dispatch';
import { closeDocument } from './app/workspace/workspace';
import { serve } from './cli/serve';
import { repository } from './cli/testing/workspace';
import { renameNode } from './core/commands/nodes';
import { MAIN_FILE, withoutUnlinkedFiles, withText } from './core/document/texts';

const CREW = 'fragment crew {\n  agent baker {\n    model: sonnet\n  }\n}\n';
const shop = (name) =>
  `topology ${name} : [pipeline] {\n  include "../shared/crew.at"\n  agent taker {\n    model: haiku\n  }\n  flow {\n    taker -> baker\n  }\n}\n`;
const FILES = {
  '.gitignore': 'built/\n',
  'page/index.html': 'the page',
  'secret.at': 'fragment secret {\n}\n',
  'work/shops/north.at': shop('north'),
  'work/shops/south.at': shop('south'),
  'work/shared/crew.at': CREW,
  'work/config.json': '{ "entrypoint": "A", "steps": [{ "name": "A", "next": [] }] }',
  'work/package.json': '{ "name": "other" }',
  'work/built/copy.at': shop('copy'),
};
const LINK = '../shared/crew.at';

async function served(files = FILES, top = 'work') {
  const space = repository(files);
  const { server, url } = await serve(space.path(top), { port: 0 }, space.path('page'), { out() {}, err() {} });
  onTestFinished(() => server.close().closeAllConnections());
  const [world, disk] = [new World(), await connectToFolder(url)];
  const workspace = world.newTab();
  const folder = await openFolder(workspace, disk);
  return { ...space, url, world, disk, workspace, folder, open: (path) => openPath(workspace, path) };
}

const note = (doc, path, words) =>
  changeSource(doc, withText(doc.state().reading.source, path, `${textOf(doc, path)}# ${words}\n`));
const look = (doc) => lookAtDisk(doc, savingOf(doc).file);

describe('a served folder', () => {
  test('lists its documents and how they differ from the last commit', async () => {
    const { write, folder, url } = await served();
    write('work/shared/crew.at', CREW.replaceAll('\n', '\r\n'));
    write('work/shops/south.at', shop('east'));
    write('work/new.at', '');
    write('work/latin.at', new Uint8Array([0xe9]));
    await lookAtFolder(folder);
    expect(servesFolder(url)).toBe(true);
    expect(folder.store.getState().documents.map(({ path, change, withheld }) => [path, change ?? withheld])).toEqual([
      ['config.json', undefined],
      ['latin.at', 'It is not UTF-8 text. Save it as UTF-8.'],
      ['new.at', 'added'],
      ['shared/crew.at', undefined],
      ['shops/north.at', undefined],
      ['shops/south.at', 'changed'],
    ]);
    await expect(connectToCommand(url)).rejects.toThrow('There is no call "GET document".');
  });

  test('is the limit for reading and writing', async () => {
    const { disk, text } = await served();
    const [outside] = await disk.read([{ path: '../secret.at', version: null }]);
    expect(outside).toMatchObject({ text: null, withheld: expect.stringContaining('outside the served folder') });
    await expect(disk.write([{ path: '../secret.at', version: null, text: '' }])).rejects.toThrow('nothing is written');
    expect(text('secret.at')).toBe(FILES['secret.at']);
  });

  test("keeps git's own files from the page", async () => {
    const { disk } = await served(FILES, '.');
    expect((await disk.read([{ path: '.git/HEAD', version: null }]))[0].withheld).toBe("It is one of git's own files.");
    await expect(disk.write([{ path: '.git/note', version: null, text: '' }])).rejects.toThrow("git's own files");
  });

  test('saves all tabs, and stops at the one that has changed on disk too', async () => {
    const { open, workspace, write } = await served();
    const docs = [await open('shops/north.at'), await open('shops/south.at'), await open('shared/crew.at')];
    for (const doc of docs.slice(0, 2)) note(doc, MAIN_FILE, 'mine');
    write('work/shops/south.at', shop('east'));
    await saveAll(workspace);
    expect(docs.map(statusOf)).toEqual(['saved', 'conflict', 'saved']);
    expect(workspace.active()).toBe(docs[1]);
  });

  test('opens a document once, however often it is asked for', async () => {
    const { open, workspace } = await served();
    await Promise.all([open('shops/north.at'), open('shops/north.at'), open('config.json')]);
    expect(await open('shops/north.at')).toBe(workspace.active());
    expect(workspace.store.getState().documents).toHaveLength(2);
  });
});

describe('a file that several open documents hold', () => {
  test('has one text, and a save in any tab saves it for all', async () => {
    const { open, text } = await served();
    const north = await open('shops/north.at');
    note(north, LINK, 'one');
    const [south, crew] = [await open('shops/south.at'), await open('shared/crew.at')];
    note(south, LINK, 'two');
    note(crew, MAIN_FILE, 'three');
    await save(north);
    expect(text('work/shared/crew.at')).toBe(`${CREW}# one\n# two\n# three\n`);
    expect([north, south, crew].map(statusOf)).toEqual(['saved', 'saved', 'saved']);

    note(south, LINK, 'four');
    await Promise.all([north, south, crew].map(look));
    expect([north, south, crew].map(statusOf)).toEqual(['unsaved', 'unsaved', 'unsaved']);
    undo(south);
    expect([north, south, crew].map(statusOf)).toEqual(['saved', 'saved', 'saved']);
  });

  test('is not saved over a change on disk by a document that was opened after that change', async () => {
    const { open, text, write } = await served();
    const north = await open('shops/north.at');
    note(north, LINK, 'mine');
    write('work/shared/crew.at', `${CREW}# theirs\n`);
    const south = await open('shops/south.at');
    await save(south);
    await save(north);
    expect([text('work/shared/crew.at'), statusOf(north)]).toEqual([`${CREW}# theirs\n`, 'conflict']);
    expect(textOf(north, LINK)).toBe(`${CREW}# mine\n`);
  });

  test('keeps the drafts of two earlier visits apart, until the user chooses', async () => {
    const { open, workspace, folder, text } = await served();
    for (const path of ['shops/north.at', 'shops/south.at']) {
      const doc = await open(path);
      note(doc, LINK, path);
      closeDocument(doc);
    }
    expect([...(await draftsIn(workspace, folder))].toSorted()).toEqual([
      'shared/crew.at',
      'shops/north.at',
      'shops/south.at',
    ]);
    const [north, south] = [await open('shops/north.at'), await open('shops/south.at')];
    await save(north);
    await save(south);
    expect(text('work/shared/crew.at')).toContain('north');
    expect([statusOf(south), textOf(south, LINK)]).toEqual(['conflict', `${CREW}# shops/south.at\n`]);
  });

  test('shows its unsaved changes again after all of its tabs were closed', async () => {
    const { open, workspace, folder, text } = await served();
    const [north, crew] = [await open('shops/north.at'), await open('shared/crew.at')];
    note(crew, MAIN_FILE, 'one');
    closeDocument(crew);
    closeDocument(north);
    expect(await draftsIn(workspace, folder)).toContain('shared/crew.at');
    const again = await open('shared/crew.at');
    expect([workspace.active() === again, textOf(again)]).toEqual([true, `${CREW}# one\n`]);
    await save(again);
    expect(text('work/shared/crew.at')).toBe(`${CREW}# one\n`);
    expect(await draftsIn(workspace, folder)).toEqual(new Set());
  });

  test('marks a document as unsaved when only a prompt that it links has changed', async () => {
    const action = { kind: 'Pool', instructions: { link: 'a.md' } };
    const config = JSON.stringify({ entrypoint: 'A', steps: [{ name: 'A', action, next: [] }] });
    const { open, workspace, folder } = await served({ ...FILES, 'work/config.json': config, 'work/a.md': 'Do it.\n' });
    await open('shops/north.at');
    const doc = await open('config.json');
    note(doc, 'a.md', 'Well');
    expect(await draftsIn(workspace, folder)).toEqual(new Set(['a.md', 'config.json']));
    await save(doc);
    expect(await draftsIn(workspace, folder)).toEqual(new Set());
  });

  test('leaves no stale draft behind in a tab that was closed', async () => {
    const { open } = await served();
    const [north, crew] = [await open('shops/north.at'), await open('shared/crew.at')];
    note(crew, MAIN_FILE, 'one');
    closeDocument(crew);
    note(north, LINK, 'two');
    await save(north);
    const again = await open('shared/crew.at');
    expect([statusOf(again), textOf(again)]).toEqual(['saved', `${CREW}# one\n# two\n`]);
  });
});

describe('a rename in an included file', () => {
  const PATHS = ['work/shared/crew.at', 'work/shops/north.at', 'work/shops/south.at'];
  const RENAMING = { old: 'baker', name: 'cook', command: renameNode('agent:baker', 'cook') };
  const [before, after] = ['baker', 'cook'].map((name) => PATHS.map((path) => FILES[path].replace('baker', name)));

  test('is one step and one save, also for documents that are not open', async () => {
    const { open, text, workspace, folder } = await served();
    const north = await open('shops/north.at');
    expect(applyRename(north, RENAMING)).toBeUndefined();
    expect([...(await draftsIn(workspace, folder))].map((path) => `work/${path}`).toSorted()).toEqual(PATHS);
    expect(PATHS.map(text)).toEqual(before);
    expect([...withoutUnlinkedFiles(north.state().reading).files.keys()]).toEqual([LINK]);
    await save(north);
    expect(PATHS.map(text)).toEqual(after);
    undo(north);
    await save(north);
    expect(PATHS.map(text)).toEqual(before);
  });

  test('names the closed documents whose unsaved changes it cannot reach', async () => {
    const { open } = await served();
    const [south, north] = [await open('shops/south.at'), await open('shops/north.at')];
    note(south, MAIN_FILE, 'draft');
    closeDocument(south);
    expect(await draftsLeftBehind(north, planRename(north, RENAMING))).toEqual(['shops/south.at']);
    await open('shops/south.at');
    expect(await draftsLeftBehind(north, planRename(north, RENAMING))).toEqual([]);
  });

  test('can be undone at once after a save that failed half-way', async () => {
    const { open, text, disk } = await served();
    const north = await open('shops/north.at');
    applyRename(north, RENAMING);
    const { write } = disk;
    vi.spyOn(disk, 'write').mockImplementationOnce(async (files) => {
      await write(files.slice(0, -1));
      throw new Error('No space left on device.');
    });
    await save(north);
    expect(PATHS.map(text)).toEqual([after[0], before[1], after[2]]);
    undo(north);
    await save(north);
    expect(PATHS.map(text)).toEqual(before);
  });

  test.each([
    ['a syntax error', shop('south').replace('model: haiku', 'model: [')],
    [
      'a conflict',
      shop('south').replace('    taker -> baker\n', '<<<<<<< a\n$&=======\n    baker -> taker\n>>>>>>> b\n'),
    ],
    ['an unclosed text', shop('south').replace('topology south', 'topology "south')],
  ])('is refused while another document that uses the name has %s', async (_, broken) => {
    const { open } = await served({ ...FILES, 'work/shops/south.at': broken });
    expect(applyRename(await open('shops/north.at'), RENAMING)).toContain('shops/south.at');
  });

  test("keeps the node's place in the positions file of a closed document", async () => {
    const layout = (name) =>
      `topology-designer layout 1\n\ndirection down\n\n"agent:${name}" 500 40\n\n"agent:taker" 0 0\n`;
    const { open, text } = await served({ ...FILES, 'work/shops/south.at.layout': layout('baker') });
    const north = await open('shops/north.at');
    applyRename(north, RENAMING);
    await save(north);
    expect(text('work/shops/south.at.layout')).toBe(layout('cook'));
    const south = await open('shops/south.at');
    expect(south.state().arrangement.positions.get('agent:cook')).toMatchObject({ x: 500, y: 40 });
    expect(statusOf(south)).toBe('saved');
  });

  test('can be followed at once by another, also after one of its files has changed on disk', async () => {
    const { open, text, write, folder } = await served();
    const north = await open('shops/north.at');
    const renameTo = async (old, name) => {
      applyRename(north, { old, name, command: renameNode(`agent:${old}`, name) });
      await save(north);
    };
    await renameTo('baker', 'chef');
    await renameTo('chef', 'oven');
    write(PATHS[2], `${text(PATHS[2])}# outside\n`);
    await lookAtFolder(folder);
    await renameTo('oven', 'cook');
    expect(PATHS.map(text)).toEqual([after[0], after[1], `${after[2]}# outside\n`]);
  });

  test('keeps the unsaved work of another tab, before and after it', async () => {
    const { open } = await served();
    const [south, crew] = [await open('shops/south.at'), await open('shared/crew.at')];
    note(south, MAIN_FILE, 'before');
    applyRename(crew, RENAMING);
    note(south, MAIN_FILE, 'after');
    undo(crew);
    expect([textOf(south), textOf(south, LINK)]).toEqual([`${shop('south')}# before\n# after\n`, CREW]);
    redo(crew);
    expect(textOf(south)).toBe(`${after[2]}# before\n# after\n`);
    expect(textOf(await open('shops/north.at'))).toBe(after[1]);
  });

  test('outlasts a reload, and writes nothing if one of its files has changed on disk', async () => {
    const { open, world, disk, text, write, workspace } = await served();
    applyRename(await open('shops/north.at'), RENAMING);
    await autosaved(workspace);
    workspace.kill();
    write(PATHS[2], shop('east'));
    const reloaded = world.newTab();
    await openFolder(reloaded, disk);
    const north = await openPath(reloaded, 'shops/north.at');
    await save(north);
    expect([statusOf(north), PATHS.map(text)]).toEqual(['conflict', [...before.slice(0, 2), shop('east')]]);
    write(PATHS[2], before[2]);
    await save(north);
    expect(PATHS.map(text)).toEqual(after);
  });
});
