import { useEffect } from 'react';
import { useDocument } from '../workspace/hooks';
import { panesOf } from '../workspace/panes';

/** Opens the side pane when something is selected. During a press it waits, or the canvas would shrink under a drag. */
export function useSideOnSelection(): void {
  const doc = useDocument();
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    let [isPressed, isWanted] = [false, false];
    function openIfWanted(): void {
      if (isPressed || !isWanted) return;
      isWanted = false;
      if (doc.state().selection.length > 0) panesOf(doc).setState({ isSideOpen: true });
    }
    function onRelease(): void {
      isPressed = false;
      // After the click, which must still find what was pressed in its place.
      setTimeout(openIfWanted);
    }
    window.addEventListener('pointerdown', () => (isPressed = true), options);
    for (const type of ['pointerup', 'pointercancel', 'dragend']) window.addEventListener(type, onRelease, options);
    const unsubscribe = doc.store.subscribe(({ selectionCount }, old) => {
      isWanted ||= selectionCount !== old.selectionCount;
      openIfWanted();
    });
    return () => {
      listening.abort();
      unsubscribe();
    };
  }, [doc]);
}
