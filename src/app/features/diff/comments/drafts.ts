// Comments that are being written. They outlast a step to another change, a closed review and a reload.
import { createStore, useStore, type StoreApi } from 'zustand';
import type { Anchor } from '@core/review/records';
import { useDocument } from '../../../workspace/hooks';
import { keepCommentDrafts, keptCommentDrafts, type CommentDrafts } from '../../../workspace/kept-drafts';
import type { OpenDocument } from '../../../workspace/open-document';
import { lastingId } from './keeping';

const createDrafts = (doc: OpenDocument): StoreApi<CommentDrafts> =>
  createStore(() => keptCommentDrafts(lastingId(doc)));

export const useDrafts = <Value>(select: (drafts: CommentDrafts) => Value): Value =>
  useStore(useDocument().part(createDrafts), select);

/** An empty text drops the draft. */
export function setDraft(doc: OpenDocument, key: string, text: string): void {
  const store = doc.part(createDrafts);
  const drafts = Object.entries({ ...store.getState(), [key]: text }).filter(([, typed]) => typed !== '');
  store.setState(Object.fromEntries(drafts), true);
  keepCommentDrafts(lastingId(doc), store.getState());
}

export const draftKeyFor = (anchor: Anchor): string => JSON.stringify(anchor);
export const replyDraftKey = (threadId: string): string => `reply ${threadId}`;
export const VERDICT_DRAFT = 'verdict';

/** Undefined for the draft of a reply or a verdict. */
export const anchorOfDraft = (key: string): Anchor | undefined => (key.startsWith('{') ? JSON.parse(key) : undefined);
