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
import { currentScene, labelBox, type Scene } from './scene';
import { DETAIL_ZOOM, followView, holds } from './surroundings';

type Flow = Pick<ReactFlowInstance, 'screenToFlowPosition' | 'setViewport' | 'setCenter' | 'zoomIn' | 'zoomOut'>;

export const ZOOM = { min: 0.05, minWhenLarge: 0.0005, max: 2, readable: 0.8 };
const REST_MS = 150;
/** The pixels along the sides that do not count as in view. The toolbars lie at the top and the bottom. */
const RIM = { x: 24, y: 60 };

/** A selection opens the inspector over this much of the right side. A fit keeps clear of it if that costs no zoom. */
const INSPECTOR_WIDTH = 324;

export const MINIMAP_SIZE = { width: 108, height: 72 };

export type ScreenPoint = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** The canvas of a document. It outlasts the element, so that a canvas which was put away comes back as it was. */
interface View {
  flow?: Flow;
  /** Its place in the window. */
  frame: Box;
  viewport?: Viewport;
  /** A fit was asked for while there was no canvas to do it in. */
  owesFit: boolean;
  restTimer?: number;
}

const createView = (): View => ({ frame: { x: 0, y: 0, width: 0, height: 0 }, owesFit: true });
const viewOf = (doc: OpenDocument): View => doc.part(createView);

const currentViewport = (doc: OpenDocument): Viewport => viewOf(doc).viewport ?? { x: 0, y: 0, zoom: 1 };
export const currentZoom = (doc: OpenDocument): number => currentViewport(doc).zoom;

export function visibleArea(doc: OpenDocument, viewport = currentViewport(doc)): Box {
  return areaShown(viewport, viewOf(doc).frame);
}

/** The part of the diagram that a canvas of this size shows. */
export function areaShown({ x, y, zoom }: Viewport, { width, height }: Size): Box {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

export function onViewportChange(doc: OpenDocument, viewport: Viewport): void {
  const view = viewOf(doc);
  if (view.flow) view.viewport = viewport;
  followView(doc, visibleArea(doc, viewport), viewport.zoom, false);
  clearTimeout(view.restTimer);
  view.restTimer = window.setTimeout(() => followView(doc, visibleArea(doc), currentZoom(doc), true), REST_MS);
}

/** Keeps the picture where it is in the window when a pane beside the canvas opens, closes or is resized. */
function followFrame(doc: OpenDocument, element: HTMLElement): void {
  const view = viewOf(doc);
  const { x, y, width, height } = element.getBoundingClientRect();
  if (width === 0 || height === 0) return;
  const [old, viewport] = [view.frame, view.viewport];
  const whole = currentScene(doc).isLarge ? undefined : boundsOf(partsOf(currentScene(doc)));
  const wasWhole = whole && holds(visibleArea(doc), whole);
  view.frame = { x, y, width, height };
  if (view.owesFit || !viewport) return fitDiagram(doc);
  moveView(doc, { ...viewport, x: viewport.x + old.x - x, y: viewport.y + old.y - y });
  if (width >= old.width && height >= old.height) return;

  function keepInView(): void {
    // With the pointer elsewhere nothing is being aimed at, so a picture that was whole may slide to stay whole.
    if (wasWhole && doc.state().selection.length === 0 && !element.matches(':hover')) {
      const room = clearArea(doc);
      if (whole.width <= room.width && whole.height <= room.height) panToShow(doc, whole);
      else fitDiagram(doc);
    }
    const { selection } = doc.state();
    const box = boundsOf(selection.flatMap((key) => boxOf(doc, key) ?? []));
    const seen = viewport && { ...visibleArea(doc, viewport), ...scaled(old, 1 / viewport.zoom) };
    if (!box || !seen) return;
    if (selection.length === 1 && overlaps(box, seen)) panToShow(doc, box);
    else if (selection.length > 1 && holds(seen, box)) showAll(doc, selection);
  }
  // The press that selected a card may go on to drag it.
  if (element.matches(':active')) window.addEventListener('pointerup', () => setTimeout(keepInView), { once: true });
  else keepInView();
}

const scaled = ({ width, height }: Size, factor: number): Size => ({ width: width * factor, height: height * factor });

function moveView(doc: OpenDocument, viewport: Viewport): void {
  const view = viewOf(doc);
  view.viewport = viewport;
  void view.flow?.setViewport(viewport);
  onViewportChange(doc, viewport);
}

/** For the canvas element's `ref`. */
export function watchSize(doc: OpenDocument, element: HTMLElement): () => void {
  const observer = new ResizeObserver(() => followFrame(doc, element));
  observer.observe(element);
  return () => {
    observer.disconnect();
    viewOf(doc).flow = undefined;
  };
}

export function attachFlow(doc: OpenDocument, flow: Flow): void {
  const view = viewOf(doc);
  view.flow = flow;
  if (view.owesFit) fitDiagram(doc);
  if (view.viewport) moveView(doc, view.viewport);
}

export const toCanvas = (doc: OpenDocument, { clientX, clientY }: ScreenPoint): Point =>
  viewOf(doc).flow?.screenToFlowPosition({ x: clientX, y: clientY }) ?? { x: 0, y: 0 };

export function toScreen(doc: OpenDocument, point: Point): Point {
  const [{ frame }, { x, y, zoom }] = [viewOf(doc), currentViewport(doc)];
  return { x: frame.x + x + point.x * zoom, y: frame.y + y + point.y * zoom };
}

/** It goes by the place, since the events of a finger or a captured pointer name the element where they began. */
export const isOverDiagram = ({ clientX, clientY }: ScreenPoint): boolean =>
  Boolean(document.elementFromPoint(clientX, clientY)?.closest('.canvas .react-flow'));

export const zoomIn = (doc: OpenDocument): void => void viewOf(doc).flow?.zoomIn();
export const zoomOut = (doc: OpenDocument): void => void viewOf(doc).flow?.zoomOut();
export const centreOn = (doc: OpenDocument, { x, y }: Point, zoom = currentZoom(doc)): void =>
  void viewOf(doc).flow?.setCenter(x, y, { zoom });

/** The cards, and the routes and labels, which may reach beyond them. */
function partsOf(scene: Scene): Box[] {
  const lines = scene.diagram.lines.flatMap((line) =>
    [...segmentsOf(scene.routes.get(line.key)?.points ?? []), labelBox(scene, line) ?? []].flat(),
  );
  return [...scene.boxes.values(), ...lines];
}

/** Shows the whole diagram between the toolbars, and clear of the minimap. */
export function fitDiagram(doc: OpenDocument): void {
  const [scene, view] = [currentScene(doc), viewOf(doc)];
  const { width, height } = view.frame;
  view.owesFit = !view.flow || width === 0;
  if (view.owesFit) return;
  const parts = partsOf(scene);
  const bounds = boundsOf(parts);
  if (!bounds) return moveView(doc, currentViewport(doc));
  const fitAbove = (bottom: number): Viewport => {
    const padding = { x: `${RIM.x}px`, top: `${RIM.y}px`, bottom: `${bottom}px` } as const;
    const least = scene.isLarge ? ZOOM.minWhenLarge : ZOOM.min;
    const centred = getViewportForBounds(bounds, width, height, least, 1, padding);
    const margin = (width - bounds.width * centred.zoom) / 2 - RIM.x;
    const isInspectorToCome =
      doc.state().selection.length === 0 && !doc.state().isReadOnly && width > 2 * INSPECTOR_WIDTH;
    const shift = isInspectorToCome ? Math.min(margin, INSPECTOR_WIDTH - margin) : 0;
    return { ...centred, x: Math.round(centred.x - Math.max(0, shift)) };
  };
  const fitted = fitAbove(RIM.y);
  const corner = { width: MINIMAP_SIZE.width + RIM.x, height: MINIMAP_SIZE.height + RIM.x };
  const underMinimap = {
    x: (width - corner.width - fitted.x) / fitted.zoom,
    y: (height - corner.height - fitted.y) / fitted.zoom,
    ...scaled(corner, 1 / fitted.zoom),
  };
  const isCovered = usePreferences.getState().showMinimap && parts.some((part) => overlaps(part, underMinimap));
  moveView(doc, isCovered ? fitAbove(corner.height) : fitted);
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

/** The part of the view that no toolbar covers. */
function clearArea(doc: OpenDocument): Box {
  const [view, zoom] = [visibleArea(doc), currentZoom(doc)];
  return boxAround(centreOf(view), {
    width: view.width - (2 * RIM.x) / zoom,
    height: view.height - (2 * RIM.y) / zoom,
  });
}

function panToShow(doc: OpenDocument, box: Box): void {
  const [clear, { x, y, zoom }] = [clearArea(doc), currentViewport(doc)];
  const dx = shiftFor(box.x, box.width, clear.x, clear.width);
  const reachesMinimap =
    usePreferences.getState().showMinimap && box.x + box.width - dx > clear.x + clear.width - MINIMAP_SIZE.width / zoom;
  const covered = reachesMinimap ? (MINIMAP_SIZE.height + RIM.x - RIM.y) / zoom : 0;
  const dy = shiftFor(box.y, box.height, clear.y, clear.height - covered);
  if (dx !== 0 || dy !== 0) moveView(doc, { x: x - dx * zoom, y: y - dy * zoom, zoom });
}

/** Brings all of some cards into view with the lines among them, and zooms out only if they would not fit. */
export function showAll(doc: OpenDocument, keys: readonly ElementKey[]): void {
  const [scene, own, room] = [currentScene(doc), new Set(keys), clearArea(doc)];
  const lines = scene.diagram.lines.filter(({ source, target }) => own.has(source) && own.has(target));
  const boxes = new Map([...scene.boxes].filter(([key]) => own.has(key)));
  const bounds = boundsOf(partsOf({ ...scene, boxes, diagram: { ...scene.diagram, lines } }));
  if (!bounds || room.width <= 0 || room.height <= 0) return;
  if (bounds.width <= room.width && bounds.height <= room.height) return panToShow(doc, bounds);
  const { width, height } = viewOf(doc).frame;
  const padding = { x: `${RIM.x}px`, y: `${RIM.y}px` } as const;
  const least = scene.isLarge ? ZOOM.minWhenLarge : ZOOM.min;
  moveView(doc, getViewportForBounds(bounds, width, height, least, currentZoom(doc), padding));
}

/** Pans just enough for an element at the rim, centres one that is further off, and zooms in if it could not be read. */
export function bringIntoView(doc: OpenDocument, key: ElementKey): void {
  const box = boxOf(doc, key);
  if (!box) return;
  if (currentZoom(doc) < DETAIL_ZOOM) centreOn(doc, centreOf(box), ZOOM.readable);
  else if (overlaps(visibleArea(doc), box, Math.max(box.width, box.height))) panToShow(doc, box);
  else centreOn(doc, centreOf(box));
}

/** Shows where a line starts, unless some of it can be seen already. A large scene might not draw the middle of it. */
export function showLine(doc: OpenDocument, key: ElementKey): void {
  const points = currentScene(doc).routes.get(key)?.points ?? [];
  const [start, clear] = [points[0], clearArea(doc)];
  if (start && !segmentsOf(points).some((segment) => overlaps(segment, clear)))
    panToShow(doc, boxAround(start, scaled(clear, 1 / 2)));
}
