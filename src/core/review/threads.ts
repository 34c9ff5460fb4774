import { groupBy } from '../model/lookup';
import type { Anchor, Comment, Reply, Resolution, ReviewRecord, Verdict } from './records';

export interface Thread {
  /** That of its first comment. */
  readonly id: string;
  readonly on: Anchor;
  /** Oldest first, without the deleted ones. */
  readonly messages: readonly (Comment | Reply)[];
  /** Absent while the thread is open. A reply opens it again, so that none goes unnoticed. */
  readonly resolvedBy?: string;
}

/** `records` are oldest first, and so are the threads. */
export function threadsIn(records: readonly ReviewRecord[]): Thread[] {
  const answers = groupBy(
    records.filter((record): record is Reply | Resolution => 'to' in record),
    ({ to }) => to,
  );
  return records.flatMap((comment) => {
    if (comment.type !== 'comment') return [];
    const own = (answers.get(comment.id) ?? []).filter((answer) => answer.type !== 'reply' || answer.text !== '');
    const messages = [...(comment.text === '' ? [] : [comment]), ...own.filter((answer) => answer.type === 'reply')];
    const last = own.at(-1);
    const resolvedBy = last?.type === 'resolve' ? last.by : undefined;
    return messages.length > 0 ? [{ id: comment.id, on: comment.on, messages, resolvedBy }] : [];
  });
}

export const isOpenThread = ({ resolvedBy }: Thread): boolean => resolvedBy === undefined;

export const resolvedWords = ({ resolvedBy }: Thread): string =>
  resolvedBy ? `resolved by ${resolvedBy}` : 'resolved';

/** The latest of each person. */
export function verdictsIn(records: readonly ReviewRecord[]): Verdict[] {
  const verdicts = records.filter((record) => record.type === 'verdict');
  return [...new Map(verdicts.map((verdict) => [verdict.by, verdict])).values()];
}
