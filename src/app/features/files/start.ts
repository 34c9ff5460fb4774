import { isShareLink } from '../sharing/address';
import { designer, useDesigner } from '../../workspace/legacy';
import { autosaved, keepSaving } from './autosave';
import { followDisk, openOnDisk } from './disk';
import { journalEntries } from './journal';
import { openStored, recoverUnwritten } from './library';
import { openLink, openOrTell, notifyError } from './open';
import { connectToCommand, isServed, tokenIn } from './served';
import { storedDocument } from './storage';

/** This tab's document, and the run of the command that it was opened under. Another tab has its own. */
const TAB = 'topology-designer:tab:1';

interface Tab {
  readonly id?: string;
  readonly token?: string | null;
}

/** Blocked storage holds nothing. Autosave reports it, once there is something to keep. */
async function unlessBlocked<T>(access: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await access();
  } catch {
    return undefined;
  }
}

function rememberTab(): void {
  const tab: Tab = { id: designer().document?.id, token: tokenIn(location.href) };
  void unlessBlocked(() => sessionStorage.setItem(TAB, JSON.stringify(tab)));
}

async function openWhatTheAddressSays(): Promise<void> {
  if (isShareLink(location.href)) return openLink(location.href);
  const tab = await unlessBlocked((): Tab | null => JSON.parse(sessionStorage.getItem(TAB) ?? 'null'));
  const isSameRun = tab?.token === tokenIn(location.href);
  if (isSameRun && tab?.id !== undefined && tab.id === designer().document?.id) return;
  await autosaved();
  const stored = await unlessBlocked(() => storedDocument(tab?.id ?? ''));
  if (isServed() && (!stored || !isSameRun)) {
    const file = await connectToCommand();
    const servedPath = file.document.path;
    const id = stored?.origin.servedPath === servedPath ? stored.id : `served:${servedPath}`;
    return openOnDisk(file, { servedPath }, await unlessBlocked(() => storedDocument(id)), id);
  }
  // The journal still has the document only if the database had no room for it.
  const unwritten = (await unlessBlocked(journalEntries))?.find(({ id }) => id === tab?.id);
  if (unwritten) openOrTell(unwritten.document);
  else if (stored) await openStored(stored);
}

/** Resolves when the document that this page should show, if any, is open. */
export async function startFiles(): Promise<void> {
  keepSaving();
  useDesigner.subscribe(({ document }, old) => {
    if (document === old.document || document?.readOnly) return;
    // Or a reload would go back to the link.
    if (isShareLink(location.href)) history.replaceState(null, '', location.pathname + location.search);
    rememberTab();
  });
  window.addEventListener('hashchange', () => void openWhatTheAddressSays().catch(notifyError));
  await unlessBlocked(recoverUnwritten);
  await openWhatTheAddressSays().catch(notifyError);
  void followDisk();
}
