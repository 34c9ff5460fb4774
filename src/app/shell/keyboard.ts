import { drawnKeyOf } from '../features/canvas/elements';
import { copySelection, paste } from '../features/editing/clipboard';
import { deleteWhatWasCopied } from '../features/editing/delete';
import { openUnlessDocument } from '../features/files/open';
import { CANVAS, holdFocus, isFocusIn, OVERLAYS, TEXT_CONTROLS } from '../ui/focus';
import { isEnabled, keysOf, runAction, type Action } from '../workspace/actions/action';
import type { OpenDocument } from '../workspace/open-document';
import { hasUnsavedTab, saveAll } from '../workspace/saving/save-all';
import { select } from '../workspace/selection';
import type { Workspace } from '../workspace/workspace';
import { ACTIONS } from './features';

/** Text that is not in the document yet has the browser's own undo. */
const OWN_UNDO = '[data-own-undo], .find-widget, .rename-box';

const isFocusOnCanvas = (): boolean => isFocusIn(CANVAS) && !isFocusIn(`${TEXT_CONTROLS}, ${OVERLAYS}`);
const isUndoOrRedo = ({ id }: Action): boolean => id === 'edit.undo' || id === 'edit.redo';

/** A dialog hides the document, so an undo behind it would go unseen, unless the dialog shows what it changes. */
const isDocumentHidden = (): boolean => isFocusIn('[role="dialog"]:not([data-edits-document]), [role="alertdialog"]');

function takesKeysHere(action: Action): boolean {
  if (action.whileTyping) return !isUndoOrRedo(action) || !isFocusIn(OWN_UNDO);
  if (action.outsideCanvas || action.withoutDocument) return !isFocusIn(`${TEXT_CONTROLS}, ${OVERLAYS}`);
  return isFocusOnCanvas();
}

/** The count of selections when Tab last moved the focus. */
const lastTab = (): { selectionCount?: number } => ({});

/** Tab leaves the selection alone, on its way to the inspector. But a key pressed on a card is meant for that card. */
function selectTabbedTo(doc: OpenDocument): void {
  const { selection, selectionCount } = doc.state();
  const key = doc.part(lastTab).selectionCount === selectionCount ? drawnKeyOf(document.activeElement) : undefined;
  if (key !== undefined && !selection.includes(key)) select(doc, [key], 'canvas');
}

function onKeyDown(workspace: Workspace, event: KeyboardEvent): void {
  const [doc, keys] = [workspace.active(), keysOf(event)];
  if (doc && event.key === 'Tab') doc.part(lastTab).selectionCount = doc.state().selectionCount;
  const action = ACTIONS.find((candidate) => candidate.keys?.includes(keys));
  if (!action || event.isComposing || !takesKeysHere(action)) return;
  doc?.events.flushTyping.emit();
  if (doc && !action.whileTyping && keys !== 'Escape') selectTabbedTo(doc);
  const enabled = isEnabled(action, doc) && !(isUndoOrRedo(action) && isDocumentHidden());
  if (!enabled && !action.whileTyping) return;
  // Monaco must not run its own undo, even when ours has nothing left.
  event.preventDefault();
  if (action.whileTyping) event.stopPropagation();
  if (enabled) runAction(action, workspace);
  // A folder's list shows no document, but it shows the unsaved changes of its tabs.
  else if (action.id === 'file.save' && hasUnsavedTab(workspace)) void saveAll(workspace);
}

function onCopy(doc: OpenDocument | undefined, event: ClipboardEvent): void {
  if (!doc || !isFocusOnCanvas()) return;
  selectTabbedTo(doc);
  const text = copySelection(doc);
  if (text === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  event.clipboardData?.setData('text/plain', text);
  if (event.type === 'cut') deleteWhatWasCopied(doc);
}

function onPaste(workspace: Workspace, event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const isForUs = workspace.active() ? isFocusOnCanvas() : !isFocusIn(`${TEXT_CONTROLS}, ${OVERLAYS}`);
  if (text.trim() === '' || !isForUs) return;
  event.preventDefault();
  event.stopPropagation();
  if (!openUnlessDocument(workspace, text)) paste(workspace, text);
}

/** A press on the canvas gives it the keys, and never selects the page's text, as Shift would from the last caret. */
function onPress(event: MouseEvent): void {
  const target = event.target instanceof Element ? event.target : undefined;
  const canvas = target?.closest<HTMLElement>(CANVAS);
  if (!canvas || target?.closest(`${TEXT_CONTROLS}, ${OVERLAYS}`)) return;
  getSelection()?.removeAllRanges();
  if (!isFocusOnCanvas()) holdFocus(canvas);
}

export function listenToKeys(workspace: Workspace): void {
  // Ahead of every control, since Firefox aims clipboard events at the last caret and not at the focus.
  const first = { capture: true };
  window.addEventListener('keydown', (event) => onKeyDown(workspace, event), first);
  window.addEventListener('copy', (event) => onCopy(workspace.active(), event), first);
  window.addEventListener('cut', (event) => onCopy(workspace.active(), event), first);
  window.addEventListener('paste', (event) => onPaste(workspace, event), first);
  window.addEventListener('pointerdown', onPress, first);
}
