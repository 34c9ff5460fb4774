import { create } from 'zustand';
import { openDocument } from '../store/document';
import { designer, useDesigner } from '../store/state';
import { messageOf } from '../ui/notices';
import { unsavedBase, useDisk } from './disk';
import { storedDocument, storeDocument } from './storage';

/** The id of this tab's document. Another tab has its own. */
const OPEN_DOCUMENT = 'topology-designer:open:1';

export const useAutosave = create<{ isWriting: boolean; failure?: string }>(() => ({ isWriting: false }));

/** Past this size, changes that come during a write wait for it and are written together. */
const WRITTEN_AT_ONCE = 100_000;
let writesUnderWay = 0;
let isBehind = false;

async function autosave(): Promise<void> {
  const { document, reading, arrangement, diagram, isLayingOut } = designer();
  if (!document) return;
  isBehind = writesUnderWay > 0 && reading.source.text.length > WRITTEN_AT_ONCE;
  if (isBehind) return;
  // While the text is broken, cards that are not drawn may come back. Before the first layout, none has its real place.
  const shown = new Set(diagram.cards.map(({ key }) => key));
  const isKept = (key: string): boolean =>
    (shown.has(key) || reading.findings.length > 0) && !(isLayingOut && arrangement.routes.size === 0);
  const positions = new Map(
    [...arrangement.positions].filter(([key]) => isKept(key)).map(([key, { x, y }]) => [key, { x, y }]),
  );
  writesUnderWay++;
  useAutosave.setState({ isWriting: true });
  const stored = {
    version: 1,
    ...document,
    source: reading.source,
    arrangement: { ...arrangement, positions },
    changedAt: Date.now(),
    diskSource: unsavedBase(),
  } as const;
  const failure = await storeDocument(stored).then(() => undefined, messageOf);
  useAutosave.setState({ isWriting: --writesUnderWay > 0, failure });
  if (isBehind) await autosave();
}

export function keepSaving(): void {
  useDesigner.subscribe((state, old) => {
    if (
      state.reading !== old.reading ||
      state.arrangement !== old.arrangement ||
      state.document !== old.document ||
      state.isLayingOut !== old.isLayingOut
    )
      void autosave();
    if (state.document?.id === old.document?.id) return;
    try {
      sessionStorage.setItem(OPEN_DOCUMENT, state.document?.id ?? '');
    } catch (error) {
      useAutosave.setState({ failure: messageOf(error) });
    }
  });
  useDisk.subscribe((disk, old) => disk.agreed !== old.agreed && void autosave());
  window.addEventListener('beforeunload', (event) => {
    if (isBehind || (designer().document && useAutosave.getState().failure !== undefined)) event.preventDefault();
  });
}

export async function reopenDocument(): Promise<void> {
  try {
    const stored = await storedDocument(sessionStorage.getItem(OPEN_DOCUMENT) ?? '');
    if (stored) openDocument(stored);
  } catch (error) {
    useAutosave.setState({ failure: messageOf(error) });
  }
}
