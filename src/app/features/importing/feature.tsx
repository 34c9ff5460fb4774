import { Import } from 'lucide-react';
import type { GivenFile } from '@core/imports/source';
import { showDialog } from '../../ui/dialogs';
import type { Feature } from '../../workspace/feature';
import { newId } from '../../workspace/ids';
import type { Workspace } from '../../workspace/workspace';
import { importOffers } from '../files/import-offers';
import { pickFiles } from '../files/open';
import { ImportDialog } from './ImportDialog';

function showImport(workspace: Workspace, files: readonly GivenFile[]): void {
  const active = workspace.active();
  active?.events.flushTyping.emit();
  const doc = active?.state().isReadOnly ? undefined : active;
  showDialog((close) => <ImportDialog key={newId()} files={files} doc={doc} onClose={close} />);
}

export const IMPORTING: Feature = {
  start: (workspace) => importOffers(workspace).listen((files) => showImport(workspace, files)),
  actions: [
    {
      id: 'file.import',
      label: 'Import agent files or a flowchart…',
      icon: Import,
      withoutDocument: true,
      run: pickFiles,
    },
  ],
};
