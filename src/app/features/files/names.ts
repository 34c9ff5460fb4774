/** `flow.at` with the note `copy` is `flow (copy).at`. */
export const withNote = (fileName: string, note: string): string =>
  fileName.replace(/(\.[^.]*)?$/, (ending) => ` (${note})${ending}`);

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
export const printTime = (time: number): string => WHEN.format(time);
