import { endingOf } from '@core/document/file-names';
import { blankSource, detectFormat } from '@core/document/read';
import { NO_FILES } from '@core/model/reading';
import type { FormatId } from '@core/model/model';
import { isShareLink } from '../sharing/address';
import type { DocumentToOpen } from '../../workspace/open-document';
import { openDocument } from '../../workspace/legacy';
import { messageOf, notify } from '../../ui/notices';
import { decode } from './texts';

export const notifyError = (error: unknown): void => notify(messageOf(error), 'error');

export function openOrTell(document: DocumentToOpen): void {
  const refusal = openDocument(document);
  if (refusal !== undefined) notify(`${document.fileName} was not opened. ${refusal}`, 'error');
}

export const openLink = async (link: string): Promise<void> =>
  (await import('../sharing/open-link')).openSharedLink(link);

export function openBlank(format: FormatId): void {
  openOrTell({ fileName: `untitled${endingOf(format)}`, source: blankSource(format) });
}

export function openText(text: string, fileName?: string): void {
  if (isShareLink(text.trim())) return void openLink(text.trim());
  const format = detectFormat(fileName, text);
  openOrTell({ fileName: fileName ?? `pasted${endingOf(format)}`, source: { format, text, files: NO_FILES } });
}

export async function textOf(file: File): Promise<string> {
  return decode(file).catch((error: unknown) => {
    throw new Error(`${file.name} was not opened. ${messageOf(error)}`);
  });
}

type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

/** One file, a zip, or several files that belong together. */
export const openFiles = (files: readonly File[]): Promise<void> =>
  import('./open-files').then((module) => module.openFiles(files)).catch(notifyError);

/** A file or a folder that can be saved in place. */
export const openHandle = (handle: Handle): Promise<void> =>
  import('./open-files').then((module) => module.openHandle(handle)).catch(notifyError);

export const FILE_PICKER_ID = 'file-picker';
export const pickFiles = (): void => document.getElementById(FILE_PICKER_ID)?.click();

export const canSaveInPlace = (): boolean => window.showOpenFilePicker !== undefined;

function openPicked(picking: Promise<Handle | undefined> | undefined): void {
  const isCancelled = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError';
  picking?.then(
    (handle) => handle && openHandle(handle),
    (error: unknown) => isCancelled(error) || notifyError(error),
  );
}

export const pickFileInPlace = (): void => openPicked(window.showOpenFilePicker?.().then(([handle]) => handle));

export function pickFolder(): void {
  if (window.showDirectoryPicker) return openPicked(window.showDirectoryPicker({ mode: 'readwrite' }));
  const input = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
  input.addEventListener('change', () => void openFiles([...(input.files ?? [])]));
  input.click();
}
