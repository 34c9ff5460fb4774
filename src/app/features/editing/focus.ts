import type { ElementKey } from '@core/model/model';
import { showPane } from '../../workspace/panes';
import { CANVAS, focusCanvas, isFocusIn } from '../../ui/focus';
import { select } from '../../workspace/selection';
import type { OpenDocument } from '../../workspace/open-document';

const PANES = '.header, .workspace section.pane, .canvas-pane';
/** Where the work is done in a pane, before its first button. */
const ENTRANCES = [
  '[role="tabpanel"]:not([hidden]) .code-editor [role="textbox"]',
  '.react-flow .selected',
  '.react-flow__node',
  '.pane-body :is(input, select, textarea, button):enabled',
  'button:enabled',
];

function focusPane(pane: Element | null | undefined): void {
  if (!(pane instanceof HTMLElement)) return;
  const entrance = ENTRANCES.map((selector) => pane.querySelector<HTMLElement>(selector)).find(
    (control) => control && !control.closest('[inert], [hidden]'),
  );
  if (!entrance) pane.tabIndex = -1;
  (entrance ?? pane).focus();
}

export function focusNextPane(step: 1 | -1): void {
  const panes = [...document.querySelectorAll(PANES)].filter((pane) => !pane.closest('[inert]'));
  const current = panes.findLastIndex((pane) => pane.contains(document.activeElement));
  focusPane(panes.at((current + step) % panes.length));
}

/** Runs once what has just been asked for is on the page. */
const afterDrawing = (work: () => void): void => void requestAnimationFrame(() => requestAnimationFrame(work));

export function focusInspector(doc: OpenDocument): void {
  showPane(doc, 'side');
  const control = (): HTMLElement | null =>
    document.querySelector('.inspector [data-first-focus]') ??
    document.querySelector('.inspector .pane-body :is(input, select, textarea, button):enabled');
  control()?.focus();
  if (!isFocusIn('.inspector')) afterDrawing(() => control()?.focus());
}

/** Selects an element and takes the focus to it, so that the canvas keys act on it. */
export function goToElement(doc: OpenDocument, key: ElementKey): void {
  select(doc, [key]);
  // Its card may not be drawn yet, and a key that comes before then is for the canvas too.
  focusCanvas();
  afterDrawing(() => {
    if (document.activeElement?.matches(CANVAS))
      document.querySelector<HTMLElement>('.canvas .react-flow .selected')?.focus({ preventScroll: true });
  });
}

/** The next or previous node of the text. */
export function goToNeighbour(doc: OpenDocument, step: 1 | -1): void {
  const { diagram, selection } = doc.state();
  const current = diagram.cards.findIndex(({ key }) => key === selection[0]);
  const card = diagram.cards.at((current < 0 && step < 0 ? -1 : current + step) % diagram.cards.length);
  if (card) goToElement(doc, card.key);
}
