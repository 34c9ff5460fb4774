import type { ReactElement } from 'react';
import { MenuItem } from '../../ui/Menu';
import { useAction } from './use-action';

export function ActionMenuItem({ id }: { readonly id: string }): ReactElement {
  const action = useAction(id);
  // After the menu has closed and given the focus back, so that the action can move it.
  const run = (): unknown => setTimeout(() => setTimeout(action.run));
  return (
    <MenuItem icon={action.icon} shortcut={action.shortcut} disabled={action.disabled} onSelect={run}>
      {action.label}
    </MenuItem>
  );
}
