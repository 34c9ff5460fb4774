import { pathFromTop } from '@core/document/texts';
import { placeOf, type FilePlace } from '../../workspace/folder/around';
import { folderOf, openPath, pathInFolder } from '../../workspace/folder/open-folder';
import type { OpenDocument } from '../../workspace/open-document';
import { showPane } from '../../workspace/panes';
import { select } from '../../workspace/selection';
import { closeDialog } from '../../ui/dialogs';
import { revealOnceShown } from '../editor/pending-reveal';
import { notifyError } from '../files/open';
import { showLinkedFiles } from './LinkedFilesDialog';

function showSpan(doc: OpenDocument, span: FilePlace['span']): void {
  closeDialog();
  if (!span) return;
  const key = doc.state().reading.elementAt(span.from);
  select(doc, key === undefined ? [] : [key], 'text');
  showPane(doc, 'text');
  revealOnceShown(doc, span);
}

/** A document of the open folder gets a tab. Any other linked file is shown in the dialog. */
export function openFile(doc: OpenDocument, { path, span }: FilePlace): void {
  const { workspace } = doc;
  const listed = pathInFolder(doc) === undefined ? [] : (folderOf(workspace)?.store.getState().documents ?? []);
  if (path === placeOf(doc)) showSpan(doc, span);
  else if (listed.some((other) => other.path === path))
    openPath(workspace, path).then((other) => showSpan(other, span), notifyError);
  else {
    const { links } = doc.state().reading;
    const link = links.find((other) => pathFromTop(other, placeOf(doc)) === path);
    if (link !== undefined) showLinkedFiles(link, span);
    else
      workspace.needs.notify(`${path} is no document of an open folder, and this document does not link it.`, 'error');
  }
}

/** As `openFile`, for a file that the document links. */
export const openLink = (doc: OpenDocument, link: string, span?: FilePlace['span']): void =>
  openFile(doc, { path: pathFromTop(link, placeOf(doc)), span });
