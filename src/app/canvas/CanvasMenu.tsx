import { ContextMenu } from 'radix-ui';
import { useRef, type MouseEvent, type ReactElement } from 'react';
import { isEnabled, shortcutOf, type Action } from '../actions/action';
import { actionWithId } from '../actions/actions';
import { select } from '../store/selection';
import { designer, useDesigner } from '../store/state';
import { drawnCard } from './elements';
import { elementUnder } from './flow-events';

const ON_SELECTION = ['edit.inspect', 'edit.rename', 'edit.connect', 'add.gateOnEdge', 'edit.duplicate', 'edit.delete'];
const ON_CANVAS = ['add.agent', 'edit.selectAll', 'layout.down', 'layout.right', 'view.fit', 'help.commands'];

/** The menu is for what is under the pointer, unless that is part of the selection already. */
function selectUnder(event: MouseEvent): void {
  const element =
    event.target instanceof Element
      ? event.target.closest('[data-id].react-flow__node, [data-id].react-flow__edge, .react-flow__nodesselection')
      : null;
  if (element?.matches('.react-flow__nodesselection')) return;
  const id = element?.getAttribute('data-id');
  const key = id ? (drawnCard(id)?.key ?? id) : elementUnder(event);
  if (key === undefined || !designer().selection.includes(key)) select(key === undefined ? [] : [key], 'canvas');
}

function Items({ onChoose }: { readonly onChoose: (action: Action) => void }): ReactElement[] {
  const state = useDesigner();
  const actions = (state.selection.length > 0 ? ON_SELECTION : ON_CANVAS).map(actionWithId);
  return actions
    .filter((action) => isEnabled(action, state))
    .map((action) => (
      <ContextMenu.Item key={action.id} className="menu-item" onSelect={() => onChoose(action)}>
        <action.icon />
        <span>{action.label}</span>
        <kbd>{shortcutOf(action)}</kbd>
      </ContextMenu.Item>
    ));
}

export function CanvasMenu({ children }: { readonly children: ReactElement }): ReactElement {
  const chosen = useRef<Action>(undefined);
  // Once the menu has given the focus back, so that the action can move it.
  function runChosen(): void {
    const action = chosen.current;
    chosen.current = undefined;
    if (action) setTimeout(action.run);
  }
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild onContextMenu={selectUnder}>
        {children}
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="menu nokey" collisionPadding={8} onCloseAutoFocus={runChosen}>
          <Items onChoose={(action) => (chosen.current = action)} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
