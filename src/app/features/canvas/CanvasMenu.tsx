import { DropdownMenu } from 'radix-ui';
import type { ReactElement } from 'react';
import type { Point } from '@core/diagram/geometry';
import { ActionMenuItems, type MenuGroups } from '../../workspace/actions/ActionMenuItems';
import { useDocument } from '../../workspace/hooks';
import { useFocusReturn } from '../../ui/use-focus-return';

const ON_CANVAS: MenuGroups = [
  ['add.any', 'note.add'],
  ['edit.selectAll'],
  ['view.fit', 'layout.down', 'layout.right'],
  ['help.commands'],
];
const ON_ONE: MenuGroups = [
  ['add.any', 'add.gateOnEdge', 'edit.connect', 'edit.chooseBranch'],
  ['edit.rename', 'edit.changeKind'],
  ['note.write', 'review.comment', 'frame.add', 'frame.fold', 'frame.leave'],
  ['links.open', 'links.references', 'links.move', 'run.takeMeHere'],
  ['edit.duplicate', 'edit.delete'],
];
const ON_SEVERAL: MenuGroups = [
  ['add.any', 'edit.connect'],
  ['arrange.tidy', 'arrange.choose'],
  ['frame.add', 'frame.fold', 'frame.leave'],
  ['pattern.keep', 'links.move'],
  ['edit.duplicate', 'edit.delete'],
];

/** `at` is a point of the screen. */
export function CanvasMenu({ at, onClose }: { readonly at: Point; readonly onClose: () => void }): ReactElement {
  const returnFocus = useFocusReturn();
  const groups = [ON_CANVAS, ON_ONE][useDocument().state().selection.length] ?? ON_SEVERAL;
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden style={{ position: 'fixed', left: at.x, top: at.y }} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.querySelector('main')}>
        <DropdownMenu.Content
          className="menu nokey"
          aria-label="Canvas"
          aria-labelledby={undefined}
          side="right"
          sideOffset={4}
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={returnFocus}
        >
          <ActionMenuItems groups={groups} hides={() => true} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
