import { lazy, Suspense, type ReactElement } from 'react';
import { ConflictDialog } from '../features/files/ConflictDialog';
import { FileDrop } from '../features/files/FileDrop';
import { SaveWarning } from '../features/files/SaveStatus';
import { SchemaDialogs } from '../features/schemas/SchemaDialogs';
import { useDesigner } from '../workspace/state';
import { DialogHost } from '../ui/dialogs';
import { Announcer } from './Announcer';
import { Guard } from '../ui/Guard';
import { Header } from './Header';
import { Welcome } from './Welcome';
import { Panes } from './Panes';
import './shell.css';

const NoticeList = lazy(() => import('../ui/NoticeList'));
const TipHost = lazy(() => import('../ui/TipHost'));
const SharedView = lazy(() => import('../features/sharing/SharedView'));

export function App(): ReactElement {
  const documentId = useDesigner((state) => state.document?.id);
  const isShared = useDesigner((state) => state.document?.readOnly);
  return (
    <>
      {isShared ? (
        <Suspense>
          <SharedView key={documentId} />
        </Suspense>
      ) : (
        <div className="app">
          <Header />
          <SaveWarning />
          <main>{documentId === undefined ? <Welcome /> : <Panes key={documentId} />}</main>
        </div>
      )}
      <Guard>
        <DialogHost />
        <SchemaDialogs />
      </Guard>
      <ConflictDialog />
      <FileDrop />
      <Suspense>
        <NoticeList />
        <TipHost />
      </Suspense>
      <Announcer />
    </>
  );
}
