import { DropdownMenu } from 'radix-ui';
import type { ReactElement } from 'react';
import type { Point } from '@core/diagram/geometry';
import { isEnabled } from '../../workspace/actions/action';
import { ActionMenuItem } from '../../workspace/actions/ActionMenuItem';
import { actionWithId, useActions } from '../../workspace/actions/use-action';
import { useDocument } from '../../workspace/hooks';
import { useFocusReturn } from '../../ui/use-focus-return';

const ON_SELECTION = [
  'edit.inspect',
  'edit.rename',
  'edit.connect',
  'add.agentOnEdge',
  'add.gateOnEdge',
  'add.any',
  'edit.changeKind',
  'edit.chooseBranch',
  'note.write',
  'frame.add',
  'frame.fold',
  'frame.leave',
  'links.open',
  'links.references',
  'read.upstream',
  'read.downstream',
  'run.takeMeHere',
  'review.comment',
  'arrange.tidy',
  'arrange.choose',
  'pattern.keep',
  'links.move',
  'edit.duplicate',
  'edit.delete',
];
const ON_CANVAS = [
  'add.agent',
  'add.any',
  'note.add',
  'edit.selectAll',
  'layout.down',
  'layout.right',
  'view.fit',
  'help.commands',
];

/** `at` is a point of the screen. */
export function CanvasMenu({ at, onClose }: { readonly at: Point; readonly onClose: () => void }): ReactElement {
  const returnFocus = useFocusReturn();
  const [doc, actions] = [useDocument(), useActions()];
  const ids = (doc.state().selection.length > 0 ? ON_SELECTION : ON_CANVAS).filter((id) =>
    isEnabled(actionWithId(actions, id), doc),
  );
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
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={returnFocus}
        >
          {ids.map((id) => (
            <ActionMenuItem key={id} id={id} />
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
