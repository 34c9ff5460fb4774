import { zipOf } from '@core/document/archive/zip';
import { allFiles, conflictInWords, keptInWords, writeFolder, type Folder } from '@core/document/folder/overwrite';
import type { Source } from '@core/model/reading';
import { notify } from '../../ui/notices';
import { download } from '../files/download';

export function downloadFolderZip(source: Source, documentName: string): void {
  download(`${documentName.replace(/\.\w+$/, '')}.zip`, zipOf(allFiles(source)));
}

const isNamed = (error: unknown, name: string): boolean => error instanceof DOMException && error.name === name;

function folderOf(root: FileSystemDirectoryHandle): Folder {
  async function locate(path: string, create: boolean): Promise<[parent: FileSystemDirectoryHandle, name: string]> {
    const parts = path.split('/');
    let parent = root;
    for (const part of parts.slice(0, -1)) parent = await parent.getDirectoryHandle(part, { create });
    return [parent, parts.at(-1) ?? ''];
  }
  return {
    async read(path) {
      try {
        const [parent, name] = await locate(path, false);
        return await (await (await parent.getFileHandle(name)).getFile()).text();
      } catch (error) {
        if (isNamed(error, 'NotFoundError')) return null;
        throw error;
      }
    },
    async write(path, text) {
      const [parent, name] = await locate(path, true);
      const stream = await (await parent.getFileHandle(name, { create: true })).createWritable();
      await stream.write(text);
      await stream.close();
    },
    async remove(path) {
      const [parent, name] = await locate(path, false);
      await parent.removeEntry(name);
    },
  };
}

export async function saveIntoFolder(source: Source): Promise<void> {
  const root = await window.showDirectoryPicker?.({ mode: 'readwrite' }).catch((error: unknown) => {
    if (!isNamed(error, 'AbortError')) throw error;
  });
  if (!root) return;
  const { conflicts, kept } = await writeFolder(allFiles(source), folderOf(root));
  if (conflicts.length > 0) notify(conflictInWords(conflicts), 'error');
  else notify(`Exported to ${root.name}. ${kept.length > 0 ? keptInWords(kept) : 'Its README.md says how to run it.'}`);
}
