import type { ReactElement } from 'react';
import { DryRunButton } from '../features/dry-run/DryRunButton';
import { SaveStatus } from '../features/files/SaveStatus';
import { usePreferences } from '../ui/preferences';
import { useIsPhone } from '../ui/use-is-phone';
import { ActionButton, ActionIcon } from '../workspace/actions/ActionControls';
import { useStateIfOpen } from '../workspace/hooks';
import { usePanes } from '../workspace/panes';
import { MenuBar, PhoneMenu } from './MenuBar';
import { VIEWS } from './view-actions';
import { DraftCount } from '../workspace/WaitingDrafts';

function ViewSwitch(): ReactElement {
  const { showCanvas, showText } = usePreferences();
  const isSideOpen = usePanes((panes) => panes.isSideOpen);
  return (
    <>
      <div className="view-switch" role="group" aria-label="Views">
        {VIEWS.map((view) => (
          <ActionIcon
            key={view.id}
            id={view.id}
            pressed={view.showCanvas === showCanvas && view.showText === showText}
          />
        ))}
      </div>
      <ActionIcon id="view.inspector" pressed={isSideOpen} />
    </>
  );
}

export function Header(): ReactElement {
  const fileName = useStateIfOpen((state) => state.fileName);
  const isPhone = useIsPhone();
  const isOpen = fileName !== undefined;
  return (
    <header className="header" data-has-document={isOpen || undefined}>
      <div className="row">
        <img src="./logo.svg" alt="" width={24} height={24} />
        <h1>Topology Designer</h1>
        {isOpen && (isPhone ? <PhoneMenu /> : <MenuBar />)}
      </div>
      <div className="row">
        <span className="file-name ellipsis">{fileName}</span>
        {isOpen && <SaveStatus />}
        {isOpen && <DraftCount />}
      </div>
      <div className="row header-end">
        {isOpen ? (
          <>
            <div className="header-group">
              <ActionIcon id="edit.undo" />
              <ActionIcon id="edit.redo" />
            </div>
            {!isPhone && <ViewSwitch />}
            <DryRunButton />
            <ActionButton id="file.share" />
            <ActionButton id="file.export" tone="primary" />
          </>
        ) : (
          <ActionIcon id="view.theme" />
        )}
      </div>
    </header>
  );
}
