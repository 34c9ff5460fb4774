import type { FormatId } from '../model/model';

/** The ending that a new file gets. */
export const ENDINGS: Record<FormatId, string> = { at: '.at', barnum: '.json' };
export const DOCUMENT_ENDING = /\.(?:at|json[c5]?)$/i;

/** `fileName` with an ending that suits the format. */
export function fileNameFor(fileName: string, format: FormatId): string {
  const suits = DOCUMENT_ENDING.exec(fileName)?.[0].toLowerCase().startsWith(ENDINGS[format]);
  return suits ? fileName : fileName.replace(DOCUMENT_ENDING, '') + ENDINGS[format];
}

export const lastPart = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
