import type { ReactNode } from 'react';
import { create } from 'zustand';
import { messageOf, notify } from './notices';

const useDialog = create<{ content?: ReactNode }>(() => ({}));

/** Opens a dialog from anywhere, such as an action. It replaces the one that is open. */
export function showDialog(render: (close: () => void) => ReactNode): void {
  const content = render(() => useDialog.getState().content === content && useDialog.setState({ content: undefined }));
  useDialog.setState({ content });
}

export const closeDialog = (): void => useDialog.setState({ content: undefined });

export function openOnceLoaded<Module>(loading: Promise<Module>, open: (module: Module) => void): void {
  loading.then(open, (error: unknown) =>
    notify(`This part of the designer could not be loaded. ${messageOf(error)}`, 'error'),
  );
}

export function showDialogFrom<Module>(
  loading: Promise<Module>,
  render: (module: Module, close: () => void) => ReactNode,
): void {
  openOnceLoaded(loading, (module) => showDialog((close) => render(module, close)));
}

export function DialogHost(): ReactNode {
  return useDialog((state) => state.content);
}
