import { isFileForImport } from '@core/document/convert/importable';
import { lastPart } from '@core/document/file-names';
import { detectFormat } from '@core/document/read';
import { LAYOUT_FILE, textsOf } from '@core/document/texts';
import { NO_FILES } from '@core/model/reading';
import { messageOf, notify } from '../../ui/notices';
import { isTakenByFeature } from '../../workspace/file-takers';
import { openFolder, openPath } from '../../workspace/folder/open-folder';
import { findKept, recentDocuments } from '../../workspace/saving/library';
import type { Grant } from '../../workspace/saving/needs';
import { openFrom, openOnDisk, type KeptDocument } from '../../workspace/saving/opening';
import { layoutChange, NO_ARRANGEMENT, savedLayout, withLayoutChange } from '../../workspace/saving/positions';
import type { Workspace } from '../../workspace/workspace';
import { choosePath } from './choose-path';
import { textOf } from './decode';
import {
  candidatesIn,
  documentIn,
  folderOfFiles,
  folderOfHandle,
  folderOfZip,
  importablesIn,
  mainPaths,
  type Folder,
  type FoundDocument,
} from './folder';
import { grantedFolder } from './granted-folder';
import { grantedDisk } from './handles';
import { importOffers } from './import-offers';

const isZip = (name: string): boolean => /\.zip$/i.test(name);

function openCopy(workspace: Workspace, { path, source, layout, refusals }: FoundDocument): void {
  const saved = new Map(textsOf(source));
  if (layout !== undefined) saved.set(LAYOUT_FILE, layout);
  const arrangement = withLayoutChange(NO_ARRANGEMENT, layoutChange(undefined, savedLayout(saved)));
  openFrom(workspace, { fileName: lastPart(path), source, arrangement }, { origin: { saved } });
  if (refusals[0] !== undefined) notify(refusals[0], 'error');
}

/** The same file from an earlier visit, with its positions, snapshots and unsaved changes. */
async function keptFor(
  workspace: Workspace,
  { handle, path }: Grant,
  shownPath: string,
): Promise<KeptDocument | undefined> {
  for (const { id } of (await recentDocuments(workspace)).filter((summary) => summary.path === shownPath)) {
    const kept = await findKept(workspace, id);
    const grant = kept?.document.origin.grant;
    if (grant?.path === path && (await handle.isSameEntry(grant.handle))) return kept;
  }
  return undefined;
}

async function openGranted(workspace: Workspace, grant: Grant, text: string): Promise<void> {
  const disk = grantedDisk(grant, detectFormat(grant.path, text));
  const kept = await keptFor(workspace, grant, disk.document.path).catch(() => undefined);
  await openOnDisk(workspace, disk, { origin: { grant }, kept });
}

/** For a folder with no document to open. If it has nothing to import either, `whyNoDocument` is thrown. */
async function offerToImport(workspace: Workspace, folder: Folder, whyNoDocument: unknown): Promise<void> {
  const { files, refusals } = await importablesIn(folder);
  if (files.length === 0 || folder.paths.some((path) => /\.at$/i.test(path))) throw whyNoDocument;
  if (refusals[0] !== undefined) notify(refusals[0], 'error');
  importOffers(workspace).emit(files);
}

/** With a handle the folder opens as a whole. Without one nothing can be saved in place, so it gives one document. */
async function openListing(
  workspace: Workspace,
  name: string,
  listing: Folder | Promise<Folder>,
  handle?: FileSystemDirectoryHandle,
): Promise<void> {
  try {
    const folder = await listing;
    const candidates = await candidatesIn(folder).catch((error: unknown) => offerToImport(workspace, folder, error));
    if (!candidates) return;
    const mains = mainPaths(folder, candidates);
    if (handle) {
      await openFolder(workspace, grantedFolder(handle));
      if (mains.length === 1 && mains[0] !== undefined) await openPath(workspace, mains[0]);
      return;
    }
    const path = await choosePath(name, mains);
    const text = candidates.get(path ?? '');
    if (path === undefined || text === undefined) return;
    openCopy(workspace, await documentIn(folder, path, text));
  } catch (error) {
    throw new Error(`${name} was not opened. ${messageOf(error)}`, { cause: error });
  }
}

/** One file, a zip, or several files that belong together. Throws a message for the user. */
export async function openFiles(workspace: Workspace, files: readonly File[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  const [folderName] = first.webkitRelativePath.split('/');
  if (folderName || files.length > 1) {
    const pathOf = (file: File): string =>
      folderName ? file.webkitRelativePath.slice(folderName.length + 1) : file.name;
    const folder = folderOfFiles(new Map(files.map((file) => [pathOf(file), () => file])));
    return openListing(workspace, folderName || 'The selection', { ...folder, isFlat: !folderName });
  }
  if (await isTakenByFeature(workspace, first)) return;
  if (isZip(first.name)) return openListing(workspace, first.name, folderOfZip(first));
  const text = await textOf(first);
  if (isFileForImport(first.name, text)) return importOffers(workspace).emit([{ path: first.name, text }]);
  const source = { format: detectFormat(first.name, text), text, files: NO_FILES };
  openCopy(workspace, { path: first.name, source, layout: undefined, refusals: [] });
}

/** A file or a folder that can be saved in place. Throws a message for the user. */
export async function openHandle(
  workspace: Workspace,
  handle: FileSystemFileHandle | FileSystemDirectoryHandle,
): Promise<void> {
  if (handle.kind === 'directory') return openListing(workspace, handle.name, folderOfHandle(handle), handle);
  const file = await handle.getFile();
  if (await isTakenByFeature(workspace, file, handle)) return;
  if (isZip(file.name)) return openFiles(workspace, [file]);
  const [path, text] = [handle.name, await textOf(file)];
  if (isFileForImport(path, text)) importOffers(workspace).emit([{ path, text }]);
  else await openGranted(workspace, { handle, path }, text);
}
