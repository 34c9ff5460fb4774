import { isSameSource } from '@core/document/source-patch';
import type { Source } from '@core/model/reading';
import type { OpenDocument } from '../open-document';
import { takeOutsideChange, type OutsideChange } from '../outside-change';
import { offerSnapshot } from './snapshots';
import { isOpen } from './state';

const lastTaken = (): { source?: Source } => ({});

/** Takes in a change from outside and tells the user `what` happened. Undo cannot take it back, so a snapshot can. */
export function takeAndAnnounce(doc: OpenDocument, change: OutsideChange, what: string): void {
  const [last, { source }] = [doc.part(lastTaken), doc.state().reading];
  // One snapshot is enough for a run of such changes, which could otherwise push out all the others.
  if (source !== last.source && !isSameSource(source, change.source))
    void offerSnapshot(doc, 'Before a change from outside');
  const { hasShortenedUndo } = takeOutsideChange(doc, change);
  if (doc.state().reading.source !== source) last.source = doc.state().reading.source;
  const undoNote = hasShortenedUndo ? ' It touches your earlier edits, so those can no longer be undone.' : '';
  if (isOpen(doc)) doc.workspace.needs.notify(`${what}, and this page has followed.${undoNote}`);
}
