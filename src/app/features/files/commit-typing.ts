/** Some fields give the document their text only when they are left, and a save must not miss it. */
export function commitFocusedField(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest('[data-own-undo]')) focused.blur();
}
