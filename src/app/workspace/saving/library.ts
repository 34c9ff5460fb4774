// The documents that the browser keeps.
import { kindOfKey } from '@core/model/keys';
import { newId } from '../ids';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';
import { autosaved, recordOf, setDocumentName, storageProgressOf, unstoredDocuments } from './autosave';
import { withNote } from './names';
import type { JournalEntry, StoredDocument, Summary } from './needs';
import { openKept, type KeptDocument } from './opening';
import { isSameContent } from './snapshots';

function keptInJournal(workspace: Workspace, entry: JournalEntry, stored: StoredDocument | undefined): KeptDocument {
  const { id, follows, document } = entry;
  const isNext = stored && follows.includes(stored.revision);
  return {
    document: {
      id,
      nodeCount: [...document.arrangement.positions.keys()].filter((key) => kindOfKey(key) === 'node').length,
      origin: {},
      ...stored,
      ...document,
      changedAt: workspace.needs.clock.now(),
      revision: newId(),
      isOnDisk: false,
    },
    progress: { known: isNext ? stored : undefined, ownsJournalEntry: true },
  };
}

/** Blocked storage holds nothing. It is reported once there is a document to keep. */
export async function findKept(workspace: Workspace, id: string): Promise<KeptDocument | undefined> {
  await autosaved(workspace);
  const { storage, journal } = workspace.needs;
  const stored = await storage.get(id).catch(() => undefined);
  const unstored = [...unstoredDocuments(workspace)].find((doc) => doc.state().id === id);
  if (unstored) {
    const { known, ownsJournalEntry } = storageProgressOf(unstored);
    return { document: recordOf(unstored), progress: { known, ownsJournalEntry } };
  }
  const entry = journal.entries().find((other) => other.id === id);
  if (entry) return keptInJournal(workspace, entry, stored);
  return stored && { document: stored, progress: { known: stored } };
}

async function demandKept(workspace: Workspace, id: string): Promise<KeptDocument> {
  const kept = await findKept(workspace, id);
  if (!kept) throw new Error('That document is no longer in this browser.');
  return kept;
}

/** Newest first, with those that storage had no room for. */
export async function recentDocuments(workspace: Workspace): Promise<Summary[]> {
  await autosaved(workspace);
  const { storage, journal } = workspace.needs;
  const all = [
    ...journal.entries().map((entry) => keptInJournal(workspace, entry, undefined).document),
    ...(await storage.summaries().catch(() => [])),
    ...[...unstoredDocuments(workspace)].map(recordOf),
  ];
  const byId = new Map(all.map((summary) => [summary.id, summary]));
  return [...byId.values()].toSorted((a, b) => b.changedAt - a.changedAt);
}

export const reopen = async (workspace: Workspace, id: string): Promise<OpenDocument> =>
  openKept(workspace, await demandKept(workspace, id));

export async function deleteDocument(workspace: Workspace, id: string): Promise<void> {
  await autosaved(workspace);
  const unstored = unstoredDocuments(workspace);
  for (const doc of unstored) if (doc.state().id === id) unstored.delete(doc);
  workspace.needs.journal.drop(id);
  await workspace.needs.storage.delete(id);
}

const copyOf = (workspace: Workspace, stored: StoredDocument, note: string): StoredDocument => ({
  ...stored,
  id: newId(),
  fileName: withNote(stored.fileName, note),
  changedAt: workspace.needs.clock.now(),
  path: undefined,
  isOnDisk: false,
  origin: {},
});

export async function duplicateDocument(workspace: Workspace, id: string): Promise<void> {
  await workspace.needs.storage.put(copyOf(workspace, (await demandKept(workspace, id)).document, 'copy'));
}

export async function renameDocument(workspace: Workspace, id: string, fileName: string): Promise<void> {
  const inMemory = [...workspace.store.getState().documents, ...unstoredDocuments(workspace)];
  const doc = inMemory.find((other) => other.state().id === id);
  if (doc) return setDocumentName(doc, fileName);
  const { storage } = workspace.needs;
  // Each time that another tab has written in between, its document is the one to rename.
  for (let stored = await storage.get(id); stored;)
    stored = await storage.put({ ...stored, fileName, revision: newId() }, stored.revision);
}

async function recover(workspace: Workspace, entry: JournalEntry): Promise<void> {
  const { storage, journal } = workspace.needs;
  const stored = await storage.get(entry.id);
  const { document, progress } = keptInJournal(workspace, entry, stored);
  const isStoredAlready = stored?.fileName === document.fileName && isSameContent(stored, document);
  const otherTabVersion = isStoredAlready ? undefined : await storage.put(document, progress.known?.revision);
  if (otherTabVersion) await storage.put(copyOf(workspace, document, 'conflict'));
  journal.drop(entry.id);
}

/** Stores what a page that closed had no time to. If another tab went on from there, it becomes a copy. */
export async function recoverJournal(workspace: Workspace): Promise<void> {
  // An entry that storage has no room for stays in the journal, and is opened from there.
  for (const entry of workspace.needs.journal.entries()) await recover(workspace, entry).catch(() => undefined);
}
