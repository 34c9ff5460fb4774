import { createStore, useStore, type StoreApi } from 'zustand';
import { useDocument } from '../../workspace/hooks';
import {
  keepSchemaDrafts,
  keptSchemaDrafts,
  type SchemaDraft,
  type SchemaTextPlace,
} from '../../workspace/kept-drafts';
import type { OpenDocument } from '../../workspace/open-document';
import { keyAfter } from './studio-state';

/** What was typed in the studio's text views. A draft follows its schema through a rename. */
export function createDraftStore(doc: OpenDocument): StoreApi<readonly SchemaDraft[]> {
  const store = createStore(() => keptSchemaDrafts(doc.state().id));
  store.subscribe((drafts) =>
    keepSchemaDrafts(
      doc.state().id,
      drafts.filter(({ appliedAs }) => appliedAs === undefined),
    ),
  );
  doc.store.subscribe(({ topology }, before) => {
    if (topology === before.topology) return;
    const drafts = store.getState();
    const followed = drafts.map((draft) => {
      const key = keyAfter(before.topology, topology, draft.key);
      return key === draft.key ? draft : { ...draft, key };
    });
    if (followed.some((draft, index) => draft !== drafts[index])) store.setState(followed, true);
  });
  return store;
}

const isAt = (draft: SchemaDraft, { key, slot, view }: SchemaTextPlace): boolean =>
  draft.key === key && draft.slot === slot && draft.view === view;

export const draftAt = (doc: OpenDocument, place: SchemaTextPlace): SchemaDraft | undefined =>
  doc
    .part(createDraftStore)
    .getState()
    .find((draft) => isAt(draft, place));

export const useDraftAt = (place: SchemaTextPlace | undefined): SchemaDraft | undefined =>
  useStore(useDocument().part(createDraftStore), (drafts) => place && drafts.find((draft) => isAt(draft, place)));

/** Undefined discards the draft. */
export function setDraft(doc: OpenDocument, place: SchemaTextPlace, next: SchemaDraft | undefined): void {
  doc
    .part(createDraftStore)
    .setState((drafts) => [...drafts.filter((draft) => !isAt(draft, place)), ...(next ? [next] : [])], true);
}
