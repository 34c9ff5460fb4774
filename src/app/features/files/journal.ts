import { pack, unpack, type WholeDocument } from '@core/document/archive/packed';

// A page that is closing cannot wait for IndexedDB. What it has not written yet goes to localStorage, which is
// synchronous, and the next page that starts takes it from there.

const PREFIX = 'topology-designer:unwritten:1:';

export interface JournalEntry {
  readonly id: string;
  /** The stored revisions that it may follow: the last that was written, and the one under way. */
  readonly follows: readonly (string | null | undefined)[];
  readonly document: WholeDocument;
}

/** Returns whether there was room. */
export function writeJournal({ id, follows, document }: JournalEntry): boolean {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ follows, packed: pack(document) }));
    return true;
  } catch {
    return false;
  }
}

export function journalEntries(): JournalEntry[] {
  return Object.entries(localStorage).flatMap(([key, value]) => {
    if (!key.startsWith(PREFIX)) return [];
    const { follows, packed } = JSON.parse(value);
    return [{ id: key.slice(PREFIX.length), follows, document: unpack(packed) }];
  });
}

export const dropJournal = (id: string): void => localStorage.removeItem(PREFIX + id);
