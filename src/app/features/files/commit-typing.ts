/**
 * Some fields give the document their text only when they are left, and a save must not miss it. The editors need no
 * such help, since they answer `flushTyping`.
 */
export function commitFocusedField(): void {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || !focused.closest('[data-own-undo]') || focused.closest('.monaco-editor'))
    return;
  focused.blur();
  if (document.activeElement === document.body) focused.focus();
}
