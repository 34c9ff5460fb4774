// The folder that a workspace has open: what is in it, and which of its documents are open.
import { createStore, type StoreApi } from 'zustand';
import { detectFormat } from '@core/document/read';
import type { DiskFile, ListedDocument } from '@core/document/served';
import { isCompanion, pathFromTop, textsOf, type Texts } from '@core/document/texts';
import { messageOf } from '../../ui/notices';
import type { OpenDocument } from '../open-document';
import { findKept, recentDocuments } from '../saving/library';
import { openOnDisk, type KeptDocument } from '../saving/opening';
import { savingOf } from '../saving/state';
import { closeDocument, showDocument, showFolder, type Workspace } from '../workspace';
import { diskIn, type FolderDisk } from '../saving/folder-disk';
import { closedDrafts } from './drafts';

export interface FolderState {
  readonly documents: readonly ListedDocument[];
  /** The other files that were asked for, such as linked ones. */
  readonly others: ReadonlyMap<string, DiskFile>;
  /** Why the last look at the folder failed. */
  readonly failure?: string;
}

export interface OpenFolder {
  readonly disk: FolderDisk;
  readonly store: StoreApi<FolderState>;
  /** The documents that are on their way into a tab. */
  readonly opening: Map<string, Promise<OpenDocument>>;
}

const SHORTEST_PAUSE_MS = 5000;
/** A large folder is looked at less often, so that looking takes a small share of the time. */
const PAUSE_PER_LOOK = 30;

export const folderOf = (workspace: Workspace): OpenFolder | undefined => workspace.store.getState().folder;

/** Undefined for a document that is not in the open folder. */
export function pathInFolder(doc: OpenDocument): string | undefined {
  const place = savingOf(doc).file?.disk.place;
  return place && place.folder === folderOf(doc.workspace)?.disk ? place.path : undefined;
}

/** The folder's documents that have a tab, by their paths. */
export function openInFolder(workspace: Workspace): Map<string, OpenDocument> {
  return new Map(
    workspace.store.getState().documents.flatMap((doc) => {
      const path = pathInFolder(doc);
      return path === undefined ? [] : [[path, doc]];
    }),
  );
}

/** A file as the user sees it, and the text on disk that this began from. */
export interface PresentFile {
  readonly text: string;
  readonly saved: string | null;
}

/** The folder's files as far as the page has them, with the unsaved changes of the open documents. Where two differ, `viewer` counts. */
export function presentFiles(workspace: Workspace, viewer?: OpenDocument): Map<string, PresentFile> {
  const { documents = [], others } = folderOf(workspace)?.store.getState() ?? {};
  const files = new Map<string, PresentFile>();
  for (const { path, text } of [...(others?.values() ?? []), ...documents])
    if (text !== null) files.set(path, { text, saved: text });
  const open = [...openInFolder(workspace)].toSorted(([, a], [, b]) => Number(a === viewer) - Number(b === viewer));
  for (const [place, doc] of open) {
    const { source } = doc.state().reading;
    const saved: Texts | undefined = savingOf(doc).file?.saved;
    for (const [own, text] of textsOf(source)) {
      const file = { text, saved: saved?.get(own) ?? null };
      // A document no longer keeps up with a file that it linked earlier, nor with a companion that is saved.
      const isFollowed = isCompanion(own)
        ? text !== file.saved
        : !source.files.has(own) || doc.state().reading.links.includes(own);
      if (isFollowed) files.set(pathFromTop(own, place), file);
    }
  }
  return files;
}

/** Puts what a document has just saved or seen on disk into the list, ahead of the next look at the folder. */
export function noteSavedFiles(doc: OpenDocument, paths: readonly string[]): void {
  const [place, { file }] = [pathInFolder(doc), savingOf(doc)];
  if (place === undefined) return;
  const seen = new Map(
    paths.flatMap((own) => {
      const [found, path] = [file?.lastSeen(own), pathFromTop(own, place)];
      return found ? [[path, { ...found, path }] as const] : [];
    }),
  );
  folderOf(doc.workspace)?.store.setState(({ documents, others }) => ({
    documents: documents.map((listed) => ({ ...listed, text: seen.get(listed.path)?.text ?? listed.text })),
    others: new Map([...others].map(([path, other]) => [path, seen.get(path) ?? other])),
  }));
}

/** Reads files that are no documents. Each later look at the folder reads them again. */
export async function readOthers({ disk, store }: OpenFolder, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const { others } = store.getState();
  const known = paths.map((path) => others.get(path) ?? { path, text: null, version: null });
  const changed = await disk.read(known.map(({ path, version }) => ({ path, version })));
  const files = [...known.filter(({ path }) => !others.has(path)), ...changed];
  store.setState((now) => ({ others: new Map([...now.others, ...files.map((file) => [file.path, file] as const)]) }));
}

/** A failure goes into the folder's state, where the list shows it. */
export async function lookAtFolder(folder: OpenFolder): Promise<void> {
  try {
    const documents = await folder.disk.list();
    // A rename in an included file must find these at hand.
    const sideFiles = documents.flatMap((listed) => (listed.text?.includes('include') ? (listed.sideFiles ?? []) : []));
    await readOthers(folder, [...new Set([...folder.store.getState().others.keys(), ...sideFiles])]);
    folder.store.setState({ documents, failure: undefined });
  } catch (error) {
    folder.store.setState({ failure: messageOf(error) });
  }
}

async function followFolder(workspace: Workspace, folder: OpenFolder): Promise<void> {
  const { clock, isInSight } = workspace.needs;
  let pause = SHORTEST_PAUSE_MS;
  for (await clock.wait(pause); folderOf(workspace) === folder; await clock.wait(pause)) {
    const start = clock.now();
    if (isInSight()) await lookAtFolder(folder);
    pause = Math.max(SHORTEST_PAUSE_MS, PAUSE_PER_LOOK * (clock.now() - start));
  }
}

/** Its documents close too. The browser keeps their unsaved changes. */
export function closeFolder(workspace: Workspace): void {
  const documents = [...openInFolder(workspace).values()];
  for (const doc of documents) closeDocument(doc);
  workspace.store.setState({ folder: undefined });
}

/** Shows the list of a folder's documents, in place of any other folder. */
export async function openFolder(workspace: Workspace, disk: FolderDisk): Promise<OpenFolder> {
  const store = createStore<FolderState>(() => ({ documents: [], others: new Map() }));
  const folder: OpenFolder = { disk, store, opening: new Map() };
  await lookAtFolder(folder);
  closeFolder(workspace);
  workspace.store.setState({ folder });
  showFolder(workspace);
  void followFolder(workspace, folder);
  return folder;
}

/** The same file from an earlier visit, with its positions, snapshots and unsaved changes. */
async function keptIn(workspace: Workspace, disk: FolderDisk, path: string): Promise<KeptDocument | undefined> {
  for (const summary of await recentDocuments(workspace)) {
    const kept = summary.path === `${disk.path}/${path}` ? await findKept(workspace, summary.id) : undefined;
    if (kept && (await disk.pathOf(kept.document.origin)) === path) return kept;
  }
  return undefined;
}

/** The unsaved changes to a file may be kept with another document, and would seem lost as long as that has no tab. */
async function openHolderOf(workspace: Workspace, { disk }: OpenFolder, path: string): Promise<void> {
  const drafts = await closedDrafts(workspace, disk);
  const file = presentFiles(workspace).get(path);
  if (!file || file.text !== file.saved || drafts.some((draft) => draft.path === path)) return;
  const holder = drafts.find(({ changed }) => changed.get(path) === file.text);
  if (!holder) return;
  await openPath(workspace, holder.path);
  workspace.needs.notify(`${holder.path} was opened too, since it holds unsaved changes to ${path}.`);
}

async function openInTab(workspace: Workspace, folder: OpenFolder, path: string): Promise<OpenDocument> {
  const { disk } = folder;
  await openHolderOf(workspace, folder, path).catch((error) => workspace.needs.notify(messageOf(error), 'error'));
  const origin = disk.originOf(path);
  const id = origin.servedPath === undefined ? undefined : `served:${origin.servedPath}`;
  const kept = await (id === undefined ? keptIn(workspace, disk, path) : findKept(workspace, id));
  return openOnDisk(workspace, diskIn(disk, path, detectFormat(path, '')), { origin, kept, id });
}

/** Shows a document of the open folder, in the tab that it has or in a new one. Throws a message for the user. */
export async function openPath(workspace: Workspace, path: string): Promise<OpenDocument> {
  const [folder, open] = [folderOf(workspace), openInFolder(workspace).get(path)];
  if (!folder) throw new Error('No folder is open.');
  if (open) {
    showDocument(open);
    return open;
  }
  const opening = folder.opening.get(path) ?? openInTab(workspace, folder, path);
  folder.opening.set(path, opening);
  return opening.finally(() => folder.opening.delete(path));
}

/** The open documents that hold one of these files, by their paths. */
function tabsHolding(workspace: Workspace, paths: ReadonlySet<string>): string[] {
  return [...openInFolder(workspace)].flatMap(([place, doc]) =>
    [...textsOf(doc.state().reading.source).keys()].some((own) => paths.has(pathFromTop(own, place))) ? [place] : [],
  );
}

/**
 * The paths of the files with unsaved changes, in a tab or kept by the browser, and of the closed documents that hold some.
 * A file that is not listed, such as a linked prompt, counts for the open documents that hold it.
 */
export async function draftsIn(workspace: Workspace, { disk, store }: OpenFolder): Promise<Set<string>> {
  const drafts = await closedDrafts(workspace, disk);
  const files = presentFiles(workspace);
  const edited = [...files].filter(([, { text, saved }]) => text !== saved).map(([path]) => path);
  // Another tab may have saved a shared file since, with these changes.
  const kept = drafts.flatMap(({ changed }) => [...changed].filter(([path, base]) => files.get(path)?.saved === base));
  const listed = new Set(store.getState().documents.map(({ path }) => path));
  const holders = tabsHolding(workspace, new Set(edited.filter((path) => !listed.has(path))));
  return new Set([...edited, ...holders, ...drafts.map(({ path }) => path), ...kept.map(([path]) => path)]);
}
