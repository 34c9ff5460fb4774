import { createStore, useStore, type StoreApi } from 'zustand';
import { compare, type Comparison, type Version } from '@core/diff';
import { isSameSource } from '@core/document/source-patch';
import type { Source } from '@core/model/reading';
import type { Side } from '@core/review/discussion';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { restoreReadersComments } from './comments/keeping';

/** What the document is compared with. */
export interface Sides {
  readonly other: Version;
  /** Which of the two the open document is. */
  readonly ownSide: Side;
}

export interface ReviewSession {
  readonly view: 'closed' | 'choosing' | 'comparing';
  /** They outlast closing, so that the review can be taken up again. */
  readonly sides?: Sides;
}

const createSession = (): StoreApi<ReviewSession> => createStore<ReviewSession>(() => ({ view: 'closed' }));

export const sessionOf = (doc: OpenDocument): StoreApi<ReviewSession> => doc.part(createSession);
export const useSession = (): ReviewSession => useStore(sessionOf(useDocument()));

export function showReview(doc: OpenDocument, sides = sessionOf(doc).getState().sides): void {
  restoreReadersComments(doc);
  sessionOf(doc).setState({ view: 'comparing', sides });
}

export const opposite = (side: Side): Side => (side === 'old' ? 'now' : 'old');

export const withoutSideFiles = ({ format, text, files }: Source): Source => ({ format, text, files });

const lastComparison = (): { sides?: Sides; comparison?: Comparison } => ({});

/** It follows the document, and stays the same object while only comments change. */
export function comparisonOf(doc: OpenDocument, sides: Sides): Comparison {
  const [{ fileName, reading }, last] = [doc.state(), doc.part(lastComparison)];
  const compared = last.sides === sides ? last.comparison?.[sides.ownSide].reading.source : undefined;
  if (last.comparison && compared && isSameSource(withoutSideFiles(compared), withoutSideFiles(reading.source)))
    return last.comparison;
  const own = { label: fileName === sides.other.label ? `${fileName} (open)` : fileName, reading };
  const comparison = sides.ownSide === 'now' ? compare(sides.other, own) : compare(own, sides.other);
  Object.assign(last, { sides, comparison });
  return comparison;
}
