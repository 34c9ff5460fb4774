import { lazy, Suspense, type ReactElement } from 'react';
import { ActionButton, ActionIcon } from '../workspace/actions/ActionControls';
import { SaveStatus } from '../features/files/SaveStatus';
import { usePreferences } from '../ui/preferences';
import { useDesigner } from '../workspace/legacy';

const DryRunButton = lazy(() => import('../features/dry-run/DryRunButton'));
const MenuBar = lazy(() => import('./MenuBar'));

export function Header(): ReactElement {
  const fileName = useDesigner((state) => state.document?.fileName);
  const { showText, showInspector } = usePreferences();
  return (
    <header className="header">
      <div className="row">
        <img src="./logo.svg" alt="" width={24} height={24} />
        <h1>Topology Designer</h1>
        {fileName !== undefined && (
          <Suspense>
            <MenuBar />
          </Suspense>
        )}
      </div>
      <div className="row">
        <span className="file-name ellipsis">{fileName}</span>
        {fileName !== undefined && <SaveStatus />}
      </div>
      <div className="row header-end">
        {fileName !== undefined && (
          <div className="header-group">
            <ActionIcon id="edit.undo" />
            <ActionIcon id="edit.redo" />
            <hr />
            <ActionIcon id="view.text" pressed={showText} />
            <ActionIcon id="view.inspector" pressed={showInspector} />
          </div>
        )}
        <ActionIcon id="view.theme" />
        {fileName !== undefined && (
          <Suspense>
            <DryRunButton />
          </Suspense>
        )}
        {fileName !== undefined && <ActionButton id="file.share" />}
        {fileName !== undefined && <ActionButton id="file.export" tone="primary" />}
      </div>
    </header>
  );
}
