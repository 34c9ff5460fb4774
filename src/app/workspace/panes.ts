import { createStore, useStore, type StoreApi } from 'zustand';
import { usePreferences } from '../ui/preferences';
import { useDocument } from './hooks';
import type { OpenDocument } from './open-document';

/** The side pane holds the inspector, or the dry run while that is open. */
export type Pane = 'canvas' | 'text' | 'side';

export interface PanesState {
  readonly isSideOpen: boolean;
  /** The one that is shown where there is room for no more. */
  readonly front: Pane;
}

const createPanes = (): StoreApi<PanesState> =>
  createStore<PanesState>(() => ({ isSideOpen: usePreferences.getState().showInspector, front: 'canvas' }));

export const panesOf = (doc: OpenDocument): StoreApi<PanesState> => doc.part(createPanes);

export const usePanes = <Value>(select: (panes: PanesState) => Value): Value =>
  useStore(panesOf(useDocument()), select);

export function showPane(doc: OpenDocument, pane: Pane): void {
  panesOf(doc).setState(({ isSideOpen }) => ({ front: pane, isSideOpen: isSideOpen || pane === 'side' }));
  if (pane === 'text') usePreferences.setState({ showText: true });
  if (pane === 'canvas') usePreferences.setState({ showCanvas: true });
}

/** Only this choice is remembered. A side pane that a selection opened is closed again in the next document. */
export function toggleSidePane(doc: OpenDocument): void {
  const isSideOpen = !panesOf(doc).getState().isSideOpen;
  panesOf(doc).setState({ isSideOpen, front: isSideOpen ? 'side' : 'canvas' });
  usePreferences.setState({ showInspector: isSideOpen });
}
