import { guardStrayClicks } from './stray-clicks';

/** Buttons for which a second press is what the user wants: those that toggle, and those marked so, such as zoom. */
const REPEATABLE = '[data-repeatable], [aria-pressed], [aria-expanded], [role="switch"]';

/** After the first click of a double click, another button may lie under the pointer, or the work is done already. */
function dropSecondClick(event: MouseEvent): void {
  const button = event.target instanceof Element ? event.target.closest('button') : null;
  if (event.detail < 2 || !button || button.matches(REPEATABLE)) return;
  event.preventDefault();
  event.stopPropagation();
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
  guardStrayClicks();
  window.addEventListener('click', dropSecondClick, { capture: true });
  window.addEventListener('keydown', dropComposingKey, { capture: true });
}
