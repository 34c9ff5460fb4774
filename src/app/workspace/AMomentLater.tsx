import { useLayoutEffect, useState, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createStore, type StoreApi } from 'zustand';
import { CANVAS, isFocusIn } from '../ui/focus';
import { ShownStateContext, useDocument } from './hooks';
import type { OpenDocument } from './open-document';
import type { DocumentState } from './state';

const WHERE_EDITS_SHOW_FIRST = `${CANVAS}, [aria-label="Text"]`;
/** From the start of the frame that shows the edit. It leaves the browser time to put that frame on screen. */
const AFTER_FRAME_MS = 40;

/** Under the pointer a form never waits: replaced during a press, its field would not get the focus. */
const mayWait = (): boolean => isFocusIn(WHERE_EDITS_SHOW_FIRST) && !document.querySelector('.inspector:hover');

function trail(doc: OpenDocument, shown: StoreApi<DocumentState>): () => void {
  let isBehind = false;
  function catchUp(): void {
    isBehind = false;
    shown.setState(doc.state(), true);
  }
  function follow(): void {
    if (doc.state().reading === shown.getState().reading || !mayWait()) return catchUp();
    if (!isBehind) requestAnimationFrame(() => setTimeout(catchUp, AFTER_FRAME_MS));
    isBehind = true;
  }
  // No action, click or key may meet a form that is out of date.
  const stops = [doc.store.subscribe(follow), doc.events.flushTyping.listen(() => isBehind && flushSync(catchUp))];
  const listening = new AbortController();
  window.addEventListener('pointerdown', catchUp, { capture: true, signal: listening.signal });
  for (const type of ['focusin', 'pointerover']) window.addEventListener(type, follow, { signal: listening.signal });
  catchUp();
  return () => {
    for (const stop of stops) stop();
    listening.abort();
  };
}

/** What is inside shows an edit made on the canvas or in the text a moment after those, so that it does not hold them up. */
export function AMomentLater({ children }: { readonly children: ReactNode }): ReactElement {
  const doc = useDocument();
  const [shown] = useState(() => createStore(() => doc.state()));
  useLayoutEffect(() => trail(doc, shown), [doc, shown]);
  return <ShownStateContext value={shown}>{children}</ShownStateContext>;
}
