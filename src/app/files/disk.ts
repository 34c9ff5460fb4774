import { create } from 'zustand';
import type { Source } from '@core/formats/format';
import { isSameSource } from '@core/formats/source-patch';
import { MAIN_FILE, type DiskFile } from '@core/served';
import { changeSource } from '../store/dispatch';
import { openDocument } from '../store/document';
import { designer } from '../store/state';
import { messageOf, notify } from '../ui/notices';
import { connectToCommand, textIn, withDiskFile, type DiskChanges, type ServedFile } from './served';
import { storedDocument } from './storage';

const LOOK_EVERY_MS = 1000;

interface DiskState {
  readonly file?: ServedFile;
  /** The source as it last was both in the page and on disk. */
  readonly agreed?: Source;
  readonly conflicts: readonly DiskFile[];
  readonly failure?: string;
}

/** The file that the command serves, if it does. */
export const useDisk = create<DiskState>(() => ({ conflicts: [] }));

export const SERVED_ID_PREFIX = 'served:';
const currentSource = (): Source => designer().reading.source;

/** The served file, while it is the open document. */
export function servedFile(): ServedFile | undefined {
  const { file } = useDisk.getState();
  return file && designer().document?.id === SERVED_ID_PREFIX + file.document.path ? file : undefined;
}

/** What the disk held before the changes that are not saved yet, if there are any. */
export function unsavedBase(): Source | undefined {
  const { agreed } = useDisk.getState();
  return servedFile() && agreed && !isSameSource(agreed, currentSource()) ? agreed : undefined;
}

const told = new Set<string>();

function take(file: ServedFile, { source, conflicts, withheld }: DiskChanges): void {
  if (file.unsaved(source).length === 0) useDisk.setState({ agreed: source });
  changeSource(source);
  if (conflicts.length > 0) useDisk.setState({ conflicts });
  for (const { path, withheld: reason } of withheld.filter(({ path: other }) => !told.has(other))) {
    told.add(path);
    notify(`${path} was not read. ${reason}`, 'error');
  }
}

async function followDisk(): Promise<void> {
  const file = servedFile();
  try {
    if (file && !document.hidden && useDisk.getState().conflicts.length === 0) {
      const changes = await file.refresh(currentSource, designer().reading.links);
      if (servedFile()) take(file, changes);
      useDisk.setState({ failure: undefined });
    }
  } catch (error) {
    useDisk.setState({ failure: messageOf(error) });
  }
  setTimeout(() => void followDisk(), LOOK_EVERY_MS);
}

/** Puts back the changes that were not saved before a reload. A file that changed on disk since is a conflict. */
function restoreDraft(file: ServedFile, onDisk: Source, draft: Source, base: Source): void {
  const paths = [MAIN_FILE, ...draft.files.keys()].filter((path) => textIn(draft, path) !== textIn(base, path));
  changeSource(
    paths.reduce((source, path) => withDiskFile(source, { path, text: textIn(draft, path), version: null }), onDisk),
  );
  const changedOnDisk = paths.filter(
    (path) => ![base, draft].some((source) => textIn(source, path) === textIn(onDisk, path)),
  );
  useDisk.setState({ conflicts: changedOnDisk.flatMap((path) => file.lastSeen(path) ?? []) });
}

export async function openServedFile(): Promise<void> {
  const isFirst = !useDisk.getState().file;
  const file = await connectToCommand();
  const changes = await file.load();
  const id = SERVED_ID_PREFIX + file.document.path;
  const stored = await storedDocument(id).catch(() => undefined);
  useDisk.setState({ file, agreed: changes.source });
  const refusal = openDocument({
    id,
    fileName: file.document.name,
    source: changes.source,
    arrangement: stored?.arrangement,
  });
  if (refusal !== undefined) throw new Error(refusal);
  take(file, changes);
  if (stored?.diskSource) restoreDraft(file, changes.source, stored.source, stored.diskSource);
  if (isFirst) void followDisk();
}

export async function saveToDisk(file: ServedFile): Promise<void> {
  const source = currentSource();
  try {
    const conflicts = await file.save(source);
    useDisk.setState({ conflicts, failure: undefined, ...(conflicts.length === 0 && { agreed: source }) });
    if (conflicts.length === 0) notify(`Saved ${file.document.name}`);
  } catch (error) {
    notify(`Nothing was saved. ${messageOf(error)}`, 'error');
  }
}

/** Taking the disk's text is an undo step, so the page's text is not lost either way. */
export function settleConflict(conflict: DiskFile, keep: 'page' | 'disk'): void {
  const { file, conflicts, agreed } = useDisk.getState();
  file?.settle(conflict);
  useDisk.setState({
    conflicts: conflicts.filter((other) => other !== conflict),
    agreed: agreed && withDiskFile(agreed, conflict),
  });
  if (keep === 'disk') changeSource(withDiskFile(currentSource(), conflict));
}
