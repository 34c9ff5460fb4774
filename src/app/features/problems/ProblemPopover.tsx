import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import type { ElementKey } from '@core/model/model';
import { ProblemList } from './ProblemRow';

interface ProblemPopoverProps {
  readonly elementKey: ElementKey;
  readonly badge: HTMLElement;
  readonly onClose: () => void;
}

export function ProblemPopover({ elementKey, badge, onClose }: ProblemPopoverProps): ReactElement {
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={{ current: badge }} />
      <Popover.Portal>
        <Popover.Content
          className="menu nokey"
          aria-label="Findings"
          sideOffset={6}
          collisionPadding={8}
          onEscapeKeyDown={() => badge.focus()}
          onClick={onClose}
        >
          <ProblemList elementKey={elementKey} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
