import { MenuIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { ActionMenuItems, type MenuGroups } from '../workspace/actions/ActionMenuItems';
import { Button, IconButton } from '../ui/Button';
import { Menu } from '../ui/Menu';

const MENUS: Record<string, MenuGroups> = {
  File: [
    ['file.newAt', 'file.newBarnum', 'file.close'],
    ['file.open', 'file.openInPlace', 'file.openFolder', 'file.import'],
    ['file.save', 'folder.saveAll', 'file.savePositions', 'file.rename', 'file.duplicate'],
    ['file.export', 'file.picture', 'file.share'],
    ['review.compare', 'review.comments', 'file.snapshots'],
    ['file.links', 'file.switchSource'],
  ],
  Edit: [
    ['edit.undo', 'edit.redo'],
    ['add.any', 'note.add', 'frame.add'],
    ['edit.rename', 'edit.changeKind', 'edit.duplicate', 'links.move', 'edit.delete'],
    ['edit.selectAll', 'edit.agentTable'],
    ['edit.format', 'edit.makePortable'],
  ],
  View: [
    ['view.present', 'run.toggle', 'run.replay'],
    ['read.find', 'note.list'],
    ['view.fit', 'view.zoomIn', 'view.zoomOut', 'layout.down', 'layout.right'],
    ['view.minimap', 'view.inspector', 'view.wrap', 'view.theme'],
  ],
  Help: [['help.commands', 'help.shortcuts']],
};

/** Most documents have no use for these, so they are listed only while they can run. */
const OCCASIONAL = new Set(['folder.saveAll', 'file.links', 'review.comments', 'links.move', 'note.list']);

/** These arrange panes side by side, or list keys, so they mean nothing on a phone. */
const NOT_ON_PHONE = new Set(['view.inspector', 'view.minimap', 'help.shortcuts']);

const itemsOf = (groups: MenuGroups): ReactNode => (
  <ActionMenuItems groups={groups} hides={(id) => OCCASIONAL.has(id)} />
);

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
