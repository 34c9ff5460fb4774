// What people have said about a document. A record is never taken out and the latest has the last word, so two copies
// of a review merge by putting their records together, in any order and any number of times.
import type { ChangeKind } from '../diff/change';

const SORTS = ['node', 'edge', 'schema', 'section', 'topology'] as const;
export const VERDICTS = { approve: 'approves', 'request-changes': 'asks for changes', comment: 'comments' } as const;
export type VerdictKind = keyof typeof VERDICTS;

export const LONGEST_NAME = 60;
export const LONGEST_TEXT = 10_000;

/** What a comment is about, by name, so that it holds in any version and either format. */
export interface Anchor {
  readonly sort: (typeof SORTS)[number];
  /** Two for an edge, and none for the topology. */
  readonly names: readonly string[];
  /** For each name, a hash of what its node held. It finds the node again after a rename outside the designer. */
  readonly contents?: readonly string[];
  /** The condition of an edge, which tells it from others with the same ends. */
  readonly when?: string;
  /** Present if it is about a change to the element, and not the element itself. */
  readonly change?: ChangeKind;
  readonly field?: string;
}

export interface Signature {
  readonly id: string;
  readonly by: string;
  /** In the form of `Date.toISOString`, so that texts sort by time. */
  readonly at: string;
  /** How often a rename has rewritten the record. Of two copies, the one that has followed more is kept. */
  readonly renames?: number;
}

/** A comment or reply with no text has been deleted. */
export type Comment = Signature & { readonly type: 'comment'; readonly on: Anchor; readonly text: string };
export type Reply = Signature & { readonly type: 'reply'; readonly to: string; readonly text: string };
export type Resolution = Signature & { readonly type: 'resolve' | 'reopen'; readonly to: string };
/** `of` is a hash of the change's values, so a tick lapses when they change again. */
export type Tick = Signature & { readonly type: 'seen' | 'unseen'; readonly on: Anchor; readonly of: string };
/** `of` is a hash of the new version. */
export type Verdict = Signature & {
  readonly type: 'verdict';
  readonly verdict: VerdictKind;
  readonly text: string;
  readonly of: string;
};

export type ReviewRecord = Comment | Reply | Resolution | Tick | Verdict;

const isText = (value: unknown): value is string => typeof value === 'string';
const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);
const isTime = (value: unknown): boolean =>
  isText(value) && /^[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/.test(value) && !Number.isNaN(Date.parse(value));

function isAnchor(value: unknown): boolean {
  const { sort, names, contents = [], when = '', change = '', field = '' } = Object(value);
  const count = sort === 'edge' ? 2 : sort === 'topology' ? 0 : 1;
  const isNamed = SORTS.includes(sort) && isTexts(names) && names.length === count;
  return isNamed && isTexts(contents) && isTexts([when, change, field]);
}

/** A record can come from anyone, in a link or a pull request. */
export function isRecord(value: unknown): value is ReviewRecord {
  const { type, id, by, at, renames = 0, on, to, of, text, verdict } = Object(value);
  if (!isTexts([id, by]) || !isTime(at) || !Number.isInteger(renames)) return false;
  if (type === 'comment') return isAnchor(on) && isText(text);
  if (type === 'reply') return isTexts([to, text]);
  if (type === 'resolve' || type === 'reopen') return isText(to);
  if (type === 'seen' || type === 'unseen') return isAnchor(on) && isText(of);
  return type === 'verdict' && isTexts([verdict, text, of]) && Object.hasOwn(VERDICTS, verdict);
}

export const isMessage = (record: ReviewRecord): record is Comment | Reply =>
  record.type === 'comment' || record.type === 'reply';

export const isTick = (record: ReviewRecord): record is Tick => record.type === 'seen' || record.type === 'unseen';

export const compareTexts = (a: string, b: string): number => Number(a > b) - Number(a < b);
export const byTime = (a: Signature, b: Signature): number => compareTexts(a.at, b.at) || compareTexts(a.id, b.id);

/** The time for a record that answers others: now, or just after them if someone's clock runs ahead. */
export function timeAfter(now: number, answered: readonly Signature[]): string {
  return new Date(answered.reduce((latest, { at }) => Math.max(latest, Date.parse(at) + 1), now)).toISOString();
}
