import { zipOf } from '@core/document/archive/zip';
import { allFiles, conflictInWords, keptInWords, writeFolder, type Folder } from '@core/document/folder/overwrite';
import type { Source } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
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

export interface SaveOutcome {
  readonly severity: 'info' | 'warning' | 'error';
  readonly message: string;
}

/** Undefined if no folder was chosen. */
export async function saveIntoFolder(source: Source): Promise<SaveOutcome | undefined> {
  try {
    const root = await window.showDirectoryPicker?.({ mode: 'readwrite' });
    if (!root) return undefined;
    const { conflicts, kept } = await writeFolder(allFiles(source), folderOf(root));
    if (conflicts.length > 0) return { severity: 'error', message: conflictInWords(conflicts) };
    return kept.length > 0
      ? { severity: 'warning', message: `Exported to ${root.name}. ${keptInWords(kept)}` }
      : { severity: 'info', message: `Exported to ${root.name}. Its README.md says how to run it.` };
  } catch (error) {
    if (isNamed(error, 'AbortError')) return undefined;
    return { severity: 'error', message: `The export did not finish. ${messageOf(error)}` };
  }
}
