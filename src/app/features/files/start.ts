import { closeFolder, openFolder, pathInFolder } from '../../workspace/folder/open-folder';
import { shareFiles } from '../../workspace/folder/shared-files';
import { prepareToLeave } from '../../workspace/saving/autosave';
import { findKept, recoverJournal } from '../../workspace/saving/library';
import { openKept, openOnDisk, startSaving } from '../../workspace/saving/opening';
import { showDocument, showFolder, type Workspace } from '../../workspace/workspace';
import { commitFocusedField } from './commit-typing';
import { grantedFolder } from './granted-folder';
import { unlessBlocked } from './journal';
import { openSharedLink } from './open-link';
import { connectToCommand, connectToFolder, isServed, servesFolder, tokenIn } from './served';
import { isShareLink } from './share-link';
import { notifyError } from './open';

/** This browser tab's documents, and the run of the command that they were opened under. Another tab has its own. */
const TAB = 'topology-designer:tab:1';

interface Tab {
  /** The document that was shown. */
  readonly id?: string;
  /** All that were open. */
  readonly ids?: readonly string[];
  /** One of those in the open folder. The browser keeps a granted folder only with its documents. */
  readonly idInFolder?: string;
  readonly token?: string | null;
}

function rememberTab(workspace: Workspace): void {
  const { active, documents } = workspace.store.getState();
  if (active?.state().isReadOnly) return;
  // Clear the fragment, or a reload would open the shared link again.
  if (isShareLink(location.href)) history.replaceState(null, '', location.pathname + location.search);
  const tab: Tab = {
    id: active?.state().id,
    ids: documents.map((doc) => doc.state().id),
    idInFolder: documents.find((doc) => pathInFolder(doc) !== undefined)?.state().id,
    token: tokenIn(location.href),
  };
  unlessBlocked(() => sessionStorage.setItem(TAB, JSON.stringify(tab)));
}

async function restoreTabs(
  workspace: Workspace,
  { id, ids = id === undefined ? [] : [id], idInFolder }: Tab,
): Promise<void> {
  const inFolder = idInFolder === undefined ? undefined : await findKept(workspace, idInFolder);
  const handle = inFolder?.document.origin.grant?.handle;
  if (handle?.kind === 'directory') await openFolder(workspace, grantedFolder(handle));
  for (const other of ids) {
    const kept = await findKept(workspace, other);
    if (kept) await openKept(workspace, kept, { beside: ids.length > 1 }).catch(notifyError);
  }
  const shown = workspace.store.getState().documents.find((doc) => doc.state().id === id);
  if (shown) showDocument(shown);
  else if (ids.length > 0) showFolder(workspace);
}

async function openWhatTheAddressSays(workspace: Workspace): Promise<void> {
  if (isShareLink(location.href)) return openSharedLink(workspace, location.href);
  const tab = unlessBlocked((): Tab | null => JSON.parse(sessionStorage.getItem(TAB) ?? 'null')) ?? {};
  const isSameRun = tab.token === tokenIn(location.href);
  if (isSameRun && tab.id !== undefined && tab.id === workspace.active()?.state().id) return;
  if (servesFolder()) {
    await openFolder(workspace, await connectToFolder());
    return restoreTabs(workspace, isSameRun ? tab : {});
  }
  const kept = tab.id === undefined ? undefined : await findKept(workspace, tab.id);
  // A document that storage never had room for is known by its id alone, which only opening the file can match.
  const hasLostOrigin = kept?.document.id.startsWith('served:') && kept.document.origin.servedPath === undefined;
  if (isServed() && (!kept || !isSameRun || hasLostOrigin)) {
    const disk = await connectToCommand();
    const servedPath = disk.document.path;
    const id = kept?.document.origin.servedPath === servedPath ? kept.document.id : `served:${servedPath}`;
    closeFolder(workspace);
    await openOnDisk(workspace, disk, { origin: { servedPath }, kept: await findKept(workspace, id), id });
  } else await restoreTabs(workspace, tab);
}

export function startFiles(workspace: Workspace): void {
  shareFiles(workspace);
  startSaving(workspace);
  workspace.store.subscribe(() => rememberTab(workspace));
  // A conflict with another tab gives a document a new id.
  workspace.opening.listen((doc) => doc.store.subscribe(({ id }, old) => id !== old.id && rememberTab(workspace)));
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
