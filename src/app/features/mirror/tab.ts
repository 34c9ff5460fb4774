import { createStore, type StoreApi } from 'zustand';
import { otherLanguage } from '@core/document/languages';
import type { OpenDocument } from '../../workspace/open-document';
import { showPane } from '../../workspace/panes';
import { setWaitingDrafts } from '../../workspace/waiting-drafts';
import { createMirrorTyping } from './typing';

/**
 * The tab that was chosen, as a format, so that it stays when its text is made the source.
 * A draft that the document was left with is shown, or it would be taken for lost.
 */
export function createChosenTab(doc: OpenDocument): StoreApi<string | undefined> {
  const tab = createStore<string | undefined>(
    () => doc.part(createMirrorTyping).store.getState()?.mirror.source.format,
  );
  doc.events.revealInText.listen(({ span }) => span && tab.setState(undefined, true));
  return tab;
}

export function announceMirrorDraft(doc: OpenDocument): void {
  const { store } = doc.part(createMirrorTyping);
  function announce(): void {
    const { id, labels } = otherLanguage(doc.state().topology.language);
    function show(): void {
      doc.part(createChosenTab).setState(id, true);
      showPane(doc, 'text');
    }
    setWaitingDrafts(
      doc,
      'mirror',
      store.getState()?.fault === undefined ? [] : [{ subject: `the ${labels.text} tab`, show }],
    );
  }
  store.subscribe(announce);
  announce();
}
