import type { OpenDocument } from '../../workspace/open-document';
import { prepareToLeave } from '../../workspace/saving/autosave';
import { findKept, recoverJournal } from '../../workspace/saving/library';
import { openKept, openOnDisk, startSaving } from '../../workspace/saving/opening';
import type { Workspace } from '../../workspace/workspace';
import { commitFocusedField } from './commit-typing';
import { unlessBlocked } from './journal';
import { openSharedLink } from './open-link';
import { connectToCommand, isServed, tokenIn } from './served';
import { isShareLink } from './share-link';
import { notifyError } from './open';

/** This tab's document, and the run of the command that it was opened under. Another tab has its own. */
const TAB = 'topology-designer:tab:1';

interface Tab {
  readonly id?: string;
  readonly token?: string | null;
}

function rememberTab(doc: OpenDocument | undefined): void {
  if (doc?.state().isReadOnly) return;
  // Clear the fragment, or a reload would open the shared link again.
  if (isShareLink(location.href)) history.replaceState(null, '', location.pathname + location.search);
  const tab: Tab = { id: doc?.state().id, token: tokenIn(location.href) };
  unlessBlocked(() => sessionStorage.setItem(TAB, JSON.stringify(tab)));
}

async function openWhatTheAddressSays(workspace: Workspace): Promise<void> {
  if (isShareLink(location.href)) return openSharedLink(workspace, location.href);
  const tab = unlessBlocked((): Tab | null => JSON.parse(sessionStorage.getItem(TAB) ?? 'null'));
  const isSameRun = tab?.token === tokenIn(location.href);
  if (isSameRun && tab?.id !== undefined && tab.id === workspace.active()?.state().id) return;
  const kept = tab?.id === undefined ? undefined : await findKept(workspace, tab.id);
  // A document that storage never had room for is known by its id alone, which only opening the file can match.
  const hasLostOrigin = kept?.document.id.startsWith('served:') && kept.document.origin.servedPath === undefined;
  if (isServed() && (!kept || !isSameRun || hasLostOrigin)) {
    const disk = await connectToCommand();
    const servedPath = disk.document.path;
    const id = kept?.document.origin.servedPath === servedPath ? kept.document.id : `served:${servedPath}`;
    await openOnDisk(workspace, disk, { origin: { servedPath }, kept: await findKept(workspace, id), id });
  } else if (kept) await openKept(workspace, kept);
}

export function startFiles(workspace: Workspace): void {
  startSaving(workspace);
  workspace.store.subscribe(({ active }, old) => active !== old.active && rememberTab(active));
  // A conflict with another tab gives a document a new id.
  workspace.opening.listen((doc) =>
    doc.store.subscribe(({ id }, old) => id !== old.id && rememberTab(workspace.active())),
  );
  function isSafeToLeave(): boolean {
    commitFocusedField();
    return prepareToLeave(workspace);
  }
  window.addEventListener('beforeunload', (event) => isSafeToLeave() || event.preventDefault());
  // Phones close a page without `beforeunload`.
  window.addEventListener('pagehide', isSafeToLeave);
  window.addEventListener('hashchange', () => void openWhatTheAddressSays(workspace).catch(notifyError));
}

/** Resolves when the document that this page should show, if any, is open. */
export async function openFirstDocument(workspace: Workspace): Promise<void> {
  await recoverJournal(workspace);
  await openWhatTheAddressSays(workspace).catch(notifyError);
}
