import { createStore, type StoreApi } from 'zustand';
import type { DiskFile } from '@core/document/served';
import type { OpenDocument } from '../open-document';
import type { DiskDocument } from './disk-document';
import type { Origin, StoredDocument } from './needs';

/** How one open document stands with the browser's storage and with the disk. */
export interface SavingState {
  readonly origin: Origin;
  /** The document on disk, if it is saved in place. */
  readonly file?: DiskDocument;
  /** Its name among the recent documents, where that is not the name of its file on disk. */
  readonly listedName?: string;

  readonly isStoring: boolean;
  readonly storageFailure?: string;
  /** Another tab deleted it from storage. The next change stores it again. */
  readonly isDeleted: boolean;
  /** Another tab's version of the document that this tab was editing, and now edits a copy of. */
  readonly otherTabVersion?: StoredDocument;

  readonly isSaving: boolean;
  /** Why the page cannot tell what the disk holds. */
  readonly diskFailure?: string;
  /** The disk's side of each file that changed both there and here. */
  readonly conflicts: readonly DiskFile[];
  /** Whether both sides of the first conflict are shown. That takes the focus, so only an act of the user leads to it. */
  readonly isComparing: boolean;
}

const createSavingStore = (): StoreApi<SavingState> =>
  createStore<SavingState>(() => ({
    origin: {},
    isStoring: false,
    isDeleted: false,
    isSaving: false,
    conflicts: [],
    isComparing: false,
  }));

export const savingStore = (doc: OpenDocument): StoreApi<SavingState> => doc.part(createSavingStore);
export const savingOf = (doc: OpenDocument): SavingState => savingStore(doc).getState();

/** The name of the document's file on disk, if it has one, whether or not the page can reach it now. */
export function nameInPlace(doc: OpenDocument): string | undefined {
  const { grant, servedPath } = savingOf(doc).origin;
  return grant || servedPath !== undefined ? doc.state().fileName : undefined;
}

export function changeOrigin(doc: OpenDocument, change: Origin): void {
  savingStore(doc).setState(({ origin }) => ({ origin: { ...origin, ...change } }));
}

export const isOpen = (doc: OpenDocument): boolean => doc.workspace.store.getState().documents.includes(doc);
