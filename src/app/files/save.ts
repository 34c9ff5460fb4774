import { designer } from '../store/state';
import { saveToDisk, servedFile } from './disk';
import { download } from './download';

/** To the served file, else as a download. */
export async function save(): Promise<void> {
  // A field that commits when it is left must not be missed.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest('[data-own-undo]')) focused.blur();
  const { document: open, reading } = designer();
  const file = servedFile();
  if (file) await saveToDisk(file);
  else if (open) download(open.fileName, reading.source.text);
}
