import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { TextFault } from '@core/languages/at/schema-text';
import type { SchemaTarget } from '@core/model/schema/targets';
import type { Use } from '@core/model/schema/usage';
import { designer, useDesigner } from '../../workspace/legacy';
import { keyAfter } from './studio-state';

export interface TextPlace extends SchemaTarget {
  readonly view: 'json' | 'dsl';
}

/** Text that was typed in one of the studio's text views. */
export interface Draft extends TextPlace {
  readonly document: string;
  readonly text: string;
  /** Once the document has taken it: how the document shows it. The typed layout is kept while that stays the same. */
  readonly appliedAs?: string;
  readonly faults?: readonly TextFault[];
  readonly breaks?: readonly Use[];
  /** It can be applied, though it was not by itself. */
  readonly isOptional?: boolean;
}

export const useDrafts = create<{ drafts: readonly Draft[] }>()(
  persist(() => ({ drafts: [] as readonly Draft[] }), {
    name: 'topology-designer:schema-drafts',
    version: 1,
    partialize: ({ drafts }) => ({ drafts: drafts.filter(({ appliedAs }) => appliedAs === undefined) }),
  }),
);

export function draftAt(drafts: readonly Draft[], { key, slot, view }: TextPlace): Draft | undefined {
  const document = designer().document?.id;
  return drafts.find(
    (draft) => draft.document === document && draft.key === key && draft.slot === slot && draft.view === view,
  );
}

export const currentDraft = (place: TextPlace): Draft | undefined => draftAt(useDrafts.getState().drafts, place);

function setDrafts(drafts: readonly Draft[]): void {
  try {
    useDrafts.setState({ drafts });
  } catch {
    // Storage is full. The state itself was set, so the draft lasts as long as the page.
  }
}

export function replaceDraft(old: Draft | undefined, next?: Draft): void {
  setDrafts([...useDrafts.getState().drafts.filter((draft) => draft !== old), ...(next ? [next] : [])]);
}

export const discardDraft = (place: TextPlace): void => replaceDraft(currentDraft(place));

useDesigner.subscribe((state, before) => {
  if (state.topology === before.topology || state.document?.id !== before.document?.id) return;
  const { drafts } = useDrafts.getState();
  const followed = drafts.map((draft) => {
    const key =
      draft.document === state.document?.id ? keyAfter(before.topology, state.topology, draft.key) : draft.key;
    return key === draft.key ? draft : { ...draft, key };
  });
  if (followed.some((draft, index) => draft !== drafts[index])) setDrafts(followed);
});
