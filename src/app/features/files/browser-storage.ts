import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { fromStoredSource, toStoredSource, type StoredSource } from '@core/document/archive/packed';
import type { Source } from '@core/model/reading';
import { createChannel } from '../../workspace/events';
import { forgetDrafts } from '../../workspace/kept-drafts';
import type { DocumentStorage, Snapshot, StoredDocument, Summary } from '../../workspace/saving/needs';

const NAME = 'topology-designer';
/** A change to the shapes below needs a new version and a migration, unless it only adds an optional field. */
const VERSION = 1;
const SNAPSHOTS_KEPT = 30;

type Stored<T> = Omit<T, 'source'> & { readonly source: StoredSource };

interface Stores extends DBSchema {
  summaries: { key: string; value: Summary };
  contents: { key: string; value: Stored<Omit<StoredDocument, keyof Summary>> };
  snapshots: { key: number; value: Stored<Snapshot>; indexes: { id: string } };
}

type Database = IDBPDatabase<Stores>;

const withSourceRead = <T extends { source: StoredSource }>(stored: T): T & { source: Source } => ({
  ...stored,
  source: fromStoredSource(stored.source),
});

/** Gives the database, which it opens when first asked and again after the browser has closed it. */
function createConnection(): () => Promise<Database> {
  let opened: Database | undefined;
  const forget = (): void => void (opened = undefined);
  return async () =>
    (opened ??= await openDB<Stores>(NAME, VERSION, {
      upgrade(db) {
        db.createObjectStore('summaries', { keyPath: 'id' });
        db.createObjectStore('contents');
        db.createObjectStore('snapshots', { autoIncrement: true }).createIndex('id', 'id');
      },
      blocking() {
        opened?.close();
        forget();
      },
      terminated: forget,
    }));
}

async function put(db: Database, document: StoredDocument, revision?: string): Promise<StoredDocument | undefined> {
  const { source, arrangement, origin, ...summary } = document;
  const transaction = db.transaction(['summaries', 'contents'], 'readwrite');
  const [summaries, contents] = [transaction.objectStore('summaries'), transaction.objectStore('contents')];
  async function swap(): Promise<StoredDocument | undefined> {
    const other = await summaries.get(summary.id);
    const theirs = other && other.revision !== revision && (await contents.get(summary.id));
    if (theirs) return { ...other, ...withSourceRead(theirs) };
    const content = { source: toStoredSource(source), arrangement, origin };
    await Promise.all([contents.put(content, summary.id), summaries.put(summary)]);
    return undefined;
  }
  return (await Promise.all([swap(), transaction.done]))[0];
}

async function get(db: Database, id: string): Promise<StoredDocument | undefined> {
  const transaction = db.transaction(['summaries', 'contents']);
  const [summary, content] = await Promise.all([
    transaction.objectStore('summaries').get(id),
    transaction.objectStore('contents').get(id),
  ]);
  return summary && content && { ...summary, ...withSourceRead(content) };
}

async function pruneSnapshots(db: Database, id: string, kept: number): Promise<void> {
  const newestFirst = (await db.getAllKeysFromIndex('snapshots', 'id', id)).toReversed();
  await Promise.all(newestFirst.slice(kept).map((key) => db.delete('snapshots', key)));
}

/** The documents in IndexedDB. */
export function createBrowserStorage(): DocumentStorage {
  const database = createConnection();
  const deletions = createChannel<string>();
  const otherTabs = new BroadcastChannel(`${NAME}:deleted:${VERSION}`);
  otherTabs.addEventListener('message', ({ data }) => deletions.emit(data));
  return {
    summaries: async () => (await database()).getAll('summaries'),
    get: async (id) => get(await database(), id),
    put: async (document, revision) => put(await database(), document, revision),
    async delete(id) {
      forgetDrafts(id);
      const db = await database();
      await Promise.all([db.delete('summaries', id), db.delete('contents', id), pruneSnapshots(db, id, 0)]);
      deletions.emit(id);
      // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A broadcast channel takes no origin.
      otherTabs.postMessage(id);
    },
    onDelete: deletions.listen,
    async addSnapshot(snapshot) {
      const db = await database();
      await db.add('snapshots', { ...snapshot, source: toStoredSource(snapshot.source) });
      await pruneSnapshots(db, snapshot.id, SNAPSHOTS_KEPT);
    },
    snapshots: async (id) =>
      (await (await database()).getAllFromIndex('snapshots', 'id', id)).map(withSourceRead).toReversed(),
  };
}
