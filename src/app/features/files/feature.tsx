import { CopyPlus, FilePen, FilePlus, FolderOpen, History, House, LocateFixed, Pencil, Save } from 'lucide-react';
import { showDialog } from '../../ui/dialogs';
import type { Feature } from '../../workspace/feature';
import type { OpenDocument } from '../../workspace/open-document';
import { keepsLayoutFile } from '../../workspace/saving/positions';
import { save } from '../../workspace/saving/save';
import { changeOrigin, savingOf } from '../../workspace/saving/state';
import { leaveForStartScreen } from '../../workspace/workspace';
import { commitFocusedField } from './commit-typing';
import { canSaveInPlace, editCopy, openBlank, pickFileInPlace, pickFiles, pickFolder } from './open';
import { showRename } from './RenameDialog';
import { SnapshotsDialog } from './SnapshotsDialog';
import { startFiles } from './start';

function saveWithTyping(doc: OpenDocument): Promise<void> {
  commitFocusedField();
  return save(doc);
}

export const FILES: Feature = {
  start: startFiles,
  actions: [
    {
      id: 'file.newAt',
      label: 'New topology',
      icon: FilePlus,
      withoutDocument: true,
      run: (workspace) => openBlank(workspace, 'at'),
    },
    {
      id: 'file.newBarnum',
      label: 'New Barnum config',
      icon: FilePlus,
      withoutDocument: true,
      run: (workspace) => openBlank(workspace, 'barnum'),
    },
    {
      id: 'file.open',
      label: 'Open file…',
      icon: FolderOpen,
      keys: ['Mod+O'],
      whileTyping: true,
      withoutDocument: true,
      run: pickFiles,
    },
    { id: 'file.save', label: 'Save', icon: Save, keys: ['Mod+S'], whileTyping: true, run: saveWithTyping },
    { id: 'file.close', label: 'Examples and recent documents', icon: House, run: leaveForStartScreen },
    {
      id: 'file.openInPlace',
      label: 'Open file to save in place…',
      icon: FilePen,
      withoutDocument: true,
      enabled: canSaveInPlace,
      run: pickFileInPlace,
    },
    { id: 'file.openFolder', label: 'Open folder…', icon: FolderOpen, withoutDocument: true, run: pickFolder },
    {
      id: 'file.savePositions',
      label: 'Save with positions in a side file',
      icon: LocateFixed,
      enabled: ({ isReadOnly }, doc) => !isReadOnly && !keepsLayoutFile(savingOf(doc).origin),
      run(doc: OpenDocument) {
        changeOrigin(doc, { wantsLayoutFile: true });
        return saveWithTyping(doc);
      },
    },
    {
      id: 'file.rename',
      label: 'Rename document…',
      icon: Pencil,
      enabled: ({ isReadOnly }) => !isReadOnly,
      run: showRename,
    },
    { id: 'file.duplicate', label: 'Duplicate document', icon: CopyPlus, run: (doc: OpenDocument) => editCopy(doc) },
    {
      id: 'file.snapshots',
      label: 'Snapshots…',
      icon: History,
      enabled: ({ isReadOnly }) => !isReadOnly,
      run: () => showDialog((close) => <SnapshotsDialog onClose={close} />),
    },
  ],
};
