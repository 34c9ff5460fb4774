import { Tooltip } from 'radix-ui';
import type { ReactElement } from 'react';
import { ConflictDialog } from '../files/ConflictDialog';
import { FileDrop } from '../files/FileDrop';
import { SchemaDialogs } from '../schemas/SchemaDialogs';
import { useDesigner } from '../store/state';
import { DialogHost } from '../ui/dialogs';
import { NoticeList } from '../ui/NoticeList';
import { Guard } from './Guard';
import { Header } from './Header';
import { Welcome } from './Welcome';
import { Workspace } from './Workspace';
import './shell.css';

export function App(): ReactElement {
  const documentId = useDesigner((state) => state.document?.id);
  return (
    <Tooltip.Provider delayDuration={450} disableHoverableContent>
      <div className="app">
        <Header />
        <main>{documentId === undefined ? <Welcome /> : <Workspace key={documentId} />}</main>
      </div>
      <Guard>
        <DialogHost />
        <SchemaDialogs />
      </Guard>
      <ConflictDialog />
      <FileDrop />
      <NoticeList />
    </Tooltip.Provider>
  );
}
