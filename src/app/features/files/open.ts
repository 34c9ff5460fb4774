import { isForImport } from '@core/document/convert/importable';
import { endingOf } from '@core/document/file-names';
import { blankSource, detectFormat } from '@core/document/read';
import { isRefusal } from '@core/model/command';
import type { FormatId } from '@core/model/model';
import { NO_FILES } from '@core/model/reading';
import { messageOf, notify } from '../../ui/notices';
import type { DocumentToOpen, OpenDocument } from '../../workspace/open-document';
import { withNote } from '../../workspace/saving/names';
import { keptArrangement } from '../../workspace/saving/positions';
import { openDocument, type Workspace } from '../../workspace/workspace';
import { importOffers } from './import-offers';
import { openFiles, openHandle } from './open-files';
import { openSharedLink } from './open-link';
import { isShareLink } from './share-link';

export const notifyError = (error: unknown): void => notify(messageOf(error), 'error');

/** For a document that has no file yet. A refusal is shown to the user. */
export function openNew(workspace: Workspace, toOpen: DocumentToOpen): void {
  const opened = openDocument(workspace, toOpen);
  if (isRefusal(opened)) notify(`${toOpen.fileName} was not opened. ${opened.refusal}`, 'error');
}

export function openBlank(workspace: Workspace, format: FormatId): void {
  openNew(workspace, { fileName: `untitled${endingOf(format)}`, source: blankSource(format) });
}

/** Deals with pasted text that is no document: a share link, or something to import. False for any other text. */
export function openUnlessDocument(workspace: Workspace, text: string): boolean {
  if (isShareLink(text.trim())) void openSharedLink(workspace, text.trim());
  else if (isForImport(text)) importOffers(workspace).emit([{ path: '', text }]);
  else return false;
  return true;
}

export function openText(workspace: Workspace, text: string, fileName?: string): void {
  const format = detectFormat(fileName, text);
  openNew(workspace, { fileName: fileName ?? `pasted${endingOf(format)}`, source: { format, text, files: NO_FILES } });
}

/** A copy of a shared document keeps its name, and any other is marked as a copy, unless a name is given. */
export function editCopy(doc: OpenDocument, name?: string): void {
  const state = doc.state();
  const fileName = name ?? (state.isReadOnly ? state.fileName : withNote(state.fileName, 'copy'));
  openNew(doc.workspace, { fileName, source: state.reading.source, arrangement: keptArrangement(state) });
}

export const FILE_PICKER_ID = 'file-picker';
export const pickFiles = (): void => document.getElementById(FILE_PICKER_ID)?.click();

export const canSaveInPlace = (): boolean => window.showOpenFilePicker !== undefined;

function openPicked(
  workspace: Workspace,
  picking: Promise<FileSystemFileHandle | FileSystemDirectoryHandle | undefined> | undefined,
): void {
  const isCancelled = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError';
  picking
    ?.then((handle) => handle && openHandle(workspace, handle))
    .catch((error: unknown) => isCancelled(error) || notifyError(error));
}

export function pickFileInPlace(workspace: Workspace): void {
  openPicked(
    workspace,
    window.showOpenFilePicker?.().then(([handle]) => handle),
  );
}

export function pickFolder(workspace: Workspace): void {
  if (window.showDirectoryPicker) return openPicked(workspace, window.showDirectoryPicker({ mode: 'readwrite' }));
  const input = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
  input.addEventListener('change', () => void openFiles(workspace, [...(input.files ?? [])]).catch(notifyError));
  input.click();
}
