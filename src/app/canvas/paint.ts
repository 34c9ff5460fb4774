import type { Card, Link } from '@core/layout/diagram';
import { centreOf, overlaps, type Box } from '@core/layout/geometry';
import { groupBy } from '@core/topology/lookup';
import type { ElementKey } from '@core/topology/model';
import type { Theme } from '../store/preferences';
import { tokenColour } from '../ui/token-colours';
import type { Scene } from './scene';

export interface Painting {
  readonly scene: Scene;
  readonly cards: readonly Card[];
  readonly links: readonly Link[];
  readonly area: Box;
  /** Screen pixels to one unit of the diagram. */
  readonly zoom: number;
  readonly theme: Theme;
  /** The token to ring an element with: it is selected, or has a finding. */
  readonly marks: ReadonlyMap<ElementKey, string>;
}

const NAMES_FROM_ZOOM = 0.17;

function paintLinks(context: CanvasRenderingContext2D, { scene, links, area, zoom, theme, marks }: Painting): void {
  const tokenOf = ({ key, kind, back }: Link): string =>
    marks.get(key) ?? (kind === 'error' ? 'error' : back ? 'kind-action' : 'line');
  for (const link of links) {
    const points = scene.routes.get(link.key)?.points ?? [];
    const isOutside =
      points.every(({ x }) => x < area.x) ||
      points.every(({ x }) => x > area.x + area.width) ||
      points.every(({ y }) => y < area.y) ||
      points.every(({ y }) => y > area.y + area.height);
    if (isOutside) continue;
    const isMarked = marks.has(link.key);
    context.strokeStyle = tokenColour(theme, tokenOf(link));
    context.lineWidth = Math.max(1.5, (isMarked ? 2 : 0.35) / zoom);
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
  }
}

function paintCards(context: CanvasRenderingContext2D, { scene, cards, area, zoom, theme, marks }: Painting): void {
  const shown = cards.flatMap((card) => {
    const box = scene.boxes.get(card.key);
    return box && overlaps(box, area) ? [{ card, box }] : [];
  });
  const hasNames = zoom >= NAMES_FROM_ZOOM;
  const pixel = 1 / zoom;
  Object.assign(context, {
    lineWidth: pixel,
    textAlign: 'center',
    textBaseline: 'middle',
    font: `500 ${Math.min(34, 9 * pixel)}px "Inter Variable", sans-serif`,
  });
  for (const [kind, ofKind] of groupBy(shown, ({ card }) => card.kind)) {
    context.strokeStyle = tokenColour(theme, `kind-${kind}`);
    context.fillStyle = tokenColour(theme, hasNames ? 'surface-raised' : `kind-${kind}`);
    for (const { box } of ofKind) {
      context.fillRect(box.x, box.y, Math.max(box.width, 1.5 * pixel), Math.max(box.height, 1.5 * pixel));
      if (hasNames) context.strokeRect(box.x, box.y, box.width, box.height);
    }
  }
  context.fillStyle = tokenColour(theme, 'text');
  context.lineWidth = 2 * pixel;
  for (const { card, box } of shown) {
    const [mark, { x, y }] = [marks.get(card.key), centreOf(box)];
    if (hasNames)
      context.fillText(card.name.length > 16 ? `${card.name.slice(0, 15)}…` : card.name, x, y, box.width - 12);
    if (mark === undefined) continue;
    context.strokeStyle = tokenColour(theme, mark);
    context.strokeRect(box.x - 3 * pixel, box.y - 3 * pixel, box.width + 6 * pixel, box.height + 6 * pixel);
  }
}

/** Paints an area of the scene as plain boxes and lines, filling the canvas. */
export function paint(canvas: HTMLCanvasElement, painting: Painting): void {
  const { area, zoom } = painting;
  const scale = zoom * devicePixelRatio;
  canvas.width = Math.ceil(area.width * scale);
  canvas.height = Math.ceil(area.height * scale);
  const context = canvas.getContext('2d');
  if (!context) return;
  context.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
  paintLinks(context, painting);
  paintCards(context, painting);
}
