import { OVERLAYS } from './focus';

/** Buttons for which a second press is what the user wants: those that toggle, and those marked so, such as zoom. */
const REPEATABLE = '[data-repeatable], [aria-pressed], [aria-expanded], [role="switch"]';

/** After the first click of a double click, another button may lie under the pointer, or the work is done already. */
function dropSecondClick(event: MouseEvent): void {
  const button = event.target instanceof Element ? event.target.closest('button') : null;
  if (event.detail < 2 || !button || button.matches(REPEATABLE)) return;
  event.preventDefault();
  event.stopPropagation();
}

const DOUBLE_CLICK = { ms: 500, pixels: 4 };

/**
 * When the first click of a double click closes a dialog or a menu, the second would land on what lay behind it.
 * Pointer events do not count clicks, so it is known by its time and place.
 */
function dropClickBehindOverlay(): void {
  let first: { event: MouseEvent; overlay: Element | null } | undefined;
  let isSecond = false;
  function onEvent(event: MouseEvent): void {
    if (event.type === 'pointerdown')
      isSecond =
        first?.overlay?.isConnected === false &&
        event.timeStamp - first.event.timeStamp < DOUBLE_CLICK.ms &&
        Math.hypot(event.x - first.event.x, event.y - first.event.y) < DOUBLE_CLICK.pixels;
    // A click that a key made has a count of 0.
    if (event.type === 'click' && event.detail === 0) return;
    if (event.type === 'click' && event.target instanceof Element)
      first = { event, overlay: event.target.closest(OVERLAYS) };
    if (!isSecond) return;
    if (event.type !== 'pointerdown') event.preventDefault();
    event.stopImmediatePropagation();
  }
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'click', 'dblclick'] as const)
    window.addEventListener(type, onEvent, { capture: true });
}

/** Safari ends the composition before it sends the key, which then shows only by this code. */
const KEY_CODE_OF_COMPOSING = 229;

/** The Enter or Escape that ends a composition belongs to the input method. Monaco sees to that itself. */
function dropComposingKey(event: KeyboardEvent): void {
  const isComposing = event.isComposing || event.keyCode === KEY_CODE_OF_COMPOSING;
  const isInMonaco = event.target instanceof Element && event.target.closest('.monaco-editor') !== null;
  if (isComposing && !isInMonaco) event.stopImmediatePropagation();
}

/** Keeps input that the user did not mean as a command from every control of the page. */
export function guardInput(): void {
  dropClickBehindOverlay();
  window.addEventListener('click', dropSecondClick, { capture: true });
  window.addEventListener('keydown', dropComposingKey, { capture: true });
}
