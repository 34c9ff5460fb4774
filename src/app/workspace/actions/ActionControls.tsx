import type { ReactElement } from 'react';
import { useDesigner } from '../state';
import { Button, IconButton } from '../../ui/Button';
import { isEnabled, shortcutOf, type Action } from './action';
import { actionWithId } from '../../shell/actions';

export function useAction(id: string): Action & { disabled: boolean } {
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
