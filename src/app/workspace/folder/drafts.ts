// The unsaved changes that the browser keeps for documents of the open folder which have no tab.
import { read } from '@core/document/read';
import { differingPaths, OWN_FILES, pathFromTop, textsOf } from '@core/document/texts';
import type { FolderDisk } from '../saving/folder-disk';
import { findKept, recentDocuments } from '../saving/library';
import type { StoredDocument } from '../saving/needs';
import { textsToSave } from '../saving/status';
import type { Workspace } from '../workspace';

/** Its paths start at the top of the folder. */
export interface Draft {
  readonly path: string;
  /** Each file that a save would write, with the text on disk that the change began from. */
  readonly changed: ReadonlyMap<string, string | undefined>;
}

function unsavedPathsOf({ source, origin: { saved } }: StoredDocument): string[] {
  const paths = differingPaths(textsOf(source), saved);
  // Only a reading tells whether another file is still linked.
  return paths.every((path) => OWN_FILES.includes(path))
    ? paths
    : differingPaths(textsToSave(read(source), saved), saved);
}

/** Newest first. */
export async function closedDrafts(workspace: Workspace, disk: FolderDisk): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const { id, path: fullPath, isOnDisk } of await recentDocuments(workspace)) {
    const isOpen = workspace.store.getState().documents.some((doc) => doc.state().id === id);
    if (isOpen || isOnDisk || !fullPath?.startsWith(`${disk.path}/`)) continue;
    const stored = (await findKept(workspace, id))?.document;
    const path = stored && (await disk.pathOf(stored.origin));
    if (!stored || path === undefined) continue;
    const changed = unsavedPathsOf(stored).map(
      (own) => [pathFromTop(own, path), stored.origin.saved?.get(own)] as const,
    );
    drafts.push({ path, changed: new Map(changed) });
  }
  return drafts;
}
