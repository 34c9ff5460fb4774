import type { OpenDocument } from '../open-document';
import { showDocument, type Workspace } from '../workspace';
import { save } from './save';
import { savingOf } from './state';
import { saveStatusOf } from './status';

const isUnsaved = (doc: OpenDocument): boolean =>
  ['unsaved', 'conflict'].includes(saveStatusOf(doc.state(), savingOf(doc)));

export const hasUnsavedTab = (workspace: Workspace): boolean => workspace.store.getState().documents.some(isUnsaved);

/** It stops at the first document that cannot be saved, and shows it. */
export async function saveAll(workspace: Workspace): Promise<void> {
  if (!hasUnsavedTab(workspace)) return workspace.needs.notify('No tab has unsaved changes.');
  for (const doc of workspace.store.getState().documents) {
    if (isUnsaved(doc)) await save(doc);
    if (isUnsaved(doc)) return showDocument(doc);
  }
}
