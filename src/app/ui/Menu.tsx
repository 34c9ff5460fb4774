import type { LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface MenuProps {
  readonly trigger: ReactElement;
  readonly align?: 'start' | 'end';
  /** Without it, the focus goes back to the trigger. */
  readonly onCloseAutoFocus?: (event: Event) => void;
  readonly children: ReactNode;
}

/** Not in a portal, so that for a screen reader it stays in the part of the page that it belongs to. */
export function Menu({ trigger, align = 'start', onCloseAutoFocus, children }: MenuProps): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        className="menu nokey"
        align={align}
        sideOffset={4}
        collisionPadding={8}
        onCloseAutoFocus={onCloseAutoFocus}
      >
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  readonly disabled?: boolean;
  readonly onSelect: () => void;
  readonly children: ReactNode;
}

export function MenuItem({ icon: Icon, shortcut, children, ...rest }: MenuItemProps): ReactElement {
  return (
    <DropdownMenu.Item className="menu-item" {...rest}>
      {Icon && <Icon />}
      <span>{children}</span>
      {shortcut && <kbd>{shortcut}</kbd>}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactElement {
  return <DropdownMenu.Separator className="menu-separator" />;
}
