import { DOCUMENT_ENDING } from '@core/document/file-names';
import { isSameSource } from '@core/document/source-patch';
import { newId } from '../../workspace/ids';
import { designer, useDesigner } from '../../workspace/legacy';
import { notify } from '../../ui/notices';
import { autosaved, discardUnwritten, startFrom, unwrittenDocuments } from './autosave';
import { openOnDisk } from './disk';
import { grantedDocument } from './handles';
import { dropJournal, journalEntries } from './journal';
import { withNote } from './names';
import { openFrom } from './origin';
import { connectToCommand, isServed } from './served';
import {
  forgetDocument,
  renameStored,
  storeDocument,
  storedDocument,
  storedSummaries,
  type StoredDocument,
  type Summary,
} from './storage';

// The documents that the browser keeps.

/** Newest first. Blocked storage has none of its own, and is reported once there is a document to keep. */
export async function recentDocuments(): Promise<Summary[]> {
  await autosaved();
  const all = [...(await storedSummaries().catch(() => [])), ...unwrittenDocuments()];
  return [...new Map(all.map((summary) => [summary.id, summary])).values()].toSorted(
    (a, b) => b.changedAt - a.changedAt,
  );
}

export function deleteDocument(id: string): Promise<void> {
  discardUnwritten(id);
  return forgetDocument(id);
}

async function latest(id: string): Promise<StoredDocument> {
  await autosaved();
  const stored = unwrittenDocuments().find((document) => document.id === id) ?? (await storedDocument(id));
  if (!stored) throw new Error('That document is no longer in this browser.');
  return stored;
}

export async function openStored(stored: StoredDocument): Promise<void> {
  const { grant, servedPath } = stored.origin;
  if (grant) return openOnDisk(grantedDocument(grant, stored.source.format), { grant }, stored);
  const served = servedPath !== undefined && isServed() ? await connectToCommand().catch(() => undefined) : undefined;
  if (served && served.document.path === servedPath) return openOnDisk(served, { servedPath }, stored);
  startFrom(stored);
  openFrom(stored.origin, stored);
  if (servedPath !== undefined)
    notify(`The command is not serving ${servedPath} to this page, so this is the copy in the browser.`, 'error');
}

export const reopen = async (id: string): Promise<void> => openStored(await latest(id));

const copyOf = (stored: StoredDocument, note: string): StoredDocument => ({
  ...stored,
  id: newId(),
  fileName: withNote(stored.fileName, note),
  changedAt: Date.now(),
  path: undefined,
  isOnDisk: false,
  origin: {},
});

export const duplicateStored = async (id: string): Promise<unknown> => storeDocument(copyOf(await latest(id), 'copy'));

/** Returns the reason if the name will not do. */
export function faultInName(name: string): string | undefined {
  if (name.replace(DOCUMENT_ENDING, '').trim() === '') return 'A document needs a name.';
  return /[/\\]/.test(name) ? 'A name cannot hold a slash.' : undefined;
}

/** The ending decides the format when the file is opened again, so it stays unless one of the same format is given. */
export async function renameDocument(id: string, oldName: string, name: string): Promise<void> {
  const [oldEnding = '', ending = ''] = [oldName, name].map((text) => DOCUMENT_ENDING.exec(text)?.[0]);
  const isSameKind = ending.toLowerCase().slice(0, 3) === oldEnding.toLowerCase().slice(0, 3);
  const fileName = name.replace(DOCUMENT_ENDING, '') + (isSameKind ? ending : oldEnding);
  if (designer().document?.id === id) useDesigner.setState({ document: { id, fileName } });
  else await renameStored(id, fileName);
}

/** Stores what a page that closed had no time to. If another tab went on from there, it becomes a copy. */
export async function recoverUnwritten(): Promise<void> {
  for (const { id, follows, document } of journalEntries()) {
    const stored = await storedDocument(id);
    const isSame = stored && isSameSource(stored.source, document.source);
    const fresh = { changedAt: Date.now(), revision: newId(), isOnDisk: false };
    const record = { id, nodeCount: document.arrangement.positions.size, origin: {}, ...fresh, ...stored, ...document };
    if (!stored || isSame) await storeDocument(record, stored?.revision);
    else if (follows.includes(stored.revision)) await storeDocument({ ...record, ...fresh }, stored.revision);
    else await storeDocument(copyOf(record, 'conflict'));
    dropJournal(id);
  }
}
