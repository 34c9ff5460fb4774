import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  readonly icon?: LucideIcon;
  readonly tone?: 'primary' | 'quiet' | 'danger';
}

export function Button({ icon: Icon, tone, className = '', children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${tone ?? ''} ${className}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly shortcut?: string;
}

export function IconButton({ icon: Icon, label, shortcut, className = '', ...rest }: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      data-tip={label}
      data-tip-keys={shortcut}
      {...rest}
    >
      <Icon />
    </button>
  );
}
