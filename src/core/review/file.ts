// The side file of a review: a header, then one record of JSON on each line. docs/file-formats.md describes it.
import { memoizeLatest } from '../base/memoize';
import { byTime, compareTexts, isMessage, isRecord, type ReviewRecord } from './records';

const VERSION = 1;
const HEADER = JSON.stringify({ review: VERSION });
/** Both sides of a conflict are wanted, so its markers are passed over. */
const CONFLICT_MARKER = /^(?:<{7}|\|{7}|={7}|>{7})/;

export const LATER_REVIEW = 'The comments were written by a later version of Topology Designer. Update this one.';

export interface ReviewFile {
  /** Each once, oldest first. */
  readonly records: readonly ReviewRecord[];
  /** The lines that are no record. They are kept as they are. */
  readonly unread: readonly { readonly line: number; readonly text: string }[];
  /** Such a file is neither read nor changed. */
  readonly isOfLaterVersion: boolean;
}

function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

const isDeleted = (record: ReviewRecord): boolean => isMessage(record) && record.text === '';

/** Of two copies of one record, the same one wins whichever is met first. */
const precedence = (a: ReviewRecord, b: ReviewRecord): number =>
  Number(isDeleted(a)) - Number(isDeleted(b)) ||
  (a.renames ?? 0) - (b.renames ?? 0) ||
  compareTexts(JSON.stringify(a), JSON.stringify(b));

function withoutDoubles(records: readonly ReviewRecord[]): ReviewRecord[] {
  const byId = new Map<string, ReviewRecord>();
  for (const record of records) {
    const other = byId.get(record.id);
    if (!other || precedence(record, other) > 0) byId.set(record.id, record);
  }
  return [...byId.values()].toSorted(byTime);
}

export const parseReview = memoizeLatest((text: string | undefined): ReviewFile => {
  const records: ReviewRecord[] = [];
  const unread: ReviewFile['unread'][number][] = [];
  for (const [index, written] of (text ?? '').split('\n').entries()) {
    // This takes a byte-order mark and a carriage return too.
    const line = written.trim();
    if (line === '' || CONFLICT_MARKER.test(line)) continue;
    const json = jsonIn(line);
    const version: unknown = Object(json).review;
    if (typeof version === 'number' && version > VERSION) return { records: [], unread: [], isOfLaterVersion: true };
    if (isRecord(json)) records.push(json);
    else if (version !== VERSION) unread.push({ line: index + 1, text: line });
  }
  return { records: withoutDoubles(records), unread, isOfLaterVersion: false };
});

/** A thread stands together, at a place that its random id decides, so two branches seldom add at the same place. */
const placeOf = (record: ReviewRecord): string => ('to' in record ? record.to : record.id);

function printReview(records: readonly ReviewRecord[], unread: readonly string[], old: string | undefined): string {
  const lines = withoutDoubles(records)
    .toSorted((a, b) => compareTexts(placeOf(a), placeOf(b)))
    .map((record) => JSON.stringify(record));
  return [HEADER, ...lines, ...new Set(unread), ''].join(old?.includes('\r\n') ? '\r\n' : '\n');
}

export const EMPTY_REVIEW = `${HEADER}\n`;

/** The file with these records too, each once. If it has them all already, it stays byte for byte. */
export function withRecords(text: string | undefined, added: readonly ReviewRecord[]): string | undefined {
  const { records, unread, isOfLaterVersion } = parseReview(text);
  if (isOfLaterVersion) throw new Error(LATER_REVIEW);
  const known = new Map(records.map((record) => [record.id, record]));
  const news = added.filter((record) => {
    const other = known.get(record.id);
    return !other || precedence(record, other) > 0;
  });
  const kept = unread.map((line) => line.text);
  return news.length === 0 ? text : printReview([...records, ...news], kept, text);
}

/** All that either file holds, or undefined if one is of a later version. */
export function mergeReviews(mine: string, theirs: string): string | undefined {
  const [own, other] = [parseReview(mine), parseReview(theirs)];
  if (own.isOfLaterVersion || other.isOfLaterVersion) return undefined;
  const unread = [...own.unread, ...other.unread].map(({ text }) => text);
  return printReview([...own.records, ...other.records], unread, theirs);
}
