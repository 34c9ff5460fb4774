import type { MouseEvent } from 'react';
import { select, designer } from '../../workspace/legacy';
import { showDialogFrom } from '../../ui/dialogs';
import { drawnKeyOf } from './elements';
import { elementUnder } from './flow-events';

/** The menu is for what is under the pointer, unless that is part of the selection already. */
export function openContextMenu(event: MouseEvent): void {
  const { target, clientX: x, clientY: y } = event;
  if (
    !(target instanceof Element) ||
    !target.closest('.react-flow__renderer') ||
    target.matches('input') ||
    designer().document?.readOnly
  )
    return;
  event.preventDefault();
  if (!target.closest('.react-flow__nodesselection')) {
    const key = drawnKeyOf(target) ?? elementUnder(event);
    if (key === undefined || !designer().selection.includes(key)) select(key === undefined ? [] : [key], 'canvas');
  }
  showDialogFrom(import('./CanvasMenu'), ({ CanvasMenu }, close) => (
    <CanvasMenu key={`${x} ${y}`} at={{ x, y }} onClose={close} />
  ));
}
