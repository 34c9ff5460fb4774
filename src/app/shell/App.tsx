import { lazy, Suspense, type ReactElement } from 'react';
import { ConflictDialog } from '../files/ConflictDialog';
import { FileDrop } from '../files/FileDrop';
import { SaveWarning } from '../files/SaveStatus';
import { SchemaDialogs } from '../schemas/SchemaDialogs';
import { useDesigner } from '../store/state';
import { DialogHost } from '../ui/dialogs';
import { Announcer } from './Announcer';
import { Guard } from './Guard';
import { Header } from './Header';
import { Welcome } from './Welcome';
import { Workspace } from './Workspace';
import './shell.css';

const NoticeList = lazy(() => import('../ui/NoticeList'));
const TipHost = lazy(() => import('../ui/TipHost'));
const SharedView = lazy(() => import('../sharing/SharedView'));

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
          <main>{documentId === undefined ? <Welcome /> : <Workspace key={documentId} />}</main>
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
