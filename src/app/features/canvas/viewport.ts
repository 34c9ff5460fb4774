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

let flow: Flow | undefined;
let size: Size = { width: 0, height: 0 };
let resting: number | undefined;

const currentViewport = (): Viewport => flow?.getViewport() ?? { x: 0, y: 0, zoom: 1 };
export const currentZoom = (): number => currentViewport().zoom;

export function visibleArea({ x, y, zoom } = currentViewport()): Box {
  return { x: -x / zoom, y: -y / zoom, width: size.width / zoom, height: size.height / zoom };
}

export function onViewportChange(viewport: Viewport): void {
  followView(visibleArea(viewport), viewport.zoom, false);
  clearTimeout(resting);
  resting = window.setTimeout(() => followView(visibleArea(), currentZoom(), true), REST_MS);
}

/** For the canvas element's `ref`. What is in the middle stays there when a pane beside it is resized. */
export function watchSize(element: HTMLElement | null): (() => void) | undefined {
  if (!element) return undefined;
  size = { width: element.clientWidth, height: element.clientHeight };
  const observer = new ResizeObserver(() => {
    const [old, { x, y, zoom }] = [size, currentViewport()];
    size = { width: element.clientWidth, height: element.clientHeight };
    if (size.width === old.width && size.height === old.height) return;
    void flow?.setViewport({ x: x + (size.width - old.width) / 2, y: y + (size.height - old.height) / 2, zoom });
  });
  observer.observe(element);
  return () => observer.disconnect();
}

export function attachFlow(instance: Flow): void {
  flow = instance;
  fitDiagram();
  onViewportChange(currentViewport());
}

export const toCanvas = ({ clientX, clientY }: { clientX: number; clientY: number }): Point =>
  flow?.screenToFlowPosition({ x: clientX, y: clientY }) ?? { x: 0, y: 0 };

export const zoomIn = (): void => void flow?.zoomIn();
export const zoomOut = (): void => void flow?.zoomOut();
export const centreOn = ({ x, y }: Point, zoom = currentZoom()): void => void flow?.setCenter(x, y, { zoom });

/** Takes in routes and labels too, which may reach beyond the cards. */
export function fitDiagram(): void {
  const scene = currentScene();
  const lines = scene.diagram.lines.flatMap((line) =>
    [...segmentsOf(scene.routes.get(line.key)?.points ?? []), labelBox(scene, line) ?? []].flat(),
  );
  const bounds = boundsOf([...scene.boxes.values(), ...lines]);
  if (!bounds) return;
  // The tools and the minimap lie over the bottom of the canvas.
  const padding = { x: '24px', top: '60px', bottom: usePreferences.getState().showMinimap ? '92px' : '60px' } as const;
  const least = scene.isLarge ? ZOOM.minWhenLarge : ZOOM.min;
  void flow?.setViewport(getViewportForBounds(bounds, size.width, size.height, least, 1, padding));
}

function boxOf(key: ElementKey): Box | undefined {
  const { boxes, routes } = currentScene();
  const route = routes.get(key);
  const middle = route?.label ?? route?.points[route.points.length >> 1];
  return boxes.get(key) ?? (middle && boxAround(middle, { width: 80, height: 40 }));
}

/** How far a stretch of the view must move to take in a stretch of the box. */
const shiftFor = (start: number, length: number, viewStart: number, viewLength: number): number =>
  Math.min(start - viewStart, Math.max(0, start + length - viewStart - viewLength));

/** Pans just enough for an element at the rim, centres one that is further off, and zooms in if it could not be read. */
export function bringIntoView(key: ElementKey): void {
  const box = boxOf(key);
  if (!box) return;
  const [view, zoom] = [visibleArea(), currentZoom()];
  if (zoom < DETAIL_ZOOM) return centreOn(centreOf(box), ZOOM.readable);
  if (!overlaps(view, box, box.height)) return centreOn(centreOf(box));
  const centre = centreOf(view);
  const clear = boxAround(centre, { width: view.width - (2 * RIM.x) / zoom, height: view.height - (2 * RIM.y) / zoom });
  const [x, y] = [shiftFor(box.x, box.width, clear.x, clear.width), shiftFor(box.y, box.height, clear.y, clear.height)];
  if (x !== 0 || y !== 0) centreOn({ x: centre.x + x, y: centre.y + y });
}
