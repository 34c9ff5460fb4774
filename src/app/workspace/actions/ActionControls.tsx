import type { ReactElement } from 'react';
import { Button, IconButton } from '../../ui/Button';
import { useAction } from './use-action';

export function ActionIcon({ id, pressed }: { readonly id: string; readonly pressed?: boolean }): ReactElement {
  const { icon, label, shortcut, disabled, run } = useAction(id);
  return (
    <IconButton
      icon={icon}
      label={label}
      shortcut={shortcut}
      disabled={disabled}
      aria-pressed={pressed}
      data-repeatable
      onClick={run}
    />
  );
}

export function ActionButton({ id, tone }: { readonly id: string; readonly tone?: 'primary' | 'quiet' }): ReactElement {
  const { icon, label, disabled, run } = useAction(id);
  return (
    <Button icon={icon} tone={tone} disabled={disabled} onClick={run}>
      <span className="button-label">{label}</span>
    </Button>
  );
}
