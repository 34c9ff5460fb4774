import type { MouseEvent } from 'react';
import type { OpenDocument } from '../../workspace/open-document';
import { select } from '../../workspace/selection';
import { showDialog } from '../../ui/dialogs';
import { CanvasMenu } from './CanvasMenu';
import { drawnKeyOf } from './elements';
import { elementUnder } from './flow-events';

/** The menu is for what is under the pointer, unless that is part of the selection already. */
export function openContextMenu(doc: OpenDocument, event: MouseEvent): void {
  const { target, clientX: x, clientY: y } = event;
  if (
    !(target instanceof Element) ||
    !target.closest('.react-flow__renderer') ||
    target.matches('input') ||
    doc.state().isReadOnly
  )
    return;
  event.preventDefault();
  if (!target.closest('.react-flow__nodesselection')) {
    const key = drawnKeyOf(target) ?? elementUnder(doc, event);
    if (key === undefined || !doc.state().selection.includes(key))
      select(doc, key === undefined ? [] : [key], 'canvas');
  }
  showDialog((close) => <CanvasMenu key={`${x} ${y}`} at={{ x, y }} onClose={close} />);
}
