import { createStore, type StoreApi } from 'zustand';
import { boxAround, centreOf, type Box } from '@core/diagram/geometry';
import type { OpenDocument } from '../../workspace/open-document';

/** The part of a large scene that is drawn: the view and a margin around it, so that most pans draw nothing anew. */
export interface Surroundings {
  readonly area: Box;
  /** The zoom that it was drawn for. */
  readonly zoom: number;
}

/** Below this zoom a card's text is too small to read, and a large scene is painted as boxes and lines. */
export const DETAIL_ZOOM = 0.45;

const SPREAD = 1.6;
const ZOOM_SLACK = 2;

const createSurroundings = (): StoreApi<Surroundings> =>
  createStore<Surroundings>(() => ({ area: { x: 0, y: 0, width: 0, height: 0 }, zoom: 1 }));

export const surroundingsOf = (doc: OpenDocument): StoreApi<Surroundings> => doc.part(createSurroundings);

export const holds = (outer: Box, inner: Box): boolean =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

/** While the view moves, what is drawn is stretched and shifted for as long as it will do. At rest it is made sharp. */
export function followView(doc: OpenDocument, view: Box, zoom: number, isAtRest: boolean): void {
  const drawn = surroundingsOf(doc).getState();
  const stretch = Math.max(zoom / drawn.zoom, drawn.zoom / zoom);
  const willDo = holds(drawn.area, view) && (isAtRest ? stretch < 1.01 : stretch < ZOOM_SLACK);
  if (willDo) return;
  surroundingsOf(doc).setState({
    area: boxAround(centreOf(view), { width: view.width * SPREAD, height: view.height * SPREAD }),
    zoom,
  });
}
