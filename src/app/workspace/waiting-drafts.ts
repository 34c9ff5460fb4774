import { createStore, useStore, type StoreApi } from 'zustand';
import { useDocument } from './hooks';
import type { OpenDocument } from './open-document';

/** Text that the user typed and the document has not taken, so that it is in no save, export or link. */
export interface WaitingDraft {
  /** What it is a draft of, such as `the JSON tab`. */
  readonly subject: string;
  readonly show: () => void;
}

type DraftsByOwner = Readonly<Record<string, readonly WaitingDraft[]>>;

const createWaitingDrafts = (): StoreApi<DraftsByOwner> => createStore(() => ({}));

/** Says which drafts one feature holds now. */
export function setWaitingDrafts(doc: OpenDocument, owner: string, drafts: readonly WaitingDraft[]): void {
  const store = doc.part(createWaitingDrafts);
  if (drafts.length > 0 || store.getState()[owner]?.length) store.setState({ [owner]: drafts });
}

export const useWaitingDrafts = (): WaitingDraft[] =>
  Object.values(useStore(useDocument().part(createWaitingDrafts))).flat();
