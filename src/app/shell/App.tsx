import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { FileDrop } from '../features/files/FileDrop';
import { SaveWarning } from '../features/files/SaveWarning';
import { FolderList } from '../features/folder/FolderList';
import SharedView from '../features/sharing/SharedView';
import { DialogHost } from '../ui/dialogs';
import { NoticeList } from '../ui/NoticeList';
import { TipHost } from '../ui/TipHost';
import { ActionsContext } from '../workspace/actions/use-action';
import { DocumentScope } from '../workspace/DocumentScope';
import { Guard } from '../workspace/Guard';
import { useWorkspace, WorkspaceContext } from '../workspace/hooks';
import type { OpenDocument } from '../workspace/open-document';
import type { Workspace } from '../workspace/workspace';
import { Announcer } from './Announcer';
import { ACTIONS, FEATURES } from './features';
import { DocumentTabs } from './DocumentTabs';
import { Header } from './Header';
import { Panes } from './Panes';
import { Welcome } from './Welcome';
import './shell.css';

function WithoutDocument(): ReactElement {
  const { folder, wantsStartScreen } = useStore(useWorkspace().store);
  return folder && !wantsStartScreen ? <FolderList folder={folder} /> : <Welcome />;
}

function Page({ doc }: { readonly doc: OpenDocument | undefined }): ReactElement {
  if (doc?.state().isReadOnly) return <SharedView key={doc.key} />;
  return (
    <div className="app">
      <Header />
      <DocumentTabs />
      {doc && (
        <Guard key={`saving ${doc.key}`}>
          <SaveWarning />
        </Guard>
      )}
      <main>{doc ? <Panes key={doc.key} /> : <WithoutDocument />}</main>
    </div>
  );
}

export function App({ workspace }: { readonly workspace: Workspace }): ReactElement {
  const doc = useStore(workspace.store, ({ active }) => active);
  return (
    <WorkspaceContext value={workspace}>
      <ActionsContext value={ACTIONS}>
        <DocumentScope doc={doc}>
          <Page doc={doc} />
          <Guard>
            <DialogHost />
            {doc && FEATURES.map(({ Overlay }, index) => Overlay && <Overlay key={`${doc.key} ${index}`} />)}
          </Guard>
          <FileDrop />
          <NoticeList />
          <TipHost />
          {doc && <Announcer key={doc.key} />}
        </DocumentScope>
      </ActionsContext>
    </WorkspaceContext>
  );
}
