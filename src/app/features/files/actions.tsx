import { CopyPlus, FilePen, FolderOpen, History, Link2, LocateFixed, Pencil } from 'lucide-react';
import type { Action } from '../../workspace/actions/action';
import { designer, type DesignerState } from '../../workspace/legacy';
import { showDialog } from '../../ui/dialogs';
import ShareDialog from '../sharing/ShareDialog';
import RenameDialog from './RenameDialog';
import SnapshotsDialog from './SnapshotsDialog';
import { withNote } from './names';
import { canSaveInPlace, openOrTell, pickFileInPlace, pickFolder } from './open';
import { changeOrigin, currentOrigin } from './origin';
import { keepsLayoutFile, keptArrangement } from './positions';
import { save } from './save';

const isOwn = ({ document }: DesignerState): boolean => !document?.readOnly;

/** Of a shared document under its own name, of any other under a new one. */
export function editCopy(): void {
  const state = designer();
  if (!state.document) return;
  const { fileName, readOnly } = state.document;
  const copy = { source: state.reading.source, arrangement: keptArrangement(state) };
  openOrTell({ ...copy, fileName: readOnly ? fileName : withNote(fileName, 'copy') });
}

function rename(): void {
  const { document } = designer();
  if (document) showDialog((close) => <RenameDialog {...document} onClose={close} />);
}

export const FILE_ACTIONS: readonly Action[] = [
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
    enabled: (state) => isOwn(state) && !keepsLayoutFile(currentOrigin()),
    run() {
      changeOrigin({ wantsLayoutFile: true });
      return save();
    },
  },
  { id: 'file.rename', label: 'Rename document…', icon: Pencil, enabled: isOwn, run: rename },
  { id: 'file.duplicate', label: 'Duplicate document', icon: CopyPlus, run: editCopy },
  {
    id: 'file.snapshots',
    label: 'Snapshots…',
    icon: History,
    enabled: isOwn,
    run: () => showDialog((close) => <SnapshotsDialog onClose={close} />),
  },
  { id: 'file.share', label: 'Share', icon: Link2, run: () => showDialog((close) => <ShareDialog onClose={close} />) },
];
