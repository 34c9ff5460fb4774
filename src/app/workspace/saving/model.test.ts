// Random sequences of all that can happen to a document. Each edit adds a line with a mark of its own, so that the
// model can follow where every piece of work is.
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { MAIN_FILE, sourceOf, textsOf } from '@core/document/texts';
import { SEED } from '@core/testing/seed';
import { moveCards } from '../dispatch';
import { undo } from '../history';
import { prepareToLeave, setDocumentName } from './autosave';
import { settleConflict } from './follow-disk';
import { openFrom } from './opening';
import { save } from './save';
import { nameInPlace, savingOf } from './state';
import { FILES, settled, statusOf, type, World } from './testing/world';

const PATHS = Object.keys(FILES);
const CARDS = ['agent:Draft', 'agent:Send'];

const marksIn = (texts) => [...texts.values()].join('').match(/mark\d+;/g) ?? [];
const marksOf = ({ source }) => marksIn(textsOf(source));
const textOfDownload = (content) =>
  typeof content === 'string'
    ? content
    : Object.values(unzipSync(content))
        .map((file) => strFromU8(file))
        .join('');
const shownIn = (doc) => marksOf(doc.state().reading);

class Model {
  world = new World();
  tabs = [];
  count = 0;
  /** Each mark that was written and not undone by its author, with the tab that typed it. */
  work = new Map();
  /** The marks that must be on disk, and those that the user was told to find among the snapshots. */
  onDisk = new Set();
  inSnapshots = new Set();
  /** By document, the last move of each card and the last name. */
  details = new Map();

  constructor(readonly happened: Set<string>) {}

  newMark(author) {
    const mark = `mark${++this.count};`;
    this.work.set(mark, author);
    return mark;
  }

  async noteDetail(doc, detail, value) {
    await settled();
    const { id } = doc.state();
    // A change that storage refused may come in later, and win then.
    if (!this.tabs.some((tab) => savingOf(tab).storageFailure))
      this.details.set(id, { ...this.details.get(id), [detail]: value });
    else this.details.clear();
  }

  async checkStatus(doc, hasActed) {
    const { world } = this;
    const { source } = doc.state().reading;
    const status = statusOf(doc);
    this.happened.add(status);
    if (status === 'saved') expect(textsOf(source)).toEqual(world.files);
    if (status === 'unsaved' && !savingOf(doc).diskFailure) expect(textsOf(source)).not.toEqual(world.files);
    if (status === 'kept' && hasActed) expect(world.stored.get(doc.state().id).source).toEqual(source);
  }

  checkWork() {
    const { world } = this;
    // A tab counts as a place only while it says that storage failed it.
    const warning = this.tabs.filter((doc) => savingOf(doc).storageFailure !== undefined);
    const journalled = [...world.journalled.values()].map(({ document }) => document);
    const kept = [...world.stored.values(), ...journalled].flatMap(marksOf);
    // A download is where Save takes a document only if that has no file on disk.
    const downloaded = nameInPlace(this.tabs[0]) ? [] : marksIn(world.downloads.map(textOfDownload));
    const safe = new Set([...marksIn(world.files), ...downloaded, ...kept, ...warning.flatMap(shownIn)]);
    const inSnapshots = new Set(world.snapshots.flatMap(marksOf).filter((mark) => this.inSnapshots.has(mark)));
    expect([...this.work.keys()].filter((mark) => !safe.has(mark) && !inSnapshots.has(mark))).toEqual([]);
    expect(marksIn(world.files)).toEqual(expect.arrayContaining([...this.onDisk]));
    for (const [id, details] of this.details) {
      const { fileName, arrangement } = world.stored.get(id);
      const places = Object.fromEntries([...arrangement.positions].map(([key, { x }]) => [key, x]));
      expect({ fileName, ...places }).toMatchObject(details);
    }
  }
}

const pick = (items, choice) => items[choice % items.length];

const EVENTS = {
  async edit(model, doc, choice) {
    type(doc, pick(PATHS, choice), model.newMark(doc));
    await settled();
    if (statusOf(doc) === 'kept') await model.checkStatus(doc, true);
  },
  async move(model, doc, choice) {
    const [key, x] = [pick(CARDS, choice), 1000 + ++model.count];
    moveCards(doc, [[key, { x, y: 0 }]]);
    await model.noteDetail(doc, key, x);
  },
  async rename(model, doc) {
    const name = `name${++model.count}.json`;
    const { id } = doc.state();
    setDocumentName(doc, name);
    await settled();
    if (doc.state().id === id) await model.noteDetail(doc, 'fileName', name);
  },
  undo(model, doc) {
    const before = shownIn(doc);
    undo(doc);
    model.details.clear();
    for (const mark of before.filter((other) => !shownIn(doc).includes(other))) {
      if (model.work.get(mark) === doc) model.work.delete(mark);
      // Any other work goes only with the user's choice in a conflict, which left it in a snapshot.
      else expect(model.inSnapshots.has(mark) || !model.work.has(mark), `undo took ${mark}`).toBe(true);
    }
  },
  async save({ world, happened }, doc) {
    world.notices.length = 0;
    await save(doc);
    if (!world.notices.some((notice) => /^Saved|up to date/.test(notice))) return;
    happened.add('written');
    expect(world.files).toEqual(textsOf(doc.state().reading.source));
  },
  changeOnDisk(model, _, choice) {
    const mark = model.newMark(undefined);
    model.world.addOnDisk(pick(PATHS, choice), mark);
    model.onDisk.add(mark);
  },
  async look(model) {
    await model.world.tick();
    for (const doc of model.tabs) await model.checkStatus(doc, false);
  },
  async settleConflict(model, doc, choice) {
    const [conflict] = savingOf(doc).conflicts;
    if (!conflict || model.world.isStorageFull) return;
    for (const mark of [...marksIn([conflict.text]), ...shownIn(doc)]) {
      model.inSnapshots.add(mark);
      model.onDisk.delete(mark);
    }
    model.happened.add('settled');
    await settleConflict(doc, conflict, pick(['page', 'disk'], choice));
  },
  async secondTab(model, doc) {
    if (model.tabs.length < 3 && model.world.stored.has(doc.state().id))
      model.tabs.push(await model.world.open(doc.state().id));
  },
  /** The user reloads with the last keys still unstored, and stays if the browser warns. */
  async restart(model, doc, choice) {
    if (choice % 2) type(doc, MAIN_FILE, model.newMark(doc));
    if (!prepareToLeave(doc.workspace)) return;
    doc.workspace.kill();
    model.happened.add('restarted');
    model.tabs[model.tabs.indexOf(doc)] = await model.world.open(doc.state().id);
  },
  async stopOrStartServer(model, doc, choice) {
    model.world.isServing = !model.world.isServing;
    await EVENTS.restart(model, doc, choice);
  },
  fillOrFreeDisk: ({ world }) => void (world.isDiskFull = !world.isDiskFull),
  fillOrFreeStorage(model) {
    model.world.isStorageFull = !model.world.isStorageFull;
    model.details.clear();
  },
};

const FREQUENT = ['edit', 'edit', 'save', 'look', 'settleConflict', 'undo'];
const events = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EVENTS), ...FREQUENT), fc.nat(2), fc.nat(5)), {
  maxLength: 40,
  size: 'max',
});

async function run(open, sequence, happened) {
  const model = new Model(happened);
  model.tabs.push(await open(model.world));
  await settled();
  for (const [event, tab, choice] of sequence) {
    await EVENTS[event](model, pick(model.tabs, tab), choice);
    await settled();
    if (model.tabs.some((doc) => savingOf(doc).otherTabVersion)) happened.add('forked');
    model.checkWork();
  }
}

const copy = { fileName: 'copy.json', source: sourceOf('barnum', new Map(Object.entries(FILES))) };

test.each([
  ['saved in place', (world) => world.open(), ['saved', 'unsaved', 'conflict', 'out-of-reach', 'written', 'settled']],
  ['kept in the browser', (world) => openFrom(world.newTab(), copy), ['kept', 'not-kept']],
])('no work is lost and the status is true, for a document that is %s', async (_, open, expected) => {
  const happened = new Set<string>();
  await fc.assert(
    fc.asyncProperty(events, (sequence) => run(open, sequence, happened)),
    { seed: SEED, numRuns: 200 },
  );
  expect([...happened]).toEqual(expect.arrayContaining([...expected, 'forked', 'restarted']));
});
