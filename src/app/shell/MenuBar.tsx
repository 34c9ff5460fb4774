import { MenuIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { ActionMenuItem } from '../workspace/actions/ActionMenuItem';
import { Button, IconButton } from '../ui/Button';
import { Menu, MenuSeparator } from '../ui/Menu';

const MENUS: Record<string, readonly (readonly string[])[]> = {
  File: [
    ['file.newAt', 'file.newBarnum', 'file.open', 'file.openInPlace', 'file.openFolder', 'file.import', 'file.close'],
    ['file.save', 'folder.saveAll', 'file.savePositions', 'file.export', 'file.share'],
    ['file.rename', 'file.duplicate', 'file.snapshots'],
    ['file.links', 'file.switchSource'],
    ['review.compare', 'review.comments', 'file.picture'],
  ],
  Edit: [
    ['edit.undo', 'edit.redo'],
    ['add.any', 'edit.rename', 'edit.changeKind', 'edit.duplicate', 'links.move', 'edit.delete'],
    ['edit.selectAll', 'edit.selectNone', 'edit.agentTable'],
    ['edit.format', 'edit.makePortable'],
  ],
  View: [
    ['layout.down', 'layout.right'],
    ['view.fit', 'view.zoomIn', 'view.zoomOut', 'view.present'],
    ['view.minimap', 'view.inspector', 'view.wrap', 'view.theme'],
    ['read.find', 'read.upstream', 'read.downstream', 'read.data', 'read.legend'],
    ['run.toggle', 'run.takeMeHere', 'run.replay'],
  ],
  Help: [['help.commands', 'help.shortcuts']],
};

/** These arrange panes side by side, or list keys, so they mean nothing on a phone. */
const NOT_ON_PHONE = new Set(['view.inspector', 'view.minimap', 'help.shortcuts']);

const itemsOf = (groups: readonly (readonly string[])[]): ReactNode =>
  groups.flatMap((ids, index) => [
    index > 0 && <MenuSeparator key={index} />,
    ...ids.map((id) => <ActionMenuItem key={id} id={id} />),
  ]);

export function MenuBar(): ReactElement {
  return (
    <div className="header-group">
      {Object.entries(MENUS).map(([name, groups]) => (
        <Menu key={name} trigger={<Button tone="quiet">{name}</Button>}>
          {itemsOf(groups)}
        </Menu>
      ))}
    </div>
  );
}

export function PhoneMenu(): ReactElement {
  const groups = Object.values(MENUS).flatMap((menu) => menu.map((ids) => ids.filter((id) => !NOT_ON_PHONE.has(id))));
  return <Menu trigger={<IconButton icon={MenuIcon} label="Menu" />}>{itemsOf(groups)}</Menu>;
}
