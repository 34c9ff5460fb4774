import { shallow } from 'zustand/shallow';
import type { ElementKey } from '@core/model/model';
import { revealInText, revealOnCanvas } from './events';
import { designer, useDesigner } from './state';

/** Selects elements, and shows the first on each side other than the one that the user is working in. */
export function select(keys: readonly ElementKey[], from?: 'canvas' | 'text'): void {
  const { selection, selectionCount } = designer();
  if (!shallow(keys, selection)) useDesigner.setState({ selection: keys, selectionCount: selectionCount + 1 });
  const [key] = keys;
  if (key === undefined || keys.length > 1) return;
  if (from !== 'text') revealInText.emit({ key });
  if (from !== 'canvas') revealOnCanvas.emit(key);
}

export function startRenaming(key: ElementKey | undefined): void {
  if (!designer().document?.readOnly) useDesigner.setState({ renaming: key });
}
