import type { ReactElement } from 'react';
import { useDesigner } from '../store/state';
import { Button, IconButton } from '../ui/Button';
import { MenuItem } from '../ui/Menu';
import { isEnabled, shortcutOf, type Action } from './action';
import { actionWithId } from './actions';

function useAction(id: string): Action & { disabled: boolean } {
  const action = actionWithId(id);
  return { ...action, disabled: useDesigner((state) => !isEnabled(action, state)) };
}

export function ActionIcon({ id, pressed }: { readonly id: string; readonly pressed?: boolean }): ReactElement {
  const action = useAction(id);
  return (
    <IconButton
      icon={action.icon}
      label={action.label}
      shortcut={shortcutOf(action)}
      disabled={action.disabled}
      aria-pressed={pressed}
      onClick={() => action.run()}
    />
  );
}

export function ActionButton({ id, tone }: { readonly id: string; readonly tone?: 'primary' | 'quiet' }): ReactElement {
  const { icon, label, disabled, run } = useAction(id);
  return (
    <Button icon={icon} tone={tone} disabled={disabled} onClick={() => run()}>
      {label}
    </Button>
  );
}

export function ActionItem({ id }: { readonly id: string }): ReactElement {
  const action = useAction(id);
  // After the menu has closed and given the focus back, so that the action can move it.
  const run = (): unknown => setTimeout(() => setTimeout(action.run));
  return (
    <MenuItem icon={action.icon} shortcut={shortcutOf(action)} disabled={action.disabled} onSelect={run}>
      {action.label}
    </MenuItem>
  );
}
