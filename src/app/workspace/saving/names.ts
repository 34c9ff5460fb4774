import { DOCUMENT_ENDING } from '@core/document/file-names';

/** `flow.at` with the note `copy` is `flow (copy).at`. */
export const withNote = (fileName: string, note: string): string =>
  fileName.replace(/(\.[^.]*)?$/, (ending) => ` (${note})${ending}`);

/** Returns the reason if the name will not do. */
export function faultInName(name: string): string | undefined {
  if (name.replace(DOCUMENT_ENDING, '').trim() === '') return 'A document needs a name.';
  return /[/\\]/.test(name) ? 'A name cannot hold a slash.' : undefined;
}

/** The ending decides the format when the file is opened again, so it stays unless one of the same format is given. */
export function withEndingOf(oldName: string, name: string): string {
  const [oldEnding = '', ending = ''] = [oldName, name].map((text) => DOCUMENT_ENDING.exec(text)?.[0]);
  const isSameKind = ending.toLowerCase().slice(0, 3) === oldEnding.toLowerCase().slice(0, 3);
  return name.replace(DOCUMENT_ENDING, '') + (isSameKind ? ending : oldEnding);
}

export const printTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
