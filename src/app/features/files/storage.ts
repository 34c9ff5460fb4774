import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { WholeDocument } from '@core/document/archive/packed';
import type { Source } from '@core/model/reading';
import type { Arrangement } from '@core/diagram/arrangement';
import { forgetDrafts } from '../../workspace/kept-drafts';
import type { Origin } from './origin';

/** A change to any shape below needs a new version, and a migration in `database`. */
const VERSION = 1;
const SNAPSHOTS_KEPT = 30;

/** What the list of recent documents shows, apart from the content so that the list loads none of it. */
export interface Summary {
  readonly id: string;
  readonly fileName: string;
  readonly changedAt: number;
  readonly nodeCount: number;
  /** Where it is on disk, if it is saved in place. */
  readonly path?: string;
  /** Whether all of its text is on disk too. */
  readonly isOnDisk: boolean;
  /** New with each change of the text, which is how a tab notices another's. */
  readonly revision: string;
}

export interface Content extends Omit<WholeDocument, 'fileName'> {
  readonly origin: Origin;
}

export type StoredDocument = Summary & Content;

export interface Snapshot {
  readonly id: string;
  readonly takenAt: number;
  readonly reason: string;
  readonly source: Source;
  readonly arrangement: Arrangement;
}

interface Stores extends DBSchema {
  summaries: { key: string; value: Summary };
  contents: { key: string; value: Content };
  snapshots: { key: number; value: Snapshot; indexes: { id: string } };
}

let opened: IDBPDatabase<Stores> | undefined;

async function database(): Promise<IDBPDatabase<Stores>> {
  const forget = (): void => void (opened = undefined);
  opened ??= await openDB<Stores>('topology-designer', VERSION, {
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
  });
  return opened;
}

/** Writes only over `revision`. If another tab has written since, it gives that tab's document instead. */
export async function storeDocument(document: StoredDocument, revision?: string): Promise<StoredDocument | undefined> {
  const { source, arrangement, origin, ...summary } = document;
  const transaction = (await database()).transaction(['summaries', 'contents'], 'readwrite');
  const [summaries, contents] = [transaction.objectStore('summaries'), transaction.objectStore('contents')];
  async function swap(): Promise<StoredDocument | undefined> {
    const other = await summaries.get(summary.id);
    const theirs = other && other.revision !== revision && (await contents.get(summary.id));
    if (theirs) return { ...other, ...theirs };
    await Promise.all([contents.put({ source, arrangement, origin }, summary.id), summaries.put(summary)]);
    return undefined;
  }
  return (await Promise.all([swap(), transaction.done]))[0];
}

export async function storedDocument(id: string): Promise<StoredDocument | undefined> {
  const transaction = (await database()).transaction(['summaries', 'contents']);
  const [summary, content] = await Promise.all([
    transaction.objectStore('summaries').get(id),
    transaction.objectStore('contents').get(id),
  ]);
  return summary && content && { ...summary, ...content };
}

export async function storedSummaries(): Promise<Summary[]> {
  return (await database()).getAll('summaries');
}

export async function renameStored(id: string, fileName: string): Promise<void> {
  const { store, done } = (await database()).transaction('summaries', 'readwrite');
  await Promise.all([store.get(id).then((summary) => summary && store.put({ ...summary, fileName })), done]);
}

async function pruneSnapshots(id: string, kept: number): Promise<void> {
  const db = await database();
  const keys = await db.getAllKeysFromIndex('snapshots', 'id', id);
  await Promise.all(
    keys
      .toReversed()
      .slice(kept)
      .map((key) => db.delete('snapshots', key)),
  );
}

export async function forgetDocument(id: string): Promise<void> {
  forgetDrafts(id);
  const db = await database();
  await Promise.all([db.delete('summaries', id), db.delete('contents', id), pruneSnapshots(id, 0)]);
}

export async function storeSnapshot(snapshot: Snapshot): Promise<void> {
  await (await database()).add('snapshots', snapshot);
  await pruneSnapshots(snapshot.id, SNAPSHOTS_KEPT);
}

/** Newest first. */
export async function storedSnapshots(id: string): Promise<Snapshot[]> {
  return (await (await database()).getAllFromIndex('snapshots', 'id', id)).toReversed();
}
