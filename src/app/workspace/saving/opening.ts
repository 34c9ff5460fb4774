// Opening a document together with where it came from, which decides where it is saved.
import { isBlank } from '@core/document/read';
import { isSameSource } from '@core/document/source-patch';
import { LAYOUT_FILE, nameOnDisk, textsOf } from '@core/document/texts';
import { isRefusal } from '@core/model/command';
import type { Source } from '@core/model/reading';
import { diskIn } from './folder-disk';
import type { DocumentToOpen, OpenDocument } from '../open-document';
import { openDocument, type OpeningOptions, type Workspace } from '../workspace';
import { startAutosave, storageProgressOf, unstoredDocuments, type StorageProgress } from './autosave';
import { DiskDocument, type Disk } from './disk-document';
import { followDisk, reportOnDisk } from './follow-disk';
import type { Origin, StoredDocument } from './needs';
import { layoutChange, NO_ARRANGEMENT, savedLayout, withLayoutChange } from './positions';
import { offerSnapshot } from './snapshots';
import { isOpen, savingOf, savingStore, type SavingState } from './state';

/** The newest that the browser has of a document. Storage itself may be behind it, if it had no room. */
export interface KeptDocument {
  readonly document: StoredDocument;
  readonly progress: StorageProgress;
}

/** From now on, each document that is opened is kept in storage, and follows its file on disk if it has one. */
export function startSaving(workspace: Workspace): void {
  workspace.opening.listen((doc) => {
    if (doc.state().isReadOnly) return;
    startAutosave(doc);
    const { file } = savingOf(doc);
    if (file) void followDisk(doc, file);
  });
}

interface Provenance extends Pick<SavingState, 'origin' | 'file' | 'listedName'>, Pick<OpeningOptions, 'beside'> {
  readonly progress?: StorageProgress;
}

/** Throws if the document is past a limit. The one that was open then stays. */
export function openFrom(
  workspace: Workspace,
  toOpen: DocumentToOpen,
  { beside, progress, ...saving }: Provenance = { origin: {} },
): OpenDocument {
  function prepare(doc: OpenDocument): void {
    savingStore(doc).setState(saving);
    Object.assign(storageProgressOf(doc), progress);
  }
  const opened = openDocument(workspace, toOpen, { beside, prepare });
  if (isRefusal(opened)) throw new Error(`${toOpen.fileName} was not opened. ${opened.refusal}`);
  // It takes over from an earlier opening that storage had no room for.
  const unstored = unstoredDocuments(workspace);
  for (const doc of unstored)
    if (!isOpen(doc) && doc.state().id === toOpen.id && !savingOf(doc).isStoring) unstored.delete(doc);
  return opened;
}

interface DiskOpening extends Pick<OpeningOptions, 'beside'> {
  readonly origin: Origin;
  /** The same file from an earlier visit. */
  readonly kept?: KeptDocument;
  readonly id?: string;
}

const isUntouched = (source: Source, fileName: string): boolean =>
  isBlank(source, fileName) && textsOf(source).size === 1;

/** Opens what is on disk, with the changes from an earlier visit that were never saved. */
export async function openOnDisk(
  workspace: Workspace,
  disk: Disk,
  { origin, kept, id = kept?.document.id, beside }: DiskOpening,
): Promise<OpenDocument> {
  const [file, stored, { name }] = [new DiskDocument(disk), kept?.document, disk.document];
  const isDraft = stored && !stored.isOnDisk && !isUntouched(stored.source, name);
  const isOutOfReach = stored && !(await disk.mayRead());
  if (isDraft || isOutOfReach) file.resume(stored.origin.saved);
  const changes = isOutOfReach
    ? { source: stored.source, conflicts: [], withheld: [] }
    : await file.load(isDraft ? stored.source : undefined);
  const arrangement = withLayoutChange(
    stored?.arrangement ?? NO_ARRANGEMENT,
    layoutChange(savedLayout(stored?.origin.saved), savedLayout(file.saved)),
  );
  const doc = openFrom(
    workspace,
    { id, fileName: name, source: changes.source, arrangement },
    {
      origin: { ...stored?.origin, ...origin, saved: file.saved },
      file,
      listedName: stored?.fileName,
      progress: kept?.progress,
      beside,
    },
  );
  reportOnDisk(doc, file, changes);
  savingStore(doc).setState({ isComparing: changes.conflicts.length > 0 });
  if (stored && !isSameSource(stored.source, changes.source))
    void offerSnapshot(doc, 'Before a change from outside', { source: stored.source });
  if (file.saved.has(LAYOUT_FILE) && !savedLayout(file.saved)) {
    const message = `${nameOnDisk(LAYOUT_FILE, name)} is not a layout that this version can read, so it is left alone.`;
    workspace.needs.notify(message, 'error');
  }
  return doc;
}

export async function openKept(
  workspace: Workspace,
  kept: KeptDocument,
  { beside }: Pick<OpeningOptions, 'beside'> = {},
): Promise<OpenDocument> {
  const { document, progress } = kept;
  const { origin } = document;
  const { format } = document.source;
  const folder = workspace.store.getState().folder?.disk;
  const path = await folder?.pathOf(origin);
  const disk =
    folder && path !== undefined ? diskIn(folder, path, format) : await workspace.needs.reachDisk(origin, format);
  if (disk) return openOnDisk(workspace, disk, { origin, kept, beside });
  const doc = openFrom(workspace, document, { origin, progress, beside });
  if (origin.servedPath !== undefined) {
    const message = `The command is not serving ${origin.servedPath} to this page, so this is the copy in the browser.`;
    workspace.needs.notify(message, 'error');
  }
  return doc;
}
