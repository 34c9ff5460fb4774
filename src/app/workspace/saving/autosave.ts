import { isSameSource } from '@core/document/source-patch';
import { messageOf } from '../../ui/notices';
import { newId } from '../ids';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';
import { takeAndAnnounce } from './announce';
import { theirOtherChanges, whoseText } from './merge-tabs';
import { withNote } from './names';
import type { StoredDocument } from './needs';
import { keptArrangement } from './positions';
import { lengthOf, snapshotBeforeEdit } from './snapshots';
import { changeOrigin, savingOf, savingStore } from './state';
import { hasUnsavedText } from './status';

/** A write waits until the edit is on screen. Copying a long text takes time from typing too, so that waits for more. */
const WAIT_MS = { short: 80, long: 400 };
const LONG_TEXT = 100_000;
/** Storage never has it, so the next write looks at what is there. */
const NO_REVISION = '';

export interface StorageProgress {
  /** The document as this tab last read or wrote it. */
  known?: StoredDocument;
  /** Whether the journal's entry for the document is this tab's. */
  ownsJournalEntry?: boolean;
}

interface Writing extends StorageProgress {
  hasChanged?: boolean;
  revisionUnderWay?: string;
  loop?: Promise<void>;
}

const writingOf = (): Writing => ({});
export const storageProgressOf = (doc: OpenDocument): StorageProgress => doc.part(writingOf);

const createUnstored = (): Set<OpenDocument> => new Set();
/** The documents with changes that storage has not taken. One that is closed stays here until it has. */
export const unstoredDocuments = (workspace: Workspace): Set<OpenDocument> => workspace.part(createUnstored);

/** The document as storage is to have it. */
export function recordOf(doc: OpenDocument): StoredDocument {
  const [state, saving, { known }] = [doc.state(), savingOf(doc), doc.part(writingOf)];
  const { file, listedName } = saving;
  // The origin hears of a change on disk a moment after the text does, and the two must be stored as a pair.
  const origin = file ? { ...saving.origin, saved: file.saved } : saving.origin;
  const { source } = state.reading;
  const path = file?.disk.document.path ?? origin.servedPath;
  return {
    id: state.id,
    fileName: listedName ?? state.fileName,
    path,
    revision: newId(),
    changedAt: known && isSameSource(known.source, source) ? known.changedAt : doc.workspace.needs.clock.now(),
    nodeCount: state.topology.nodes.length,
    isOnDisk: path !== undefined && !hasUnsavedText(state.reading, origin.saved),
    source,
    arrangement: keptArrangement(state),
    origin,
  };
}

/** The header names the file that Save writes, so a document that is saved in place takes a new name only in the list. */
export function setDocumentName(doc: OpenDocument, fileName: string): void {
  if (savingOf(doc).file) savingStore(doc).setState({ listedName: fileName });
  else doc.store.setState({ fileName });
}

/** Both tabs changed the text. The other keeps the document, and this one goes on with a copy. */
function fork(doc: OpenDocument, mine: StoredDocument, otherTabVersion: StoredDocument): void {
  dropJournalEntry(doc);
  Object.assign(doc.part(writingOf), { known: undefined, hasChanged: true });
  doc.store.setState({ id: newId() });
  setDocumentName(doc, withNote(mine.fileName, 'conflict'));
  savingStore(doc).setState({ otherTabVersion });
}

function takeFromOtherTab(doc: OpenDocument, mine: StoredDocument, theirs: StoredDocument, takesText: boolean): void {
  const { fileName, ...layout } = theirOtherChanges(doc.part(writingOf).known, mine, theirs);
  if (fileName !== undefined) setDocumentName(doc, fileName);
  if (takesText || fileName !== undefined || layout.direction || layout.moves.length > 0) {
    const { source } = takesText ? theirs : mine;
    takeAndAnnounce(doc, { ...layout, source }, `${mine.fileName} was changed in another tab`);
  }
  if (!takesText) return;
  // Their text began from the disk as they saw it, and must not replace anything newer there.
  const { file } = savingOf(doc);
  file?.resume(theirs.origin.saved);
  changeOrigin(doc, { saved: file?.saved ?? theirs.origin.saved });
}

/** Another tab has written the document since this one did. */
async function catchUpWith(doc: OpenDocument, theirs: StoredDocument): Promise<void> {
  doc.events.flushTyping.emit();
  const [writing, mine] = [doc.part(writingOf), recordOf(doc)];
  const outcome = whoseText(writing.known, mine, theirs);
  if (outcome === 'conflict') return fork(doc, mine, theirs);
  takeFromOtherTab(doc, mine, theirs, outcome === 'theirs');
  if (outcome !== 'apart') {
    writing.known = theirs;
    writing.hasChanged = true;
    return;
  }
  const { fileName, arrangement, revision } = recordOf(doc);
  const shownHere = { ...mine, revision: NO_REVISION };
  writing.known = { ...shownHere, fileName: theirs.fileName, arrangement: theirs.arrangement };
  writing.hasChanged = false;
  if (await doc.workspace.needs.storage.put({ ...theirs, fileName, arrangement, revision }, theirs.revision))
    writing.hasChanged = true;
  else writing.known = { ...shownHere, fileName, arrangement };
}

async function store(doc: OpenDocument): Promise<void> {
  const [writing, record] = [doc.part(writingOf), recordOf(doc)];
  const before = writing.known;
  writing.hasChanged = false;
  writing.revisionUnderWay = record.revision;
  const theirs = await doc.workspace.needs.storage.put(record, before?.revision);
  if (theirs) return catchUpWith(doc, theirs);
  writing.known = record;
  if (before && !isSameSource(before.source, record.source)) await snapshotBeforeEdit(doc, before, record.source);
}

function dropJournalEntry(doc: OpenDocument): void {
  const writing = doc.part(writingOf);
  if (writing.ownsJournalEntry) doc.workspace.needs.journal.drop(doc.state().id);
  writing.ownsJournalEntry = false;
}

async function storeUntilCaughtUp(doc: OpenDocument): Promise<void> {
  const [writing, unstored] = [doc.part(writingOf), unstoredDocuments(doc.workspace)];
  try {
    while (writing.hasChanged && unstored.has(doc)) {
      await doc.workspace.needs.clock.wait(
        WAIT_MS[lengthOf(doc.state().reading.source) > LONG_TEXT ? 'long' : 'short'],
      );
      await store(doc);
    }
    if (unstored.delete(doc)) dropJournalEntry(doc);
    savingStore(doc).setState({ isStoring: false, storageFailure: undefined, isDeleted: false });
  } catch (error) {
    // It stays unstored, and the next change to any document tries again.
    writing.hasChanged = true;
    savingStore(doc).setState({ isStoring: false, storageFailure: messageOf(error) });
  }
  writing.loop = undefined;
}

/** Has the document written to storage in a moment, so that one gesture is one write. */
export function storeSoon(changed: OpenDocument): void {
  changed.part(writingOf).hasChanged = true;
  for (const doc of unstoredDocuments(changed.workspace).add(changed)) {
    const writing = doc.part(writingOf);
    if (writing.loop) continue;
    writing.loop = Promise.resolve().then(() => storeUntilCaughtUp(doc));
    savingStore(doc).setState({ isStoring: true });
  }
}

/** Resolves when each document has been stored, or has failed to be. */
export async function autosaved(workspace: Workspace): Promise<void> {
  for (const doc of unstoredDocuments(workspace)) await doc.part(writingOf).loop;
}

/** Writes what storage has not taken to the journal. Returns whether nothing would be lost if the page went now. */
export function prepareToLeave(workspace: Workspace): boolean {
  const { journal } = workspace.needs;
  for (const doc of workspace.store.getState().documents) doc.events.flushTyping.emit();
  const areSafe = [...unstoredDocuments(workspace)].map((doc) => {
    const [writing, document, { origin, storageFailure }] = [doc.part(writingOf), recordOf(doc), savingOf(doc)];
    const entry = { id: document.id, follows: [writing.known?.revision, writing.revisionUnderWay], document };
    const isAnotherTabs = !writing.ownsJournalEntry && journal.entries().some(({ id }) => id === document.id);
    const isWritten = !isAnotherTabs && journal.write(entry);
    writing.ownsJournalEntry ||= isWritten;
    return (isWritten && storageFailure === undefined) || !hasUnsavedText(doc.state().reading, origin.saved);
  });
  return areSafe.every(Boolean);
}

function notePositionsOnceLaidOut(doc: OpenDocument): void {
  if (!doc.state().isLayingOut && !savingOf(doc).origin.savedArrangement)
    changeOrigin(doc, { savedArrangement: keptArrangement(doc.state()) });
}

const STORED_PARTS = ['reading', 'arrangement', 'id', 'fileName', 'isLayingOut'] as const;

export function startAutosave(doc: OpenDocument): void {
  const stops = [
    doc.workspace.needs.storage.onDelete((id) => {
      if (id === doc.state().id) savingStore(doc).setState({ isDeleted: true });
    }),
    doc.store.subscribe((state, old) => {
      if (state.isLayingOut !== old.isLayingOut) notePositionsOnceLaidOut(doc);
      if (STORED_PARTS.some((part) => state[part] !== old[part])) storeSoon(doc);
    }),
    savingStore(doc).subscribe(({ origin, listedName }, old) => {
      if (origin !== old.origin || listedName !== old.listedName) storeSoon(doc);
    }),
  ];
  doc.events.closing.listen(() => stops.forEach((stop) => stop()));
  notePositionsOnceLaidOut(doc);
  storeSoon(doc);
}
