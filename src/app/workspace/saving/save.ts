import { zipOf } from '@core/document/archive/zip';
import { DOCUMENT_ENDING } from '@core/document/file-names';
import { differingPaths, isOwnFile, LAYOUT_FILE, MAIN_FILE, nameOnDisk, type Texts } from '@core/document/texts';
import { messageOf } from '../../ui/notices';
import { closeStep } from '../history';
import type { OpenDocument } from '../open-document';
import type { DiskDocument } from './disk-document';
import { lookAtDisk, namesOnDisk, warnIfSlow } from './follow-disk';
import { keptArrangement, layoutToSave } from './positions';
import { offerSnapshot } from './snapshots';
import { changeOrigin, nameInPlace, savingOf, savingStore } from './state';
import { textsToSave } from './status';

/** Throws if a linked file would be written over the document itself. */
function filesToSave(doc: OpenDocument, saved: Texts | undefined): Texts {
  const state = doc.state();
  const texts = textsToSave(state.reading, saved);
  const clash = differingPaths(texts, saved).find((path) => isOwnFile(path, state.fileName));
  if (clash !== undefined)
    throw new Error(
      `The linked file ${clash} would replace a file of the document itself. Inline it, or link another.`,
    );
  const layout = layoutToSave(state, { ...savingOf(doc).origin, saved });
  return layout === undefined ? texts : new Map([...texts, [LAYOUT_FILE, layout]]);
}

/** The main file, or a zip of all if one of the others has changed too. */
export async function downloadDocument(doc: OpenDocument): Promise<void> {
  doc.events.flushTyping.emit();
  const [{ fileName, reading }, { origin }] = [doc.state(), savingOf(doc)];
  const { download } = doc.workspace.needs;
  const files = filesToSave(doc, origin.saved);
  if (differingPaths(files, origin.saved).some((path) => path !== MAIN_FILE)) {
    const named = [...files].map(([path, text]) => [nameOnDisk(path, fileName), text] as const);
    download(`${fileName.replace(DOCUMENT_ENDING, '')}.zip`, zipOf(new Map(named)));
  } else download(fileName, reading.source.text);
  // A download does not reach the file on disk, so a document that has one stays unsaved.
  if (nameInPlace(doc) === undefined)
    changeOrigin(doc, { saved: files, savedArrangement: keptArrangement(doc.state()) });
  await offerSnapshot(doc, 'Downloaded');
}

async function downloadInstead(doc: OpenDocument, reason: string): Promise<void> {
  await downloadDocument(doc);
  doc.workspace.needs.notify(`${doc.state().fileName} was downloaded instead, since ${reason}.`, 'error');
}

const savingSubject = (doc: OpenDocument): string => `saving ${doc.state().id}`;

async function saveInPlace(doc: OpenDocument, file: DiskDocument): Promise<void> {
  const obstacle = await file.disk.whyNotWritable(differingPaths(filesToSave(doc, file.saved), file.saved));
  if (obstacle !== undefined) return downloadInstead(doc, obstacle);
  await lookAtDisk(doc, file);
  const { conflicts, diskFailure } = savingOf(doc);
  if (diskFailure !== undefined) throw new Error(diskFailure);
  if (conflicts.length > 0) return savingStore(doc).setState({ isComparing: true });
  // The user may go on editing while the disk is busy.
  let state = doc.state();
  const writing = file.save(() => {
    state = doc.state();
    return filesToSave(doc, file.saved);
  });
  const answer = await warnIfSlow(doc, writing).catch(async (error: unknown) => {
    // Some files may have been written. Unless that is seen now, a quick undo takes them for a change from outside.
    await lookAtDisk(doc, file).catch(() => undefined);
    throw error;
  });
  if (answer.conflicts.length > 0) {
    await lookAtDisk(doc, file);
    throw new Error('The file has just changed on disk.');
  }
  const arrangement = keptArrangement(state);
  changeOrigin(doc, { saved: file.saved, savedArrangement: arrangement });
  const paths = answer.written.map(({ path }) => path).toReversed();
  doc.workspace.needs.notify(
    paths.length > 0 ? `Saved ${namesOnDisk(doc, paths).join(', ')}` : `${state.fileName} is up to date on disk.`,
    'success',
    savingSubject(doc),
  );
  void offerSnapshot(doc, 'Saved', { source: state.reading.source, arrangement });
}

const savesUnderWay = (): { count: number } => ({ count: 0 });

/** In place where that can be done, else as a download. The user is told how it ended. */
export async function save(doc: OpenDocument): Promise<void> {
  doc.events.flushTyping.emit();
  closeStep(doc);
  const [{ file, origin }, saves] = [savingOf(doc), doc.part(savesUnderWay)];
  saves.count++;
  savingStore(doc).setState({ isSaving: true });
  try {
    if (file) await saveInPlace(doc, file);
    else if (origin.servedPath === undefined) await downloadDocument(doc);
    else await downloadInstead(doc, `the command is not serving ${origin.servedPath} to this page`);
  } catch (error) {
    doc.workspace.needs.notify(`Not saved. ${messageOf(error)}`, 'error', savingSubject(doc));
  } finally {
    saves.count--;
    savingStore(doc).setState({ isSaving: saves.count > 0 });
  }
}
