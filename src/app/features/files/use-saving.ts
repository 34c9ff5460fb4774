import { useStore } from 'zustand';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { savingStore, type SavingState } from '../../workspace/saving/state';
import { saveStatusOf, type SaveStatus } from '../../workspace/saving/status';

export const useSaving = (): SavingState => useStore(savingStore(useDocument()));

export function useSaveStatus(): SaveStatus {
  const saving = useSaving();
  return useDocumentState((state) => saveStatusOf(state, saving));
}
