import type { ReactElement } from 'react';
import { ActionButton, ActionIcon, ActionItem } from '../actions/ActionControls';
import { DryRunButton } from '../dry-run/DryRunButton';
import { SaveStatus } from '../files/SaveStatus';
import { usePreferences } from '../store/preferences';
import { useDesigner } from '../store/state';
import { Button } from '../ui/Button';
import { Menu, MenuSeparator } from '../ui/Menu';

const MENUS: Record<string, readonly (readonly string[])[]> = {
  File: [
    ['file.newAt', 'file.newBarnum', 'file.open', 'file.openInPlace', 'file.openFolder', 'file.close'],
    ['file.save', 'file.savePositions', 'file.export', 'file.share'],
    ['file.rename', 'file.duplicate', 'file.snapshots'],
    ['file.links', 'file.switchSource'],
    ['review.compare', 'file.picture'],
  ],
  Edit: [
    ['edit.undo', 'edit.redo'],
    ['edit.rename', 'edit.duplicate', 'edit.delete'],
    ['edit.selectAll', 'edit.selectNone'],
    ['edit.format', 'edit.makePortable'],
  ],
  View: [
    ['layout.down', 'layout.right'],
    ['view.fit', 'view.zoomIn', 'view.zoomOut'],
    ['view.minimap', 'view.text', 'view.inspector', 'view.theme'],
    ['read.find', 'read.upstream', 'read.downstream', 'read.data', 'read.legend'],
    ['run.toggle', 'run.takeMeHere'],
  ],
  Help: [['help.commands', 'help.shortcuts']],
};

export function Header(): ReactElement {
  const fileName = useDesigner((state) => state.document?.fileName);
  const { showText, showInspector } = usePreferences();
  return (
    <header className="header">
      <div className="row">
        <img src="./logo.svg" alt="" width={24} height={24} />
        <h1>Topology Designer</h1>
        {fileName !== undefined && (
          <div className="header-group">
            {Object.entries(MENUS).map(([name, groups]) => (
              <Menu key={name} trigger={<Button tone="quiet">{name}</Button>}>
                {groups.flatMap((ids, index) => [
                  index > 0 && <MenuSeparator key={index} />,
                  ...ids.map((id) => <ActionItem key={id} id={id} />),
                ])}
              </Menu>
            ))}
          </div>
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
        {fileName !== undefined && <DryRunButton />}
        {fileName !== undefined && <ActionButton id="file.share" />}
        {fileName !== undefined && <ActionButton id="file.export" tone="primary" />}
      </div>
    </header>
  );
}
