import { describe, expect, test } from 'vitest';
import { removeElements } from '@core/commands/nodes';
import { LAYOUT_FILE, MAIN_FILE, SCENARIOS_FILE, sourceOf, withText } from '@core/document/texts';
import { changeSource, dispatch, moveCards } from '../dispatch';
import { redo, undo } from '../history';
import { layOut } from '../layout';
import { closeDocument } from '../workspace';
import { prepareToLeave, setDocumentName, storeSoon } from './autosave';
import { settleConflict } from './follow-disk';
import { deleteDocument, recentDocuments, reopen } from './library';
import { openFrom } from './opening';
import { save } from './save';
import { earlierVersions, restoreVersion, takeSnapshot } from './snapshots';
import { savingOf } from './state';
import { CONFIG, FILES, settled, statusOf, textOf, type, withLine, World } from './testing/world';

const SOURCE = sourceOf('barnum', new Map(Object.entries(FILES)));
const DRAFT = 'agent:Draft';

const placeOf = (doc, key = DRAFT) => doc.state().arrangement.positions.get(key);
const move = (doc, x, key = DRAFT) => moveCards(doc, [[key, { x, y: 7 }]]);

async function openCopy(world, id = 'copy', workspace = world.newTab()) {
  const origin = { saved: new Map(Object.entries(FILES)) };
  const doc = openFrom(workspace, { id, fileName: `${id}.json`, source: SOURCE }, { origin, beside: true });
  await settled();
  return doc;
}

test('several documents are open at once, each with its own history and saving', async () => {
  const world = new World();
  const served = await world.open();
  const copy = await openCopy(world, 'copy', served.workspace);
  type(served, MAIN_FILE, 'served');
  type(copy, MAIN_FILE, 'kept');
  type(copy, MAIN_FILE, 'undone');
  undo(copy);
  await save(served);
  world.addOnDisk('send.md', 'from disk');
  await world.tick();
  expect(served.workspace.store.getState().documents).toEqual([served, copy]);
  expect([statusOf(served), statusOf(copy)]).toEqual(['saved', 'kept']);
  expect(world.files.get(MAIN_FILE)).toBe(withLine(CONFIG, 'served'));
  expect(world.stored.get('copy').source).toEqual({ ...SOURCE, text: withLine(CONFIG, 'kept') });
  expect(textOf(served, 'send.md')).toContain('from disk');

  closeDocument(served);
  world.addOnDisk('send.md', 'after closing');
  await world.tick();
  expect(textOf(served, 'send.md')).not.toContain('after closing');
});

test('undo stops at the saved text, even if the typing went on through the save', async () => {
  const doc = await new World().open();
  const typeOn = (words) => changeSource(doc, { ...SOURCE, text: withLine(CONFIG, words) }, { gesture: 'burst' });
  ['o', 'one'].forEach(typeOn);
  await save(doc);
  ['one t', 'one two'].forEach(typeOn);
  undo(doc);
  expect([textOf(doc, MAIN_FILE), statusOf(doc)]).toEqual([withLine(CONFIG, 'one'), 'saved']);
  undo(doc);
  expect(textOf(doc, MAIN_FILE)).toBe(CONFIG);
});

describe('a change on disk', () => {
  test('is announced, and outlasts undo, redo and a save', async () => {
    const world = new World();
    const doc = await world.open();
    type(doc, 'draft.md', 'mine');
    world.addOnDisk('send.md', 'theirs');
    await world.tick();
    expect(world.notices).toEqual(['send.md changed on disk, and this page has followed.']);
    undo(doc);
    undo(doc);
    await save(doc);
    expect(Object.fromEntries(world.files)).toEqual({ ...FILES, 'send.md': 'Send it.\n// theirs\n' });
    redo(doc);
    expect([textOf(doc, 'draft.md'), textOf(doc, 'send.md')]).toEqual([
      'Write a draft.\n// mine\n',
      'Send it.\n// theirs\n',
    ]);
  });

  test('to other lines of an edited file leaves the edit undoable, and to the same line says that it is not', async () => {
    const world = new World();
    const doc = await world.open();
    type(doc, 'draft.md', 'mine');
    await save(doc);
    world.files.set('draft.md', `# Title\n${world.files.get('draft.md')}`);
    await world.tick();
    undo(doc);
    expect(textOf(doc, 'draft.md')).toBe('# Title\nWrite a draft.\n');
    redo(doc);
    world.files.set('draft.md', world.files.get('draft.md').replace('mine', 'mine and theirs'));
    await world.tick();
    undo(doc);
    expect(textOf(doc, 'draft.md')).toContain('mine and theirs');
    expect(world.notices.at(-1)).toContain('can no longer be undone');
  });

  test('to the positions is not undone with a move of the user', async () => {
    const world = new World();
    const layout = (x) => `topology-designer layout 1\n"agent:Draft" 0 0\n"agent:Send" ${x} 200\n`;
    world.files.set(LAYOUT_FILE, layout(0));
    const doc = await world.open();
    move(doc, 50);
    world.files.set(LAYOUT_FILE, layout(300));
    await world.tick();
    undo(doc);
    expect([placeOf(doc).x, placeOf(doc, 'agent:Send').x, statusOf(doc)]).toEqual([0, 300, 'saved']);
  });

  test('that conflicts opens the comparison only when the user saves', async () => {
    const world = new World();
    const doc = await world.open();
    type(doc, MAIN_FILE, 'mine');
    world.addOnDisk(MAIN_FILE, 'theirs');
    await world.tick();
    expect([statusOf(doc), savingOf(doc).isComparing]).toEqual(['conflict', false]);
    await save(doc);
    expect([savingOf(doc).isComparing, world.files.get(MAIN_FILE)]).toEqual([true, withLine(CONFIG, 'theirs')]);
    await settleConflict(doc, savingOf(doc).conflicts[0], 'page');
    await save(doc);
    expect(world.files.get(MAIN_FILE)).toBe(withLine(CONFIG, 'mine'));
    expect(world.snapshots.map(({ source }) => source.text)).toContain(withLine(CONFIG, 'theirs'));
  });

  test.each([MAIN_FILE, 'send.md'])('that makes %s unreadable is never called saved', async (path) => {
    const world = new World();
    const doc = await world.open();
    world.unreadable.add(path);
    await save(doc);
    expect(world.notices).toEqual([expect.stringMatching(/^Not saved\. .* not UTF-8/)]);
    expect(statusOf(doc)).toBe('out-of-reach');
    world.unreadable.clear();
    await world.tick();
    expect(statusOf(doc)).toBe('saved');
  });
});

test('a download while the command is away leaves the edits unsaved, so they come back', async () => {
  const world = new World();
  type(await world.open(), MAIN_FILE, 'mine');
  await settled();
  world.isServing = false;
  await save(await world.open());
  await settled();
  expect(world.downloads).toEqual([withLine(CONFIG, 'mine')]);
  world.isServing = true;
  const doc = await world.open();
  expect([textOf(doc), statusOf(doc)]).toEqual([withLine(CONFIG, 'mine'), 'unsaved']);
});

test('a disk that hangs is reported, and the save ends once it answers', async () => {
  const world = new World();
  const doc = await world.open();
  const write = world.disk.write.bind(world.disk);
  let answer;
  world.disk.write = (files) => new Promise((resolve) => (answer = resolve)).then(() => write(files));
  type(doc, MAIN_FILE, 'mine');
  void save(doc);
  await settled();
  await world.tick();
  expect([statusOf(doc), savingOf(doc).diskFailure, world.notices]).toEqual([
    'saving',
    expect.stringContaining('does not answer'),
    [],
  ]);
  answer();
  await settled();
  expect([statusOf(doc), savingOf(doc).diskFailure, world.notices]).toEqual([
    'saved',
    undefined,
    ['Saved config.json'],
  ]);
});

test('a document that is saved in place bears the name of its file', async () => {
  const world = new World();
  const doc = await world.open();
  setDocumentName(doc, 'other.json');
  await settled();
  expect([doc.state().fileName, (await world.open()).state().fileName]).toEqual(['config.json', 'config.json']);
});

describe('two tabs', () => {
  test('keep the positions and the name from one and the text from the other', async () => {
    const world = new World();
    const [first, second] = [await openCopy(world), await world.open('copy')];
    move(first, 500);
    setDocumentName(first, 'renamed.json');
    await settled();
    type(second, MAIN_FILE, 'word');
    await settled();
    const third = await world.open('copy');
    expect([third.state().fileName, placeOf(third).x, textOf(third)]).toEqual([
      'renamed.json',
      500,
      withLine(CONFIG, 'word'),
    ]);
    undo(second);
    expect([textOf(second), placeOf(second).x]).toEqual([CONFIG, 500]);
  });

  test('one that only follows the disk leaves the unsaved text of the other in storage', async () => {
    const world = new World();
    const [first, second] = [await world.open(), await world.open()];
    type(first, MAIN_FILE, 'unsaved');
    await settled();
    closeDocument(first);
    world.addOnDisk('send.md', 'theirs');
    await world.tick();
    move(second, 500);
    await settled();
    const third = await world.open();
    expect([textOf(second), textOf(third), placeOf(third).x]).toEqual([CONFIG, withLine(CONFIG, 'unsaved'), 500]);
  });

  test('a document that the other deleted is not called kept, until it is stored again', async () => {
    const world = new World();
    const doc = await openCopy(world);
    await deleteDocument(world.newTab(), 'copy');
    expect(statusOf(doc)).toBe('not-kept');
    storeSoon(doc);
    await settled();
    expect([statusOf(doc), world.stored.has('copy')]).toEqual(['kept', true]);
  });
});

test('what full storage did not take can be opened again, also after a reload', async () => {
  const world = new World();
  world.isStorageFull = true;
  const doc = await openCopy(world);
  type(doc, MAIN_FILE, 'no room');
  closeDocument(doc);
  expect(await recentDocuments(doc.workspace)).toMatchObject([{ fileName: 'copy.json' }]);
  const again = await reopen(doc.workspace, 'copy');
  await settled();
  expect([textOf(again), statusOf(again), prepareToLeave(doc.workspace)]).toEqual([textOf(doc), 'not-kept', false]);
  expect(textOf(await world.open('copy'))).toBe(textOf(doc));
});

describe('versions', () => {
  test('a snapshot holds positions and direction, and one undo takes its restoring back', async () => {
    const world = new World();
    const doc = await openCopy(world);
    await takeSnapshot(doc, 'first');
    move(doc, 500);
    await takeSnapshot(doc, 'second');
    await layOut(doc, { direction: 'right' });
    const versions = await earlierVersions(doc);
    restoreVersion(
      doc,
      versions.find(({ reason }) => reason === 'second'),
    );
    expect([placeOf(doc).x, doc.state().arrangement.direction]).toEqual([500, 'down']);
    undo(doc);
    expect(doc.state().arrangement.direction).toBe('right');
  });

  test('the saved version has the positions of the opening, and then of the last save', async () => {
    const doc = await new World().open();
    const restoreSaved = async () => restoreVersion(doc, (await earlierVersions(doc))[0]);
    const { x } = placeOf(doc);
    move(doc, 500);
    await restoreSaved();
    expect(placeOf(doc).x).toBe(x);
    move(doc, 600);
    await save(doc);
    move(doc, 700);
    await restoreSaved();
    expect(placeOf(doc).x).toBe(600);
  });
});

describe('what a save writes', () => {
  test('not a file that is no longer linked, until an undo links it again', async () => {
    const world = new World();
    const doc = await world.open();
    type(doc, 'send.md', 'secret');
    dispatch(doc, removeElements(['agent:Send']));
    await save(doc);
    expect([world.files.get('send.md'), statusOf(doc)]).toEqual([FILES['send.md'], 'saved']);
    undo(doc);
    await save(doc);
    expect(world.files.get('send.md')).toContain('secret');
  });

  test('never a linked file over the config itself', async () => {
    const world = new World();
    const doc = await world.open();
    const linked = withText(SOURCE, MAIN_FILE, CONFIG.replace('send.md', 'Config.json'));
    changeSource(doc, withText(linked, 'Config.json', 'Send it.'));
    await save(doc);
    expect([Object.fromEntries(world.files), world.notices]).toEqual([FILES, [expect.stringMatching(/^Not saved/)]]);
  });

  test('an empty list of scenarios, once an undo has taken the last one away', async () => {
    const world = new World();
    const doc = await world.open();
    changeSource(doc, { ...SOURCE, scenarios: '{"responses": {}}' });
    await save(doc);
    undo(doc);
    expect(statusOf(doc)).toBe('unsaved');
    await save(doc);
    await world.tick();
    expect([JSON.parse(world.files.get(SCENARIOS_FILE)).scenarios, statusOf(doc)]).toEqual([[], 'saved']);
  });
});
