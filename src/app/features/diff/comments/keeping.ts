// Where what is written goes: into the document's side file, or for a document from a link into the browser.
import { hashOf } from '@core/carried/hash';
import { mergeReviews, parseReview, withRecords } from '@core/review/file';
import { timeAfter, type ReviewRecord, type Signature } from '@core/review/records';
import { messageOf } from '../../../ui/notices';
import { usePreferences } from '../../../ui/preferences';
import { changeSource } from '../../../workspace/dispatch';
import { useDocumentState } from '../../../workspace/hooks';
import { newId } from '../../../workspace/ids';
import type { OpenDocument } from '../../../workspace/open-document';
import { unlessBlocked } from '../../files/journal';

const READERS_PREFIX = 'topology-designer:review:1:';

/** The `home` of the link that the document came from, if it did. */
export const linkOrigin = (): { home?: string } => ({});

/** It stands for a document in a link without telling its path. */
export const homeFor = (documentId: string): string => hashOf(documentId);

export const homeOf = (doc: OpenDocument): string => doc.part(linkOrigin).home ?? homeFor(doc.state().id);

/** A document from a link has a new id at each opening, so it is known by where it came from and what it says. */
export function lastingId(doc: OpenDocument): string {
  const { id, isReadOnly, reading } = doc.state();
  return isReadOnly ? `link:${doc.part(linkOrigin).home ?? ''}:${hashOf(reading.source.text)}` : id;
}

function showInReadOnly(doc: OpenDocument, review: string): void {
  doc.store.setState(({ reading }) => ({ reading: { ...reading, source: { ...reading.source, review } } }));
}

/** With what this browser has kept of the link, from an earlier visit or another tab. */
function withKept(doc: OpenDocument, review: string | undefined): string | undefined {
  const kept = unlessBlocked(() => localStorage.getItem(READERS_PREFIX + lastingId(doc)));
  return (kept && mergeReviews(kept, review ?? '')) || review;
}

export function restoreReadersComments(doc: OpenDocument): void {
  const { isReadOnly, reading } = doc.state();
  const review = isReadOnly ? withKept(doc, reading.source.review) : undefined;
  if (review !== undefined) showInReadOnly(doc, review);
}

/** In a document of the user's own this is one undo step. Returns the reason if it was refused. */
export function setReview(doc: OpenDocument, review: string | undefined): string | undefined {
  const { isReadOnly, reading } = doc.state();
  if (!isReadOnly) return changeSource(doc, { ...reading.source, review });
  const all = withKept(doc, review) ?? '';
  showInReadOnly(doc, all);
  try {
    localStorage.setItem(READERS_PREFIX + lastingId(doc), all);
  } catch {
    doc.workspace.needs.notify('The browser cannot keep this. Send the link back before you leave the page.', 'error');
  }
  return undefined;
}

/** Returns whether the record was taken. If not, the user has been told why. */
export function putRecord(doc: OpenDocument, record: ReviewRecord): boolean {
  try {
    return setReview(doc, withRecords(doc.state().reading.source.review, [record])) === undefined;
  } catch (error) {
    doc.workspace.needs.notify(messageOf(error), 'error');
    return false;
  }
}

type Unsigned<Record> = Record extends Signature ? Omit<Record, keyof Signature> : never;

/** Signs it with the user's name, and dates it after the records that it overrules or answers. */
export function addRecord(doc: OpenDocument, content: Unsigned<ReviewRecord>): boolean {
  const by = usePreferences.getState().reviewerName;
  const earlier = parseReview(doc.state().reading.source.review).records.filter((other) =>
    'to' in content ? other.id === content.to || ('to' in other && other.to === content.to) : other.by === by,
  );
  const at = timeAfter(doc.workspace.needs.clock.now(), earlier);
  return putRecord(doc, { id: newId(), by, at, ...content });
}

export const useReviewFile = (): ReturnType<typeof parseReview> =>
  parseReview(useDocumentState((state) => state.reading.source.review));

export const useReviewerName = (): string => usePreferences((preferences) => preferences.reviewerName);
