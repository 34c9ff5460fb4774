// A review that comes in a link: to its reader, or back to its author.
import { counted, listed } from '@core/base/text/wording';
import { align } from '@core/diff/align';
import type { SharedDocument, SharedReview } from '@core/document/archive/packed-review';
import { read } from '@core/document/read';
import type { Source } from '@core/model/reading';
import { parseReview } from '@core/review/file';
import { recordsToSend, withCommentsFrom } from '@core/review/incoming';
import { isMessage, type ReviewRecord } from '@core/review/records';
import type { OpenDocument } from '../../workspace/open-document';
import { findKept, recentDocuments, reopen } from '../../workspace/saving/library';
import type { Summary } from '../../workspace/saving/needs';
import { openFrom } from '../../workspace/saving/opening';
import { showDocument, type Workspace } from '../../workspace/workspace';
import { notifyError } from '../files/open';
import { reviewLinksOf } from '../files/open-link';
import { isShareLink } from '../files/share-link';
import { homeFor, homeOf, linkOrigin, setReview } from './comments/keeping';
import { sessionOf, showReview, type Sides } from './session';
import { versionOf } from './versions';

const sidesIn = ({ other, ownSide }: SharedReview): Sides => ({ other: versionOf(other.label, other.source), ownSide });

function newsInWords(news: readonly ReviewRecord[]): string {
  const comments = news.filter((record) => isMessage(record) && record.text !== '').length;
  const verdicts = news.filter(({ type }) => type === 'verdict').length;
  const parts = [comments > 0 && counted(comments, 'comment'), verdicts > 0 && counted(verdicts, 'verdict')];
  const what = listed(parts.filter((part) => part !== false));
  return what
    ? `Added ${what} from ${listed([...new Set(news.map(({ by }) => by).filter(Boolean))])}.`
    : 'Updated the comments.';
}

/** Adds to a document of the user's own what was written about `sent`, as one undo step. Throws if it cannot. */
export function receiveComments(doc: OpenDocument, sent: Source, review?: SharedReview): void {
  const { reading, fileName } = doc.state();
  const theirs = read(sent);
  const isRelated = [...align(theirs, reading).origins.keys()].some((key) => !key.startsWith('gone:'));
  if (!isRelated && review?.home !== homeOf(doc)) throw new Error(`The link has nothing in common with ${fileName}.`);
  const merged = withCommentsFrom(reading, theirs);
  const sides = sessionOf(doc).getState().sides ?? (review && sidesIn(review));
  if (setReview(doc, merged.review) !== undefined) return;
  const isSame = merged.review === reading.source.review;
  doc.workspace.needs.notify(isSame ? `${fileName} has all that is in this link already.` : newsInWords(merged.news));
  if (sides) showReview(doc, sides);
}

const openAtHome = (workspace: Workspace, home: string): OpenDocument | undefined =>
  workspace.store.getState().documents.find((doc) => !doc.state().isReadOnly && homeOf(doc) === home);

function openReviewLink(workspace: Workspace, shared: SharedDocument, review: SharedReview): void {
  const own = openAtHome(workspace, review.home);
  if (own) {
    // The link was put into the address bar, in place of an address that may hold the token of a served file.
    if (isShareLink(location.href)) history.back();
    showDocument(own);
    return receiveComments(own, shared.source, review);
  }
  const sides = sidesIn(review);
  const doc = openFrom(workspace, { ...shared, readOnly: true });
  doc.part(linkOrigin).home = review.home;
  showReview(doc, sides);
}

/** The document in this browser that a link was first made from, if the link has something new for it. */
export async function ownDocumentLackingComments(
  shared: OpenDocument,
  review: string | undefined,
): Promise<Summary | undefined> {
  const { home } = shared.part(linkOrigin);
  const own = home && (await recentDocuments(shared.workspace)).find(({ id }) => homeFor(id) === home);
  if (!own) return undefined;
  const kept = await findKept(shared.workspace, own.id);
  const known = new Set(parseReview(kept?.document.source.review).records.map(({ id }) => id));
  return recordsToSend(review).some(({ id }) => !known.has(id)) ? own : undefined;
}

interface Delivery {
  readonly source: Source;
  readonly review: SharedReview;
}

const DELIVERIES = 'topology-designer:review-deliveries:1';
const RECEIPTS = 'topology-designer:review-receipts:1';
const RECEIPT_PATIENCE_MS = 1500;

function broadcast(name: string, message: Delivery | string): void {
  const channel = new BroadcastChannel(name);
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A broadcast channel takes no origin.
  channel.postMessage(message);
  channel.close();
}

/** A tab that has the document open gets the comments, since it may be the only one that can save to its file. */
export async function deliverHome(shared: OpenDocument, own: Summary): Promise<void> {
  const { workspace } = shared;
  const { sides } = sessionOf(shared).getState();
  if (!sides) return;
  const other = { label: sides.other.label, source: sides.other.reading.source };
  const delivery = {
    source: shared.state().reading.source,
    review: { other, ownSide: sides.ownSide, home: homeOf(shared) },
  };
  const receipts = new BroadcastChannel(RECEIPTS);
  const receipt = new Promise<boolean>((resolve) =>
    receipts.addEventListener('message', ({ data }) => data === delivery.review.home && resolve(true)),
  );
  broadcast(DELIVERIES, delivery);
  const isTaken = await Promise.race([receipt, workspace.needs.clock.wait(RECEIPT_PATIENCE_MS)]);
  receipts.close();
  if (isTaken) workspace.needs.notify(`The comments went to ${own.fileName}, which is open in another tab.`);
  else receiveComments(await reopen(workspace, own.id), delivery.source, delivery.review);
}

export function startReviewLinks(workspace: Workspace): void {
  reviewLinksOf(workspace).listen((shared) => shared.review && openReviewLink(workspace, shared, shared.review));
  new BroadcastChannel(DELIVERIES).addEventListener('message', ({ data }: MessageEvent<Delivery>) => {
    const own = openAtHome(workspace, data.review.home);
    if (!own) return;
    broadcast(RECEIPTS, data.review.home);
    try {
      receiveComments(own, data.source, data.review);
    } catch (error) {
      notifyError(error);
    }
  });
}
