import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Source } from '@core/formats/format';
import type { Arrangement } from '@core/layout/arrangement';

/** A document as the browser keeps it. A change of this shape needs a new version and a migration in `database`. */
export interface StoredDocument {
  readonly version: 1;
  readonly id: string;
  readonly fileName: string;
  readonly source: Source;
  readonly arrangement: Arrangement;
  readonly changedAt: number;
  /** For a file that the command serves and that has unsaved changes: what the disk held when they were made. */
  readonly diskSource?: Source;
}

interface Stores extends DBSchema {
  documents: { key: string; value: StoredDocument };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>('topology-designer', 1, {
    upgrade: (db) => void db.createObjectStore('documents', { keyPath: 'id' }),
  });
  return opened;
}

export async function storeDocument(document: StoredDocument): Promise<void> {
  const transaction = (await database()).transaction('documents', 'readwrite');
  const written = transaction.store.put(document);
  // Committed at once, the write outlives a reload that comes right after it.
  transaction.commit();
  await Promise.all([written, transaction.done]);
}

export const storedDocument = async (id: string): Promise<StoredDocument | undefined> =>
  (await database()).get('documents', id);
export const forgetDocument = async (id: string): Promise<void> => (await database()).delete('documents', id);

export async function storedDocuments(): Promise<StoredDocument[]> {
  return (await (await database()).getAll('documents')).toSorted((a, b) => b.changedAt - a.changedAt);
}
