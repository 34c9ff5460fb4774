import type { FormatId } from '../model/model';
import { languageOf, LANGUAGES } from './languages';

/** The ending that a new file gets. */
export const endingOf = (format: FormatId): string => languageOf(format).files.endings[0];

const ALL_ENDINGS = LANGUAGES.flatMap(({ files }) => files.endings);
export const DOCUMENT_ENDING = new RegExp(`\\.(?:${ALL_ENDINGS.map((ending) => ending.slice(1)).join('|')})$`, 'i');

/** Whether a file that was found in a folder is one of ours, and not the JSON of some other tool. */
export const isDocument = (fileName: string, text: string): boolean =>
  LANGUAGES.some(
    ({ files }) => files.endings.some((ending) => fileName.toLowerCase().endsWith(ending)) && files.isDocument(text),
  );

/** `fileName` with an ending that suits the format. */
export function fileNameFor(fileName: string, format: FormatId): string {
  const suits = languageOf(format).files.endings.some((ending) => fileName.toLowerCase().endsWith(ending));
  return suits ? fileName : fileName.replace(DOCUMENT_ENDING, '') + endingOf(format);
}

export const lastPart = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The name that a document takes from its file: `Support desk.at` gives `support-desk`. */
export function documentNameFor(fileName: string): string {
  const stem = lastPart(fileName).replace(DOCUMENT_ENDING, '').toLowerCase();
  return stem.match(/[\p{L}\p{M}\p{N}_]+/gu)?.join('-') ?? 'untitled';
}
