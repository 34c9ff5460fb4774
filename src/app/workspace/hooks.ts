import { createContext, useContext, useSyncExternalStore } from 'react';
import { useStore, type StoreApi } from 'zustand';
import type { OpenDocument } from './open-document';
import type { DocumentState } from './state';
import type { Workspace } from './workspace';

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);
export const DocumentContext = createContext<OpenDocument | undefined>(undefined);

/** Stands in for the document's store where the page shows its state a moment late. */
export const ShownStateContext = createContext<StoreApi<DocumentState> | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error('This component needs a WorkspaceContext around it.');
  return workspace;
}

/** For a component that is also shown on the start screen. */
export const useDocumentIfOpen = (): OpenDocument | undefined => useContext(DocumentContext);

export function useDocument(): OpenDocument {
  const doc = useDocumentIfOpen();
  if (!doc) throw new Error('This component needs an open document.');
  return doc;
}

export function useDocumentState<Value>(select: (state: DocumentState) => Value): Value {
  const { store } = useDocument();
  return useStore(useContext(ShownStateContext) ?? store, select);
}

const neverChanges = (): (() => void) => () => undefined;

/** Undefined on the start screen. */
export function useStateIfOpen<Value>(select: (state: DocumentState) => Value): Value | undefined {
  const doc = useDocumentIfOpen();
  return useSyncExternalStore(doc?.store.subscribe ?? neverChanges, () => doc && select(doc.state()));
}
