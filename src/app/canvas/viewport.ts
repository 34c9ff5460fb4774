import { getViewportForBounds, type ReactFlowInstance } from '@xyflow/react';
import { boxesOf } from '@core/layout/arrangement';
import { boundsOf, boxAround, centreOf, overlaps, segmentsOf, type Box, type Point } from '@core/layout/geometry';
import type { ElementKey } from '@core/topology/model';
import { usePreferences } from '../store/preferences';
import { designer } from '../store/state';
import { currentRoutes } from './geometry';

type Flow = Pick<
  ReactFlowInstance,
  'screenToFlowPosition' | 'setViewport' | 'setCenter' | 'getZoom' | 'zoomIn' | 'zoomOut'
>;

export const ZOOM = { min: 0.02, max: 2, readable: 0.7 };

let canvas: { flow: Flow; element: HTMLElement } | undefined;

export function attachCanvas(flow: Flow, element: HTMLElement): void {
  canvas = { flow, element };
}

export const toCanvas = ({ clientX, clientY }: { clientX: number; clientY: number }): Point =>
  canvas?.flow.screenToFlowPosition({ x: clientX, y: clientY }) ?? { x: 0, y: 0 };

export function visibleArea(): Box {
  const { left = 0, top = 0, right = 0, bottom = 0 } = canvas?.element.getBoundingClientRect() ?? {};
  const [start, end] = [toCanvas({ clientX: left, clientY: top }), toCanvas({ clientX: right, clientY: bottom })];
  return { ...start, width: end.x - start.x, height: end.y - start.y };
}

export const zoomIn = (): void => void canvas?.flow.zoomIn();
export const zoomOut = (): void => void canvas?.flow.zoomOut();

/** Takes in routes and labels too, which may reach beyond the cards. */
export function fitDiagram(): void {
  const { diagram, arrangement } = designer();
  const routes = currentRoutes(designer());
  const lines = diagram.links.flatMap(({ key, label }) => {
    const route = routes.get(key);
    return [...segmentsOf(route?.points ?? []), ...(route?.label && label ? [boxAround(route.label, label)] : [])];
  });
  const bounds = boundsOf([...boxesOf(diagram, arrangement.positions).values(), ...lines]);
  if (!canvas || !bounds) return;
  const { clientWidth, clientHeight } = canvas.element;
  // The tools and the minimap lie over the bottom of the canvas.
  const padding = { x: '24px', top: '28px', bottom: usePreferences.getState().showMinimap ? '92px' : '60px' } as const;
  void canvas.flow.setViewport(getViewportForBounds(bounds, clientWidth, clientHeight, ZOOM.min, 1, padding));
}

function boxOf(key: ElementKey): Box | undefined {
  const state = designer();
  const card = state.diagram.cards.find((candidate) => candidate.key === key);
  const position = state.arrangement.positions.get(key);
  if (card && position) return { ...position, width: card.width, height: card.height };
  const route = currentRoutes(state).get(key);
  const middle = route?.label ?? route?.points[route.points.length >> 1];
  return middle && boxAround(middle, { width: 80, height: 40 });
}

/** Pans only if the element is not in view already, and zooms in only if nothing could be read. */
export function bringIntoView(key: ElementKey): void {
  const box = boxOf(key);
  if (!canvas || !box) return;
  const view = visibleArea();
  const inner = {
    x: view.x + box.width,
    y: view.y + box.height,
    width: view.width - 2 * box.width,
    height: view.height - 2 * box.height,
  };
  const zoom = canvas.flow.getZoom();
  const isTiny = zoom < ZOOM.readable / 2;
  if (overlaps(inner, box) && !isTiny) return;
  const { x, y } = centreOf(box);
  void canvas.flow.setCenter(x, y, { zoom: isTiny ? ZOOM.readable : zoom });
}
