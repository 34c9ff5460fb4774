import { getViewportForBounds, type ReactFlowInstance, type Viewport } from '@xyflow/react';
import {
  boundsOf,
  boxAround,
  centreOf,
  overlaps,
  segmentsOf,
  type Box,
  type Point,
  type Size,
} from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import { usePreferences } from '../../ui/preferences';
import type { OpenDocument } from '../../workspace/open-document';
import { currentScene, labelBox } from './scene';
import { DETAIL_ZOOM, followView } from './surroundings';

type Flow = Pick<
  ReactFlowInstance,
  'screenToFlowPosition' | 'getViewport' | 'setViewport' | 'setCenter' | 'zoomIn' | 'zoomOut'
>;

export const ZOOM = { min: 0.05, minWhenLarge: 0.0005, max: 2, readable: 0.8 };
const REST_MS = 150;
/** The pixels along the sides that do not count as in view. The toolbars lie at the top and the bottom. */
const RIM = { x: 12, y: 60 };

/** The mounted canvas of a document. */
interface View {
  flow?: Flow;
  size: Size;
  restTimer?: number;
}

const createView = (): View => ({ size: { width: 0, height: 0 } });
const viewOf = (doc: OpenDocument): View => doc.part(createView);

const currentViewport = (doc: OpenDocument): Viewport => viewOf(doc).flow?.getViewport() ?? { x: 0, y: 0, zoom: 1 };
export const currentZoom = (doc: OpenDocument): number => currentViewport(doc).zoom;

export function visibleArea(doc: OpenDocument, { x, y, zoom } = currentViewport(doc)): Box {
  const { size } = viewOf(doc);
  return { x: -x / zoom, y: -y / zoom, width: size.width / zoom, height: size.height / zoom };
}

export function onViewportChange(doc: OpenDocument, viewport: Viewport): void {
  const view = viewOf(doc);
  followView(doc, visibleArea(doc, viewport), viewport.zoom, false);
  clearTimeout(view.restTimer);
  view.restTimer = window.setTimeout(() => followView(doc, visibleArea(doc), currentZoom(doc), true), REST_MS);
}

/** For the canvas element's `ref`. What is in the middle stays there when a pane beside it is resized. */
export function watchSize(doc: OpenDocument, element: HTMLElement): () => void {
  const view = viewOf(doc);
  view.size = { width: element.clientWidth, height: element.clientHeight };
  const observer = new ResizeObserver(() => {
    const [old, { x, y, zoom }] = [view.size, currentViewport(doc)];
    const size = { width: element.clientWidth, height: element.clientHeight };
    view.size = size;
    if (size.width === old.width && size.height === old.height) return;
    void view.flow?.setViewport({ x: x + (size.width - old.width) / 2, y: y + (size.height - old.height) / 2, zoom });
  });
  observer.observe(element);
  return () => observer.disconnect();
}

export function attachFlow(doc: OpenDocument, flow: Flow): void {
  viewOf(doc).flow = flow;
  fitDiagram(doc);
  onViewportChange(doc, currentViewport(doc));
}

export const toCanvas = (doc: OpenDocument, { clientX, clientY }: { clientX: number; clientY: number }): Point =>
  viewOf(doc).flow?.screenToFlowPosition({ x: clientX, y: clientY }) ?? { x: 0, y: 0 };

export const zoomIn = (doc: OpenDocument): void => void viewOf(doc).flow?.zoomIn();
export const zoomOut = (doc: OpenDocument): void => void viewOf(doc).flow?.zoomOut();
export const centreOn = (doc: OpenDocument, { x, y }: Point, zoom = currentZoom(doc)): void =>
  void viewOf(doc).flow?.setCenter(x, y, { zoom });

/** Takes in routes and labels too, which may reach beyond the cards. */
export function fitDiagram(doc: OpenDocument): void {
  const scene = currentScene(doc);
  const lines = scene.diagram.lines.flatMap((line) =>
    [...segmentsOf(scene.routes.get(line.key)?.points ?? []), labelBox(scene, line) ?? []].flat(),
  );
  const bounds = boundsOf([...scene.boxes.values(), ...lines]);
  if (!bounds) return;
  // The tools and the minimap lie over the bottom of the canvas.
  const padding = { x: '24px', top: '60px', bottom: usePreferences.getState().showMinimap ? '92px' : '60px' } as const;
  const least = scene.isLarge ? ZOOM.minWhenLarge : ZOOM.min;
  const { flow, size } = viewOf(doc);
  void flow?.setViewport(getViewportForBounds(bounds, size.width, size.height, least, 1, padding));
}

function boxOf(doc: OpenDocument, key: ElementKey): Box | undefined {
  const { boxes, routes } = currentScene(doc);
  const route = routes.get(key);
  const middle = route?.label ?? route?.points[route.points.length >> 1];
  return boxes.get(key) ?? (middle && boxAround(middle, { width: 80, height: 40 }));
}

/** How far a stretch of the view must move to take in a stretch of the box. */
const shiftFor = (start: number, length: number, viewStart: number, viewLength: number): number =>
  Math.min(start - viewStart, Math.max(0, start + length - viewStart - viewLength));

/** Pans just enough for an element at the rim, centres one that is further off, and zooms in if it could not be read. */
export function bringIntoView(doc: OpenDocument, key: ElementKey): void {
  const box = boxOf(doc, key);
  if (!box) return;
  const [view, zoom] = [visibleArea(doc), currentZoom(doc)];
  if (zoom < DETAIL_ZOOM) return centreOn(doc, centreOf(box), ZOOM.readable);
  if (!overlaps(view, box, box.height)) return centreOn(doc, centreOf(box));
  const centre = centreOf(view);
  const clear = boxAround(centre, { width: view.width - (2 * RIM.x) / zoom, height: view.height - (2 * RIM.y) / zoom });
  const [x, y] = [shiftFor(box.x, box.width, clear.x, clear.width), shiftFor(box.y, box.height, clear.y, clear.height)];
  if (x !== 0 || y !== 0) centreOn(doc, { x: centre.x + x, y: centre.y + y });
}
