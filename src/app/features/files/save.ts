import { DOCUMENT_ENDING } from '@core/document/file-names';
import { LAYOUT_FILE, MAIN_FILE, nameOnDisk } from '@core/document/served';
import { designer } from '../../workspace/legacy';
import { messageOf, notify } from '../../ui/notices';
import { commitTyping } from './autosave';
import { saveToDisk } from './disk';
import { download } from './download';
import { askToWrite } from './handles';
import { changeOrigin, currentOrigin, diskDocument } from './origin';
import { layoutToSave } from './positions';
import { textsOf, type Texts } from './texts';
import { takeSnapshot } from './versions';

function filesToSave(): Texts {
  const layout = layoutToSave(designer(), currentOrigin());
  const texts = textsOf(designer().reading.source);
  return layout === undefined ? texts : new Map([...texts, [LAYOUT_FILE, layout]]);
}

const changesOtherFiles = (files: Texts): boolean =>
  [...files].some(([path, text]) => path !== MAIN_FILE && text !== currentOrigin().saved?.get(path));

/** The main file, or a zip of all if one of the others has changed too. */
export async function downloadDocument(): Promise<void> {
  commitTyping();
  const { document, reading } = designer();
  if (!document) return;
  const files = filesToSave();
  if (changesOtherFiles(files)) {
    const { zipOf } = await import('@core/document/archive/zip');
    const named = [...files].map(([path, text]) => [nameOnDisk(path, document.fileName), text] as const);
    download(`${document.fileName.replace(DOCUMENT_ENDING, '')}.zip`, zipOf(new Map(named)));
  } else download(document.fileName, reading.source.text);
  if (diskDocument() || designer().document?.id !== document.id) return;
  changeOrigin({ saved: files });
  await takeSnapshot('Downloaded', reading.source);
}

/** In place where that can be done, else as a download. */
export async function save(): Promise<void> {
  commitTyping();
  const [file, { grant }] = [diskDocument(), currentOrigin()];
  try {
    if (!file) return await downloadDocument();
    const isAlone = grant?.handle.kind === 'file' && changesOtherFiles(filesToSave());
    if (!isAlone && (!grant || (await askToWrite(grant)))) return await saveToDisk(file);
    await downloadDocument();
    const reason = isAlone
      ? 'the files beside it can be written only if you open its folder'
      : 'writing was not allowed';
    notify(`${file.document.name} was downloaded instead, since ${reason}.`, 'error');
  } catch (error) {
    notify(`Not saved. ${messageOf(error)}`, 'error');
  }
}
