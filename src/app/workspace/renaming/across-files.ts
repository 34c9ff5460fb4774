import { renameAcrossFiles, standsAlone, type FileChange, type Renaming } from '@core/document/across-files';
import {
  companionPath,
  isCompanion,
  linkTo,
  pathFromTop,
  textsOf,
  withoutUnlinkedFiles,
  withText,
} from '@core/document/texts';
import { isRefusal, type Refusal } from '@core/model/command';
import { changeSource, dispatch } from '../dispatch';
import { surroundingsOf } from '../folder/around';
import { closedDrafts } from '../folder/drafts';
import { folderOf, pathInFolder } from '../folder/open-folder';
import { newGesture } from '../history';
import type { OpenDocument } from '../open-document';
import { takeOutsideChange } from '../outside-change';
import { changeOrigin, savingOf } from '../saving/state';

/** The files that would change, or none if the rename concerns no file but the document's own. */
export function planRename(doc: OpenDocument, renaming: Renaming): FileChange[] | Refusal {
  const { origin, folder } = surroundingsOf(doc);
  return standsAlone(origin, folder) ? [] : renameAcrossFiles(origin, renaming, folder);
}

/** The documents without a tab whose unsaved changes are to a file that the rename changes. It cannot reach those. */
export async function draftsLeftBehind(doc: OpenDocument, changes: readonly FileChange[]): Promise<string[]> {
  const folder = pathInFolder(doc) === undefined ? undefined : folderOf(doc.workspace);
  const drafts = folder ? await closedDrafts(doc.workspace, folder.disk) : [];
  return drafts.filter(({ changed }) => changes.some(({ path }) => changed.has(path))).map(({ path }) => path);
}

/**
 * Makes the rename in every file, as one step of this document. The files of other documents become its companions, so
 * that one undo takes all back and one save writes all. It is planned anew if a file has changed since it was
 * `planned`. Returns the reason if it was refused.
 */
export function applyRename(
  doc: OpenDocument,
  renaming: Renaming,
  planned?: readonly FileChange[],
): string | undefined {
  const { origin, files } = surroundingsOf(doc);
  const isCurrent = planned?.every(({ path, before }) => files.get(path)?.text === before);
  const changes = planned && isCurrent ? planned : planRename(doc, renaming);
  if (isRefusal(changes)) return changes.refusal;
  const own = new Map(
    [...textsOf(withoutUnlinkedFiles(origin.reading)).keys()].map((path) => [pathFromTop(path, origin.path), path]),
  );
  const held = changes.map((change) => ({
    ...change,
    own: own.get(change.path) ?? companionPath(linkTo(change.path, origin.path)),
  }));

  const { file } = savingOf(doc);
  const arriving = held.filter(
    (change) => isCompanion(change.own) && origin.reading.source.files.get(change.own) !== change.before,
  );
  if (file && arriving.length > 0) {
    for (const change of arriving) file.assume(change.own, files.get(change.path)?.saved ?? null);
    const source = arriving.reduce(
      (joined, change) => withText(joined, change.own, change.before),
      origin.reading.source,
    );
    takeOutsideChange(doc, { source, moves: [] });
    changeOrigin(doc, { saved: file.saved });
  }

  const options = { gesture: newGesture(), quiet: true };
  const refusal = dispatch(doc, renaming.command, options);
  if (refusal !== undefined) return refusal;
  const source = held.reduce(
    (renamed, change) => withText(renamed, change.own, change.after),
    doc.state().reading.source,
  );
  return changeSource(doc, source, options);
}
