import type { FormatId } from '@core/topology/model';

export const ENDINGS: Record<FormatId, string> = { at: '.at', barnum: '.json' };
export const DOCUMENT_ENDING = /\.(?:at|json[c5]?)$/i;

/** `flow.at` with the note `copy` is `flow (copy).at`. */
export const withNote = (fileName: string, note: string): string =>
  fileName.replace(/(\.[^.]*)?$/, (ending) => ` (${note})${ending}`);

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
export const printTime = (time: number): string => WHEN.format(time);
