import type { ReactElement, ReactNode } from 'react';
import { MenuItem, MenuSeparator } from '../../ui/Menu';
import { useDocumentIfOpen } from '../hooks';
import { isEnabled } from './action';
import { actionWithId, useAction, useActions } from './use-action';

function ActionMenuItem({ id }: { readonly id: string }): ReactElement {
  const action = useAction(id);
  // After the menu has closed and given the focus back, so that the action can move it.
  const run = (): unknown => setTimeout(() => setTimeout(action.run));
  return (
    <MenuItem icon={action.icon} shortcut={action.shortcut} disabled={action.disabled} onSelect={run}>
      {action.label}
    </MenuItem>
  );
}

/** The ids of actions, in the groups that lines part. */
export type MenuGroups = readonly (readonly string[])[];

interface ActionMenuItemsProps {
  readonly groups: MenuGroups;
  /** Whether an action that cannot run now is left out. Otherwise it is greyed. */
  readonly hides: (id: string) => boolean;
}

export function ActionMenuItems({ groups, hides }: ActionMenuItemsProps): ReactNode {
  const [doc, actions] = [useDocumentIfOpen(), useActions()];
  return groups
    .map((ids) => ids.filter((id) => !hides(id) || isEnabled(actionWithId(actions, id), doc)))
    .filter((ids) => ids.length > 0)
    .flatMap((ids, index) => [
      index > 0 && <MenuSeparator key={index} />,
      ...ids.map((id) => <ActionMenuItem key={id} id={id} />),
    ]);
}
