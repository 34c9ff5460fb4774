import type { ReactElement } from 'react';
import DryRunButton from '../features/dry-run/DryRunButton';
import { MenuBar } from './MenuBar';
import { ActionButton, ActionIcon } from '../workspace/actions/ActionControls';
import { SaveStatus } from '../features/files/SaveStatus';
import { usePreferences } from '../ui/preferences';
import { useStateIfOpen } from '../workspace/hooks';

export function Header(): ReactElement {
  const fileName = useStateIfOpen((state) => state.fileName);
  const { showText, showInspector } = usePreferences();
  return (
    <header className="header">
      <div className="row">
        <img src="./logo.svg" alt="" width={24} height={24} />
        <h1>Topology Designer</h1>
        {fileName !== undefined && <MenuBar />}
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
        {fileName !== undefined && <DryRunButton />}
        {fileName !== undefined && <ActionButton id="file.share" />}
        {fileName !== undefined && <ActionButton id="file.export" tone="primary" />}
      </div>
    </header>
  );
}
