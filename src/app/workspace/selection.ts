import { shallow } from 'zustand/shallow';
import type { ElementKey } from '@core/model/model';
import type { OpenDocument } from './open-document';

/** Selects elements, and shows the first on each side other than the one that the user is working in. */
export function select(doc: OpenDocument, keys: readonly ElementKey[], from?: 'canvas' | 'text'): void {
  const { selection, selectionCount } = doc.state();
  if (!shallow(keys, selection)) doc.store.setState({ selection: keys, selectionCount: selectionCount + 1 });
  const [key] = keys;
  if (key === undefined || keys.length > 1) return;
  if (from !== 'text') doc.events.revealInText.emit({ key });
  if (from !== 'canvas') doc.events.revealOnCanvas.emit(key);
}

export function startRenaming(doc: OpenDocument, key: ElementKey | undefined): void {
  if (!doc.state().isReadOnly) doc.store.setState({ renaming: key });
}
