import { listed } from '@core/base/text/wording';
import { parseLayout } from '@core/diagram/layout-file';
import type { DiskFile } from '@core/document/served';
import { patchBetween } from '@core/document/source-patch';
import { isCompanion, LAYOUT_FILE, nameOnDisk, textIn, withText } from '@core/document/texts';
import type { Source } from '@core/model/reading';
import { messageOf } from '../../ui/notices';
import { changeSource } from '../dispatch';
import type { OpenDocument } from '../open-document';
import { takeOutsideChange } from '../outside-change';
import { takeAndAnnounce } from './announce';
import type { DiskChanges, DiskDocument } from './disk-document';
import { layoutChange, savedLayout } from './positions';
import { offerSnapshot, takeSnapshot } from './snapshots';
import { changeOrigin, isOpen, savingOf, savingStore } from './state';

const LOOK_EVERY_MS = 1000;
const SLOW_MS = 3000;

export function namesOnDisk(doc: OpenDocument, paths: readonly string[]): string[] {
  return paths.length > 3 ? [`${paths.length} files`] : paths.map((path) => nameOnDisk(path, doc.state().fileName));
}

const unreadFilesTold = (): Set<string> => new Set();

/** Shows how the document stands with the disk after a look at it. */
export function reportOnDisk(doc: OpenDocument, file: DiskDocument, { conflicts, withheld }: DiskChanges): void {
  const [old, { reading, fileName }, told] = [savingOf(doc), doc.state(), doc.part(unreadFilesTold)];
  // A file that the page has and the disk no longer gives is a lasting state. Any other is reported as missing.
  const lost = withheld.find(({ path }) => textIn(reading.source, path) !== undefined && file.saved.has(path));
  const diskFailure = lost && `${nameOnDisk(lost.path, fileName)} can no longer be read. ${lost.withheld}`;
  const isSame =
    conflicts.length === old.conflicts.length &&
    conflicts.every(({ version }, index) => version === old.conflicts[index]?.version);
  if (!isSame) savingStore(doc).setState({ conflicts, isComparing: old.isComparing && conflicts.length > 0 });
  if (diskFailure !== old.diskFailure) savingStore(doc).setState({ diskFailure });
  if (file.saved !== old.origin.saved) changeOrigin(doc, { saved: file.saved });
  for (const unread of withheld) {
    if (unread === lost || told.has(unread.path)) continue;
    told.add(unread.path);
    doc.workspace.needs.notify(`${nameOnDisk(unread.path, fileName)} was not read. ${unread.withheld}`, 'error');
  }
}

/** Positions merge node by node, so they never conflict. */
function takeFromDisk(doc: OpenDocument, file: DiskDocument, source: Source, layoutText: string | undefined): void {
  const before = doc.state().reading.source;
  const layout = layoutChange(savedLayout(file.saved), parseLayout(layoutText ?? ''));
  const paths = [...patchBetween(before, source).edits.keys()];
  // Reading a file that was just linked is no news, nor is a change to another document.
  const isJustLinked = (path: string): boolean =>
    textIn(before, path) === undefined && doc.state().reading.links.includes(path);
  const news = paths.filter((path) => !isJustLinked(path) && !isCompanion(path));
  if (layout.direction || layout.moves.length > 0) news.push(LAYOUT_FILE);
  const change = { source, ...layout };
  if (news.length > 0) takeAndAnnounce(doc, change, `${listed(namesOnDisk(doc, news), 'and')} changed on disk`);
  else if (paths.length > 0) takeOutsideChange(doc, change);
}

/** Says so if the disk takes long over a call, until the next look at it succeeds. The call goes on. */
export function warnIfSlow<T>(doc: OpenDocument, call: Promise<T>): Promise<T> {
  let isAnswered = false;
  const diskFailure = `The disk, or the command that serves ${doc.state().fileName}, does not answer.`;
  void doc.workspace.needs.clock.wait(SLOW_MS).then(() => isAnswered || savingStore(doc).setState({ diskFailure }));
  return call.finally(() => (isAnswered = true));
}

/** Takes in what changed on disk, and notes the conflicts. Throws if the disk cannot be asked. */
export async function lookAtDisk(doc: OpenDocument, file: DiskDocument): Promise<void> {
  try {
    const looking = file.refresh(
      () => {
        doc.events.flushTyping.emit();
        return doc.state().reading;
      },
      (source, layout) => takeFromDisk(doc, file, source, layout),
    );
    reportOnDisk(doc, file, await warnIfSlow(doc, looking));
  } catch (error) {
    savingStore(doc).setState({ diskFailure: messageOf(error) });
    throw error;
  }
}

export async function followDisk(doc: OpenDocument, file: DiskDocument): Promise<void> {
  const { clock, isInSight } = doc.workspace.needs;
  for (await clock.wait(LOOK_EVERY_MS); isOpen(doc); await clock.wait(LOOK_EVERY_MS)) {
    // A failure is in the document's state, where the page shows it.
    if (isInSight() && (await file.disk.mayRead())) await lookAtDisk(doc, file).catch(() => undefined);
  }
}

/** The text that loses becomes a snapshot. Taking the disk's text is the user's own step, which undo takes back. */
export async function settleConflict(doc: OpenDocument, conflict: DiskFile, keep: 'page' | 'disk'): Promise<void> {
  const { file, conflicts } = savingOf(doc);
  if (!file) return;
  const mine = doc.state().reading.source;
  const theirs = withText(mine, conflict.path, conflict.text ?? undefined);
  if (keep === 'disk' && changeSource(doc, theirs) !== undefined) return;
  file.settle(conflict);
  const left = conflicts.filter(({ path }) => path !== conflict.path);
  savingStore(doc).setState(({ isComparing }) => ({ conflicts: left, isComparing: isComparing && left.length > 0 }));
  changeOrigin(doc, { saved: file.saved });
  try {
    if (keep === 'page') return await takeSnapshot(doc, 'On disk, in a conflict', { source: theirs });
    await takeSnapshot(doc, 'Yours, in a conflict', { source: mine });
    await offerSnapshot(doc, 'On disk, in a conflict', { source: theirs });
  } catch {
    const where = keep === 'page' ? 'It is on disk until you save.' : 'Undo brings it back.';
    doc.workspace.needs.notify(`The browser has no room for a snapshot of the other text. ${where}`, 'error');
  }
}
