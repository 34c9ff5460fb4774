import { align } from '../diff/align';
import type { Reading } from '../model/reading';
import { LATER_REVIEW, parseReview, withRecords } from './file';
import { isTick, type ReviewRecord } from './records';
import { recordsRenamed } from './renames';

/** A tick without a name would pass for the receiver's own. */
export const recordsToSend = (text: string | undefined): ReviewRecord[] =>
  parseReview(text).records.filter((record) => record.by !== '' || !isTick(record));

export interface Received {
  readonly review: string | undefined;
  /** The records that were not there before. */
  readonly news: readonly ReviewRecord[];
}

/**
 * The review of `own` with what someone wrote about `sent`, an earlier copy of it. What was renamed since then is
 * renamed in their records. Throws if either review is of a later version.
 */
export function withCommentsFrom(own: Reading, sent: Reading): Received {
  if (parseReview(sent.source.review).isOfLaterVersion) throw new Error(LATER_REVIEW);
  const incoming = recordsToSend(sent.source.review);
  const known = new Set(parseReview(own.source.review).records.map(({ id }) => id));
  const { renames } = align(sent, own);
  const fresh = incoming.filter(({ id }) => !known.has(id));
  const news = recordsRenamed(fresh, sent.topology, own.topology, () => renames);
  // Of a record that is here already, only its deletion is news.
  const deleted = incoming.filter((record) => known.has(record.id) && 'text' in record && record.text === '');
  return { review: withRecords(own.source.review, [...news, ...deleted]), news };
}
