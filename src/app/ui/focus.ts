export const CANVAS = '.canvas-pane';
export const TEXT_CONTROLS = 'input:not([type="checkbox"]), textarea, select, .code-editor';
export const OVERLAYS = '[role="dialog"], [role="alertdialog"], [role="menu"]';

/** The parts of the page that keep the focus when a control inside them goes. */
export const FOCUS_REGIONS = `.pane, .header, .dialog, ${CANVAS}`;

export const isFocusIn = (selector: string): boolean => Boolean(document.activeElement?.closest(selector));
export const isFocusLost = (): boolean => document.activeElement === document.body;

/** Focuses an element that is no control. It takes no keys itself, and Tab goes on from there. */
export function holdFocus(element: HTMLElement | null | undefined): void {
  if (!element) return;
  if (!element.hasAttribute('tabindex')) {
    element.tabIndex = -1;
    element.dataset.holdsFocus = '';
  }
  element.focus({ preventScroll: true });
}

export const focusCanvas = (): void => holdFocus(document.querySelector<HTMLElement>(CANVAS));

/** The elements around a control, from the nearest out to its region. On the canvas that is the canvas alone. */
function surroundingsOf(control: Element): HTMLElement[] {
  const region = control.closest<HTMLElement>(FOCUS_REGIONS);
  if (!region || region.matches(CANVAS)) return region ? [region] : [];
  const around: HTMLElement[] = [];
  for (let next = control.parentElement; next && region.contains(next); next = next.parentElement) around.push(next);
  return around;
}

/**
 * When the focused control is removed or disabled, the nearest thing around it that is left takes the focus. It is not
 * another field, or the keys that were meant for the old one would change that.
 */
export function keepFocusNearby(): void {
  let last: { control: Element; around: readonly HTMLElement[]; isInOverlay: boolean } | undefined;
  document.addEventListener('focusin', ({ target: control }) => {
    if (control instanceof Element)
      last = { control, around: surroundingsOf(control), isInOverlay: isFocusIn(OVERLAYS) };
  });
  new MutationObserver(() => {
    if (!last || last.control.isConnected) return;
    const { around, isInOverlay } = last;
    last = undefined;
    if (!isFocusLost()) return;
    const nearest = around.find(({ isConnected }) => isConnected);
    if (nearest) holdFocus(nearest);
    // A dialog or a menu that closes gives the focus back itself.
    else if (!isInOverlay) focusCanvas();
  }).observe(document.body, { childList: true, subtree: true });
  // The browser takes the focus from a disabled control only with the next frame, so it may be enabled again in time.
  new MutationObserver(() =>
    requestAnimationFrame(() => {
      if (last?.control.matches(':disabled') && (document.activeElement === last.control || isFocusLost()))
        holdFocus(last.around[0]);
    }),
  ).observe(document.body, { attributeFilter: ['disabled'], subtree: true });
}
