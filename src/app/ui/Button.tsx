import type { LucideIcon } from 'lucide-react';
import { memo, type ComponentProps, type ReactElement } from 'react';

/** Forms are drawn anew at each edit, and their icons would be half of that work. */
const Glyph = memo(function Glyph({ icon: Icon }: { readonly icon: LucideIcon }): ReactElement {
  return <Icon />;
});

interface ButtonProps extends ComponentProps<'button'> {
  readonly icon?: LucideIcon;
  readonly tone?: 'primary' | 'quiet' | 'danger';
}

export function Button({ icon, tone, className = '', children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${tone ?? ''} ${className}`} {...rest}>
      {icon && <Glyph icon={icon} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly shortcut?: string;
}

export function IconButton({ icon, label, shortcut, className = '', ...rest }: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      data-tip={label}
      data-tip-keys={shortcut}
      {...rest}
    >
      <Glyph icon={icon} />
    </button>
  );
}
