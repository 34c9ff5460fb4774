// What saving is given: the page passes the browser's storage, disk and clock, and a test its own.
import type { Arrangement } from '@core/diagram/arrangement';
import type { WholeDocument } from '@core/document/archive/packed';
import type { Texts } from '@core/document/texts';
import type { FormatId } from '@core/model/model';
import type { Source } from '@core/model/reading';
import type { Disk } from './disk-document';

/** What the user has let the browser reach: one file, or a folder with the document at `path` in it. */
export interface Grant {
  readonly handle: FileSystemFileHandle | FileSystemDirectoryHandle;
  readonly path: string;
}

/** Where a document came from, and so where Save takes it. With neither a path nor a grant, that is a download. */
export interface Origin {
  /** The file that the command serves, or served. */
  readonly servedPath?: string;
  readonly grant?: Grant;
  /** The files as they were last seen on disk. For a document that has no place there, as last opened or downloaded. */
  readonly saved?: Texts;
  /** The positions when the document was first laid out or last saved. */
  readonly savedArrangement?: Arrangement;
  /** Whether the user asked for a side file with the positions. One that exists is kept up to date anyway. */
  readonly wantsLayoutFile?: boolean;
}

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
  /** New with each write, which is how a tab notices another's. */
  readonly revision: string;
}

export interface StoredDocument extends Summary, WholeDocument {
  readonly origin: Origin;
}

export interface Snapshot {
  readonly id: string;
  readonly takenAt: number;
  readonly reason: string;
  readonly source: Source;
  readonly arrangement: Arrangement;
}

/** The documents that all tabs share. Each call fails if storage is blocked, and a write also if it is full. */
export interface DocumentStorage {
  summaries(): Promise<Summary[]>;
  get(id: string): Promise<StoredDocument | undefined>;
  /** Writes only over `revision`. If another tab has written since, it gives that tab's document instead. */
  put(document: StoredDocument, revision?: string): Promise<StoredDocument | undefined>;
  /** With its snapshots. */
  delete(id: string): Promise<void>;
  /** Tells of each document that is deleted, here or in another tab. Returns the function that ends the listening. */
  onDelete(listener: (id: string) => void): () => void;
  addSnapshot(snapshot: Snapshot): Promise<void>;
  /** Newest first. */
  snapshots(id: string): Promise<Snapshot[]>;
}

export interface JournalEntry {
  readonly id: string;
  /** The stored revisions that it may follow: the last that was written, and the one under way. */
  readonly follows: readonly (string | null | undefined)[];
  readonly document: WholeDocument;
}

/** A page that is closing cannot wait for storage. It writes here at once, and the next page that starts takes it over. */
export interface Journal {
  entries(): JournalEntry[];
  /** Returns whether there was room. */
  write(entry: JournalEntry): boolean;
  drop(id: string): void;
}

export interface Clock {
  now(): number;
  wait(milliseconds: number): Promise<void>;
}

export interface SavingNeeds {
  readonly storage: DocumentStorage;
  readonly journal: Journal;
  readonly clock: Clock;
  /** The disk that a stored document came from, if this page can reach it. */
  readonly reachDisk: (origin: Origin, format: FormatId) => Promise<Disk | undefined>;
  readonly download: (fileName: string, content: string | Uint8Array<ArrayBuffer>) => void;
  /** A page that is out of sight does not look at the disk. */
  readonly isInSight: () => boolean;
}
