import { ArrowLeftToLine, ArrowRightToLine, FolderTree, FolderX, SaveAll, X } from 'lucide-react';
import type { Feature } from '../../workspace/feature';
import { closeFolder, folderOf, lookAtFolder } from '../../workspace/folder/open-folder';
import type { OpenDocument } from '../../workspace/open-document';
import { saveAll } from '../../workspace/saving/save-all';
import { closeDocument, hasTabs, showDocument, showFolder, type Workspace } from '../../workspace/workspace';
import { commitFocusedField } from '../files/commit-typing';
import { keepSurveying } from './survey';

function saveAllWithTyping({ workspace }: OpenDocument): Promise<void> {
  commitFocusedField();
  return saveAll(workspace);
}

function showNeighbour(doc: OpenDocument, step: 1 | -1): void {
  commitFocusedField();
  const { documents } = doc.workspace.store.getState();
  showDocument(documents.at((documents.indexOf(doc) + step) % documents.length) ?? doc);
}

function start(workspace: Workspace): void {
  keepSurveying(workspace);
  workspace.store.subscribe(({ active, folder }, old) => {
    if (folder && folder === old.folder && old.active && !active) void lookAtFolder(folder);
  });
}

const isInTab = (_: unknown, { workspace }: OpenDocument): boolean => hasTabs(workspace.store.getState());
const hasNeighbour = (_: unknown, { workspace }: OpenDocument): boolean =>
  workspace.store.getState().documents.length > 1;
const hasFolder = (_: unknown, { workspace }: OpenDocument): boolean => folderOf(workspace) !== undefined;

export const FOLDER: Feature = {
  start,
  actions: [
    {
      id: 'folder.list',
      label: 'Go to a document of the folder…',
      icon: FolderTree,
      enabled: hasFolder,
      run: ({ workspace }: OpenDocument) => showFolder(workspace),
    },
    { id: 'folder.saveAll', label: 'Save all', icon: SaveAll, enabled: hasNeighbour, run: saveAllWithTyping },
    {
      id: 'folder.nextTab',
      label: 'Next tab',
      icon: ArrowRightToLine,
      enabled: hasNeighbour,
      run: (doc: OpenDocument) => showNeighbour(doc, 1),
    },
    {
      id: 'folder.previousTab',
      label: 'Previous tab',
      icon: ArrowLeftToLine,
      enabled: hasNeighbour,
      run: (doc: OpenDocument) => showNeighbour(doc, -1),
    },
    { id: 'folder.closeTab', label: 'Close tab', icon: X, enabled: isInTab, run: closeDocument },
    {
      id: 'folder.close',
      label: 'Close folder',
      icon: FolderX,
      enabled: hasFolder,
      run: ({ workspace }: OpenDocument) => closeFolder(workspace),
    },
  ],
};
