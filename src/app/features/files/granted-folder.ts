import { DOCUMENT_ENDING, isDocument } from '@core/document/file-names';
import type { ListedDocument } from '@core/document/served';
import { sideFilesAmong } from '@core/model/side-files';
import type { FolderDisk } from '../../workspace/saving/folder-disk';
import { folderOfHandle } from './folder';
import { grantedFiles } from './handles';

/** A folder that the user has picked. A page cannot run git, so no document is marked as changed. */
export function grantedFolder(handle: FileSystemDirectoryHandle): FolderDisk {
  const files = grantedFiles({ handle, path: '' });
  async function list(): Promise<ListedDocument[]> {
    if (!(await files.mayRead())) throw new Error('The browser needs your permission again.');
    const all = new Set((await folderOfHandle(handle)).paths);
    const paths = [...all].filter((path) => DOCUMENT_ENDING.test(path)).toSorted();
    const found = await files.read(paths.map((path) => ({ path, version: null })));
    return found
      .filter(({ path, text }) => isDocument(path, text ?? ''))
      .map((file) => ({ ...file, sideFiles: sideFilesAmong(all, file.path) }));
  }
  return {
    name: handle.name,
    path: handle.name,
    ...files,
    list,
    originOf: (path) => ({ grant: { handle, path } }),
    pathOf: async ({ grant }) => (grant && (await handle.isSameEntry(grant.handle)) ? grant.path : undefined),
  };
}
