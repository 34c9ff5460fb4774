import { drawnKeyOf } from '../features/canvas/elements';
import type { Workspace } from '../workspace/workspace';
import { select, designer } from '../workspace/legacy';
import { isDialogLoading, typeAhead } from '../ui/dialogs';
import { isEnabled, keysOf, runAction } from '../workspace/actions/action';
import { ACTIONS } from './features';
import { copySelection, paste } from '../features/editing/clipboard';
import { deleteSelection } from '../features/editing/delete';

const isIn = ({ target }: Event, selector: string): boolean =>
  target instanceof Element && target.closest(selector) !== null;

const TEXT_CONTROLS = 'input, textarea, select, .code-editor';
const OVERLAYS = '[role="dialog"], [role="alertdialog"], [role="menu"]';
/** Text that is not in the document yet has the browser's own undo. */
const OWN_UNDO = '[data-own-undo], .find-widget, .rename-box';

/** The count of selections when Tab last moved the focus. */
let tabbedAt: number | undefined;

/** Tab leaves the selection alone, on its way to the inspector. But a key pressed on a card is meant for that card. */
function selectTabbedTo({ target }: Event): void {
  const key = tabbedAt === designer().selectionCount ? drawnKeyOf(target) : undefined;
  if (key !== undefined && !designer().selection.includes(key)) select([key], 'canvas');
}

function onKeyDown(workspace: Workspace, event: KeyboardEvent): void {
  const keys = keysOf(event);
  if (event.key === 'Tab') tabbedAt = designer().selectionCount;
  if (isDialogLoading() && !keys.includes('Mod+') && !isIn(event, OVERLAYS)) {
    // What is typed ahead for a dialog must not go into the text or act on the canvas.
    typeAhead(event.key);
    if (event.key.length === 1 || event.key === 'Backspace') return event.preventDefault();
  }
  const action = ACTIONS.find((candidate) => candidate.keys?.includes(keys));
  if (!action || event.isComposing) return;
  if (!action.whileTyping && isDialogLoading()) return;
  const isHistory = action.id === 'edit.undo' || action.id === 'edit.redo';
  if (action.whileTyping ? isHistory && isIn(event, OWN_UNDO) : isIn(event, `${TEXT_CONTROLS}, ${OVERLAYS}`)) return;
  // A bare key is for the canvas, not for whichever button of a form was last pressed.
  if (!action.whileTyping && !keys.startsWith('Mod+') && keys !== 'Escape' && isIn(event, '.nokey .pane-body')) return;
  workspace.active()?.events.flushTyping.emit();
  if (!action.whileTyping && keys !== 'Escape') selectTabbedTo(event);
  const enabled = isEnabled(action, workspace.active());
  if (!enabled && !action.whileTyping) return;
  // Monaco must not run its own undo, even when ours has nothing left.
  event.preventDefault();
  if (action.whileTyping) event.stopPropagation();
  if (enabled) runAction(action, workspace);
}

function onCopy(event: ClipboardEvent): void {
  if (isIn(event, `${TEXT_CONTROLS}, ${OVERLAYS}`) || getSelection()?.toString()) return;
  selectTabbedTo(event);
  const text = copySelection();
  if (text === undefined) return;
  event.preventDefault();
  event.clipboardData?.setData('text/plain', text);
  if (event.type === 'cut') deleteSelection();
}

function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  if (text.trim() !== '' && !isIn(event, `${TEXT_CONTROLS}, ${OVERLAYS}`)) void paste(text);
}

export function listenToKeys(workspace: Workspace): void {
  window.addEventListener('keydown', (event) => onKeyDown(workspace, event), { capture: true });
  document.addEventListener('copy', onCopy);
  document.addEventListener('cut', onCopy);
  document.addEventListener('paste', onPaste);
}
