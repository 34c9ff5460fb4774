import type { LucideIcon } from 'lucide-react';
import { Tooltip } from 'radix-ui';
import type { ComponentProps, ReactElement, ReactNode } from 'react';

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

interface TipProps {
  readonly tip: ReactNode;
  readonly side?: 'top' | 'right' | 'bottom' | 'left';
  readonly children: ReactElement;
}

export function Tip({ tip, side = 'bottom', children }: TipProps): ReactElement {
  return (
    <Tooltip.Root>
      {/* Only hovering shows it: after a dialog gives the focus back, a tip would be left standing. */}
      <Tooltip.Trigger asChild onFocus={(event) => event.preventDefault()}>
        {children}
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tip" side={side} sideOffset={6} collisionPadding={8}>
          {tip}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly shortcut?: string;
}

export function IconButton({ icon: Icon, label, shortcut, className = '', ...rest }: IconButtonProps): ReactElement {
  const tip = (
    <>
      {label} {shortcut && <kbd>{shortcut}</kbd>}
    </>
  );
  return (
    <Tip tip={tip}>
      <button type="button" className={`icon-button ${className}`} aria-label={label} {...rest}>
        <Icon />
      </button>
    </Tip>
  );
}
