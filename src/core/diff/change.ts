import type { ElementKey, EntryValue } from '../model/model';
import type { Place } from '../model/place';

export type ChangeKind = 'added' | 'removed' | 'renamed' | 'changed';

/** How two values are compared and shown: as wholes, item by item, word by word, or word by word with the spaces. */
export type Shape = 'value' | 'list' | 'prose' | 'code';

export interface Change {
  /** Of the element. A field that comes or goes is `changed`, with nothing before or after. */
  readonly change: ChangeKind;
  /** `agent writer`, `edge a -> b`, `schema report`, `section settings` or `topology`, by the names of the new version. */
  readonly element: string;
  /** With dots between the steps to a nested one. */
  readonly field: string | null;
  readonly before: EntryValue | null;
  readonly after: EntryValue | null;
  readonly risk: string | null;
  readonly shape: Shape;
  /** The element in the picture of both versions. */
  readonly key: ElementKey;
  readonly oldPlace?: Place;
  readonly newPlace?: Place;
}

/** A difference within one element. */
export interface FieldChange {
  readonly path: readonly string[];
  readonly before: EntryValue | null;
  readonly after: EntryValue | null;
  readonly shape: Shape;
  readonly risks: readonly string[];
}

const MOST_REASONS = 3;

export function riskFrom(reasons: readonly string[]): string | null {
  const distinct = [...new Set(reasons)];
  const rest = distinct.length - MOST_REASONS;
  return [...distinct.slice(0, MOST_REASONS), ...(rest > 0 ? [`And ${rest} more.`] : [])].join(' ') || null;
}
