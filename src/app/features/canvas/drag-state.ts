import { createStore, useStore, type StoreApi } from 'zustand';
import type { Box, Point } from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';

export interface DragState {
  /** Where the dragged cards are now. The document learns of it at the drop, so a step costs the same in any graph. */
  readonly moved: ReadonlyMap<ElementKey, Point>;
  /** The card or edge that would take what is being dragged. */
  readonly target?: ElementKey | undefined;
  /** The lines along which the dragged cards have snapped to others, as boxes of no width or no height. */
  readonly guides?: readonly Box[] | undefined;
}

export const NOTHING_MOVED: DragState['moved'] = new Map();

const createDragState = (): StoreApi<DragState> => createStore<DragState>(() => ({ moved: NOTHING_MOVED }));

export const dragStateOf = (doc: OpenDocument): StoreApi<DragState> => doc.part(createDragState);

export const useDragState = <Value>(select: (state: DragState) => Value): Value =>
  useStore(dragStateOf(useDocument()), select);

export const useIsDropTarget = (key: ElementKey): boolean => useDragState(({ target }) => target === key);

export function aimAt(doc: OpenDocument, target: ElementKey | undefined): void {
  if (dragStateOf(doc).getState().target !== target) dragStateOf(doc).setState({ target });
}
