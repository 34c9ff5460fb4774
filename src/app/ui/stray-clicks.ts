// The first click of a double click can change what lies under the pointer: it opens or closes a dialog, or the inspector
// opens and the picture makes way. The second must not act on what has come there.
import { CANVAS, OVERLAYS } from './focus';

/** Pointer events do not count clicks, so a second press is known by its time and place. */
const DOUBLE_CLICK = { ms: 500, pixels: 4 };

interface Click {
  readonly event: MouseEvent;
  readonly target: Element;
  readonly place: DOMRect;
  readonly overlay: Element | null;
  readonly openDialogs: number;
}

const countDialogs = (): number => document.querySelectorAll('.dialog').length;

const follows = (press: MouseEvent, { event }: Click): boolean =>
  press.timeStamp - event.timeStamp < DOUBLE_CLICK.ms &&
  Math.hypot(press.x - event.x, press.y - event.y) < DOUBLE_CLICK.pixels;

const hasChangedOverlays = ({ overlay, openDialogs }: Click): boolean =>
  overlay?.isConnected === false || countDialogs() > openDialogs;

/** Where the clicked point of the picture is now, if it has moved. */
function movedPoint({ event, target, place }: Click): Pick<MouseEvent, 'clientX' | 'clientY'> | undefined {
  if (!target.closest(CANVAS)) return undefined;
  const { x, y } = target.getBoundingClientRect();
  if (Math.hypot(x - place.x, y - place.y) < DOUBLE_CLICK.pixels) return undefined;
  return { clientX: event.x + x - place.x, clientY: event.y + y - place.y };
}

export function guardStrayClicks(): void {
  let last: Click | undefined;
  /** The first click, for as long as the events of a stray second one arrive. */
  let strayedFrom: Click | undefined;

  function onEvent(event: MouseEvent): void {
    const { type, target, detail } = event;
    // A click that a key or a script made has a count of 0.
    if (type.endsWith('click') && detail === 0) return;
    if (type === 'pointerdown')
      strayedFrom = last && follows(event, last) && (hasChangedOverlays(last) || movedPoint(last)) ? last : undefined;
    if (type === 'click' && target instanceof Element) {
      const [place, overlay] = [target.getBoundingClientRect(), target.closest(OVERLAYS)];
      last = { event, target, place, overlay, openDialogs: countDialogs() };
    }
    if (!strayedFrom) return;
    event.stopImmediatePropagation();
    // A cancelled `pointerdown` would hide the `mousedown`, which is the one that moves the focus.
    if (type !== 'pointerdown') event.preventDefault();
    const point = type === 'dblclick' && movedPoint(strayedFrom);
    if (point) strayedFrom.target.dispatchEvent(new MouseEvent(type, { bubbles: true, ...point }));
  }

  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'click', 'dblclick'] as const)
    window.addEventListener(type, onEvent, { capture: true });
  window.addEventListener('keydown', () => (last = undefined), { capture: true });
}
