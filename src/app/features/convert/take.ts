import { zipOf } from '@core/document/archive/zip';
import type { Source } from '@core/model/reading';
import { download } from '../files/download';
import { messageOf, notify } from '../../ui/notices';

export function copyText(text: string, what: string): void {
  // The clipboard is absent on a page that is served over plain HTTP from another machine.
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .then(
      () => notify(`Copied ${what}.`),
      (error: unknown) => notify(`The browser did not allow copying. ${messageOf(error)}`, 'error'),
    );
}

/** A path that leaves the config's folder would be unpacked outside the zip's. */
export const fitsInZip = (path: string): boolean => !/^(?:\/|\.\.\/|\w:)|\\/.test(path);

export function downloadZip({ text, files }: Source, fileName: string): void {
  const entries = [...[...files].filter(([path]) => fitsInZip(path)), [fileName, text] as const];
  download(fileName.replace(/\.\w+$/, '.zip'), zipOf(new Map(entries)));
}
