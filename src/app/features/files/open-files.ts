import { lastPart } from '@core/document/file-names';
import { detectFormat } from '@core/document/read';
import { NO_FILES } from '@core/model/reading';
import { LAYOUT_FILE } from '@core/document/served';
import { messageOf, notify } from '../../ui/notices';
import { autosaved } from './autosave';
import { choosePath } from './choose-path';
import { openOnDisk } from './disk';
import {
  candidatesIn,
  documentIn,
  folderOfFiles,
  folderOfHandle,
  folderOfZip,
  mainPaths,
  type Folder,
  type FoundDocument,
} from './folder';
import { grantedDocument, type Grant } from './handles';
import { notifyError, textOf } from './open';
import { openFrom } from './origin';
import { NO_ARRANGEMENT, withLayoutChanges } from './positions';
import { storedDocument, storedSummaries, type StoredDocument } from './storage';
import { textsOf } from './texts';

const isZip = (name: string): boolean => /\.zip$/i.test(name);

function openCopy({ path, source, layout, refusals }: FoundDocument): void {
  const saved = new Map(textsOf(source));
  if (layout !== undefined) saved.set(LAYOUT_FILE, layout);
  const arrangement = withLayoutChanges(NO_ARRANGEMENT, undefined, saved);
  openFrom({ saved }, { fileName: lastPart(path), source, arrangement });
  if (refusals[0] !== undefined) notify(refusals[0], 'error');
}

/** The same file from an earlier visit, with its positions, snapshots and unsaved changes. */
async function storedFor({ handle, path }: Grant, shownPath: string): Promise<StoredDocument | undefined> {
  await autosaved();
  for (const { id } of (await storedSummaries()).filter((summary) => summary.path === shownPath)) {
    const stored = await storedDocument(id);
    const grant = stored?.origin.grant;
    if (grant?.path === path && (await handle.isSameEntry(grant.handle))) return stored;
  }
  return undefined;
}

async function openGranted(grant: Grant, text: string): Promise<void> {
  const file = grantedDocument(grant, detectFormat(grant.path, text));
  await openOnDisk(file, { grant }, await storedFor(grant, file.document.path).catch(() => undefined));
}

async function openFolder(
  name: string,
  listing: Folder | Promise<Folder>,
  handle?: FileSystemDirectoryHandle,
): Promise<void> {
  try {
    const folder = await listing;
    const candidates = await candidatesIn(folder);
    const path = await choosePath(name, mainPaths(folder, candidates));
    const text = candidates.get(path ?? '');
    if (path === undefined || text === undefined) return;
    if (handle) await openGranted({ handle, path }, text);
    else openCopy(await documentIn(folder, path, text));
  } catch (error) {
    notifyError(`${name} was not opened. ${messageOf(error)}`);
  }
}

export async function openFiles(files: readonly File[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  const [folderName] = first.webkitRelativePath.split('/');
  if (folderName || files.length > 1) {
    const pathOf = (file: File): string =>
      folderName ? file.webkitRelativePath.slice(folderName.length + 1) : file.name;
    const folder = folderOfFiles(new Map(files.map((file) => [pathOf(file), () => file])));
    return openFolder(folderName || 'The selection', { ...folder, isFlat: !folderName });
  }
  if (isZip(first.name)) return openFolder(first.name, folderOfZip(first));
  const text = await textOf(first);
  const source = { format: detectFormat(first.name, text), text, files: NO_FILES };
  openCopy({ path: first.name, source, layout: undefined, refusals: [] });
}

export async function openHandle(handle: FileSystemFileHandle | FileSystemDirectoryHandle): Promise<void> {
  if (handle.kind === 'directory') return openFolder(handle.name, folderOfHandle(handle), handle);
  const file = await handle.getFile();
  return isZip(file.name) ? openFiles([file]) : openGranted({ handle, path: handle.name }, await textOf(file));
}
