import { create } from 'zustand';
import { blankSource } from '@core/document/read';
import type { Source } from '@core/model/reading';
import { isSameSource, patchBetween } from '@core/document/source-patch';
import { movesBetween } from '@core/diagram/layout-file';
import { LAYOUT_FILE, nameOnDisk, type DiskFile } from '@core/document/served';
import { activeDocument, changeSource, moveCards, designer } from '../../workspace/legacy';
import { newGesture } from '../../workspace/history';
import { messageOf, notify } from '../../ui/notices';
import { startFrom } from './autosave';
import { withDiskFile, type DiskChanges, type DiskDocument } from './disk-document';
import { mayRead } from './handles';
import { changeOrigin, currentOrigin, diskDocument, openFrom, type Origin } from './origin';
import { layoutToSave, NO_ARRANGEMENT, savedLayout, withLayoutChanges } from './positions';
import type { StoredDocument } from './storage';
import { takeSnapshot } from './versions';

const LOOK_EVERY_MS = 1000;

interface DiskState {
  readonly conflicts: readonly DiskFile[];
  /** The user closed the dialog. It comes back with the next save or the next change on disk. */
  readonly isPutOff: boolean;
  readonly failure?: string;
}

const CALM: DiskState = { conflicts: [], isPutOff: false, failure: undefined };

/** How the open document stands with the disk, if it is saved in place. */
export const useDisk = create<DiskState>(() => CALM);

const currentSource = (): Source => designer().reading.source;
const told = new Set<string>();

function report(file: DiskDocument, { conflicts, withheld }: Pick<DiskChanges, 'conflicts' | 'withheld'>): void {
  const old = useDisk.getState();
  const isNews = conflicts.some(({ version }) => !old.conflicts.some((known) => known.version === version));
  if (isNews || conflicts.length !== old.conflicts.length || old.failure !== undefined)
    useDisk.setState({ conflicts, isPutOff: old.isPutOff && !isNews, failure: undefined });
  if (file.saved !== currentOrigin().saved) changeOrigin({ saved: file.saved });
  for (const { path, withheld: reason } of withheld.filter(({ path: other }) => !told.has(other))) {
    told.add(path);
    notify(`${nameOnDisk(path, file.document.name)} was not read. ${reason}`, 'error');
  }
}

/** Reading a file that was just linked is no step of the user's, as long as no step in the history touches that file. */
function onlyAddsFiles(source: Source): boolean {
  const { reading, history } = designer();
  const { files } = patchBetween(reading.source, source);
  const isNew = (path: string): boolean =>
    !reading.source.files.has(path) && ![...history.undo, ...history.redo].some(({ patch }) => patch.files.has(path));
  return source.text === reading.source.text && [...files.keys()].every(isNew);
}

/** Takes in what changed on disk as one undo step. Positions merge node by node, so they never conflict. */
async function lookAtDisk(file: DiskDocument): Promise<void> {
  const stillOpen = (): Source => {
    if (diskDocument() !== file) throw new Error('Another document was opened.');
    activeDocument().events.flushTyping.emit();
    return currentSource();
  };
  const changes = await file.refresh(stillOpen, designer().reading.links);
  const gesture = newGesture();
  const [before, after] = [savedLayout(currentOrigin().saved), savedLayout(file.saved)];
  const refusal =
    changes.source === currentSource()
      ? undefined
      : changeSource(changes.source, { gesture, undoable: !onlyAddsFiles(changes.source) });
  if (refusal !== undefined) {
    // The page could not take the disk's text, so it must not count as seen, or the next save would replace it.
    file.resume(currentOrigin().saved ?? new Map());
    throw new Error(refusal);
  }
  if (after && after !== before) moveCards(movesBetween(before, after), gesture);
  report(file, changes);
}

export async function followDisk(): Promise<void> {
  const [file, { grant }] = [diskDocument(), currentOrigin()];
  try {
    if (file && !document.hidden && (!grant || (await mayRead(grant)))) await lookAtDisk(file);
  } catch (error) {
    if (diskDocument() === file) useDisk.setState({ failure: messageOf(error) });
  }
  setTimeout(() => void followDisk(), LOOK_EVERY_MS);
}

/** Opens what is on disk, with the changes that `stored` has from an earlier visit and that were never saved. */
export async function openOnDisk(
  file: DiskDocument,
  origin: Origin,
  stored?: StoredDocument,
  id = stored?.id,
): Promise<void> {
  const { name, format } = file.document;
  const draft = stored && !stored.isOnDisk && !isSameSource(stored.source, blankSource(format)) ? stored : undefined;
  const isOutOfReach = stored && origin.grant && !(await mayRead(origin.grant));
  if (draft ?? isOutOfReach) file.resume(stored?.origin.saved ?? new Map());
  const changes = isOutOfReach
    ? { source: stored.source, conflicts: [], withheld: [] }
    : await file.load(draft?.source);
  const arrangement = withLayoutChanges(stored?.arrangement ?? NO_ARRANGEMENT, stored?.origin.saved, file.saved);
  if (stored) startFrom(stored);
  const document = { id, fileName: stored?.fileName ?? name, source: changes.source, arrangement };
  openFrom({ ...stored?.origin, ...origin, saved: file.saved }, document, file);
  useDisk.setState(CALM);
  told.clear();
  report(file, changes);
  if (file.saved.has(LAYOUT_FILE) && !savedLayout(file.saved))
    notify(
      `${nameOnDisk(LAYOUT_FILE, name)} is not a layout that this version can read, so it is left alone.`,
      'error',
    );
}

export async function saveToDisk(file: DiskDocument): Promise<void> {
  await lookAtDisk(file);
  useDisk.setState({ isPutOff: false });
  if (useDisk.getState().conflicts.length > 0) return;
  const source = currentSource();
  const before = new Map(file.saved);
  const conflicts = await file.save(source, layoutToSave(designer(), currentOrigin()));
  if (conflicts.length > 0) throw new Error('The file has just changed on disk.');
  const { name } = file.document;
  const written = [...file.saved]
    .filter(([path, text]) => text !== before.get(path))
    .map(([path]) => nameOnDisk(path, name));
  notify(`Saved ${written.length > 3 ? `${written.length} files` : written.join(', ') || name}`);
  if (diskDocument() !== file) return;
  changeOrigin({ saved: file.saved });
  await takeSnapshot('Saved', source);
}

/** The text that loses becomes a snapshot. */
export function settleConflict(conflict: DiskFile, keep: 'page' | 'disk'): void {
  const [file, theirs] = [diskDocument(), withDiskFile(currentSource(), conflict)];
  if (!file) return;
  if (keep === 'page') void takeSnapshot('On disk, in a conflict', theirs);
  else void takeSnapshot('Yours, in a conflict');
  if (keep === 'disk' && changeSource(theirs) !== undefined) return;
  file.settle(conflict);
  report(file, { conflicts: useDisk.getState().conflicts.filter((other) => other !== conflict), withheld: [] });
}
