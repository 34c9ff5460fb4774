import { Tooltip } from 'radix-ui';
import { lazy, Suspense, type ReactElement } from 'react';
import { ConflictDialog } from '../files/ConflictDialog';
import { FileDrop } from '../files/FileDrop';
import { SaveWarning } from '../files/SaveStatus';
import { SchemaDialogs } from '../schemas/SchemaDialogs';
import { useDesigner } from '../store/state';
import { DialogHost } from '../ui/dialogs';
import { NoticeList } from '../ui/NoticeList';
import { Announcer } from './Announcer';
import { Guard } from './Guard';
import { Header } from './Header';
import { Welcome } from './Welcome';
import { Workspace } from './Workspace';
import './shell.css';

const SharedView = lazy(() => import('../sharing/SharedView'));

export function App(): ReactElement {
  const documentId = useDesigner((state) => state.document?.id);
  const isShared = useDesigner((state) => state.document?.readOnly);
  return (
    <Tooltip.Provider delayDuration={450} disableHoverableContent>
      {isShared ? (
        <Suspense>
          <SharedView key={documentId} />
        </Suspense>
      ) : (
        <div className="app">
          <Header />
          <SaveWarning />
          <main>{documentId === undefined ? <Welcome /> : <Workspace key={documentId} />}</main>
        </div>
      )}
      <Guard>
        <DialogHost />
        <SchemaDialogs />
      </Guard>
      <ConflictDialog />
      <FileDrop />
      <NoticeList />
      <Announcer />
    </Tooltip.Provider>
  );
}
