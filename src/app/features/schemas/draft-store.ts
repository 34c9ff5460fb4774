import { createStore, useStore, type StoreApi } from 'zustand';
import { useDocument } from '../../workspace/hooks';
import {
  keepSchemaDrafts,
  keptSchemaDrafts,
  type SchemaDraft,
  type SchemaTextPlace,
} from '../../workspace/kept-drafts';
import type { OpenDocument } from '../../workspace/open-document';
import { keyAfter, openStudio, VIEW_NAMES } from './studio-state';
import { setWaitingDrafts } from '../../workspace/waiting-drafts';
import { nodeAt, schemaAt } from '@core/model/lookup';
import { describeTarget } from '@core/model/schema/targets';

export const isHeldBack = (draft: SchemaDraft | undefined): boolean =>
  draft?.appliedAs === undefined && (draft?.faults ?? draft?.breaks) !== undefined;

/** A draft whose schema was removed is not listed, but is kept, since an undo brings that back. */
function announce(doc: OpenDocument, drafts: readonly SchemaDraft[]): void {
  const { topology } = doc.state();
  const waiting = drafts
    .filter((draft) => isHeldBack(draft) && (nodeAt(topology, draft.key) ?? schemaAt(topology, draft.key)))
    .map((draft) => ({
      subject: `${describeTarget(topology, draft)} (${VIEW_NAMES[draft.view]})`,
      show: () => openStudio(doc, draft, draft.view),
    }));
  setWaitingDrafts(doc, 'schemas', waiting);
}

/** What was typed in the studio's text views. A draft follows its schema through a rename. */
export function createDraftStore(doc: OpenDocument): StoreApi<readonly SchemaDraft[]> {
  const store = createStore(() => keptSchemaDrafts(doc.state().id));
  let hasWarned = false;
  function keep(drafts: readonly SchemaDraft[]): void {
    const unapplied = drafts.filter(({ appliedAs }) => appliedAs === undefined);
    const isKept = keepSchemaDrafts(doc.state().id, unapplied);
    if (isKept || hasWarned || !unapplied.some(isHeldBack)) return;
    hasWarned = true;
    doc.workspace.needs.notify('Storage is full or blocked, so this draft goes when the page is closed.', 'error');
  }
  store.subscribe(keep);
  // A conflict with another tab gives the document a new id, under which a reload looks for its drafts.
  doc.store.subscribe(({ id }, before) => id !== before.id && keep(store.getState()));
  store.subscribe((drafts) => announce(doc, drafts));
  announce(doc, store.getState());
  doc.store.subscribe(({ topology }, before) => {
    if (topology === before.topology) return;
    const drafts = store.getState();
    const followed = drafts.map((draft) => {
      const key = keyAfter(before.topology, topology, draft.key);
      return key === draft.key ? draft : { ...draft, key };
    });
    if (followed.some((draft, index) => draft !== drafts[index])) store.setState(followed, true);
    else announce(doc, drafts);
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
