import type { ReactNode } from 'react';
import { create } from 'zustand';

const useDialog = create<{ content?: ReactNode }>(() => ({}));

/** Opens a dialog from anywhere, such as an action. It replaces the one that is open. */
export function showDialog(render: (close: () => void) => ReactNode): void {
  const content = render(() => useDialog.getState().content === content && useDialog.setState({ content: undefined }));
  useDialog.setState({ content });
}

export const closeDialog = (): void => useDialog.setState({ content: undefined });

export function DialogHost(): ReactNode {
  return useDialog((state) => state.content);
}
