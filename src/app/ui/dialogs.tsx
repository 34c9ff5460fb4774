import type { ReactNode } from 'react';
import { create } from 'zustand';
import { messageOf, notify } from './notices';

const useDialog = create<{ content?: ReactNode }>(() => ({}));

/** Opens a dialog from anywhere, such as an action. It replaces the one that is open. */
export function showDialog(render: (close: () => void) => ReactNode): void {
  const content = render(() => useDialog.getState().content === content && useDialog.setState({ content: undefined }));
  useDialog.setState({ content });
}

let awaited = 0;

export const isDialogLoading = (): boolean => awaited > 0;

/** The same, for a dialog whose code is fetched when it is first needed. */
export function showDialogFrom<Module>(
  loading: Promise<Module>,
  render: (module: Module, close: () => void) => ReactNode,
): void {
  awaited++;
  loading
    .finally(() => awaited--)
    .then(
      (module) => showDialog((close) => render(module, close)),
      (error: unknown) => notify(`This part of the designer could not be loaded. ${messageOf(error)}`, 'error'),
    );
}

export function DialogHost(): ReactNode {
  return useDialog((state) => state.content);
}
