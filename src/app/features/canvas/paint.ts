import { deepEqual } from 'fast-equals';
import { centreOf } from '@core/diagram/geometry';
import { groupBy } from '@core/model/lookup';
import { tokenColour } from '../../ui/token-colours';
import type { Picture } from './picture';

const NAMES_FROM_ZOOM = 0.17;

function paintLines(context: CanvasRenderingContext2D, { lines, zoom, theme }: Picture): void {
  for (const { points, token, isMarked } of lines) {
    context.strokeStyle = tokenColour(theme, token);
    context.lineWidth = Math.max(1.5, (isMarked ? 2 : 0.35) / zoom);
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
  }
}

function paintCards(context: CanvasRenderingContext2D, { cards, zoom, theme }: Picture): void {
  const hasNames = zoom >= NAMES_FROM_ZOOM;
  const pixel = 1 / zoom;
  Object.assign(context, {
    lineWidth: pixel,
    textAlign: 'center',
    textBaseline: 'middle',
    font: `500 ${Math.min(34, 9 * pixel)}px "Inter Variable", sans-serif`,
  });
  for (const [kind, ofKind] of groupBy(cards, (card) => card.kind)) {
    context.strokeStyle = tokenColour(theme, `kind-${kind}`);
    context.fillStyle = tokenColour(theme, hasNames ? 'surface-raised' : `kind-${kind}`);
    for (const { box } of ofKind) {
      context.fillRect(box.x, box.y, Math.max(box.width, 1.5 * pixel), Math.max(box.height, 1.5 * pixel));
      if (hasNames) context.strokeRect(box.x, box.y, box.width, box.height);
    }
  }
  context.fillStyle = tokenColour(theme, 'text');
  context.lineWidth = 2 * pixel;
  for (const { name, box, mark } of cards) {
    const { x, y } = centreOf(box);
    if (hasNames) context.fillText(name.length > 16 ? `${name.slice(0, 15)}…` : name, x, y, box.width - 12);
    if (mark === undefined) continue;
    context.strokeStyle = tokenColour(theme, mark);
    context.strokeRect(box.x - 3 * pixel, box.y - 3 * pixel, box.width + 6 * pixel, box.height + 6 * pixel);
  }
}

const painted = new WeakMap<HTMLCanvasElement, Picture>();

/** Paints plain boxes and lines, filling the canvas, unless it shows them already. */
export function paint(canvas: HTMLCanvasElement, picture: Picture): void {
  const { area, zoom } = picture;
  const scale = zoom * devicePixelRatio;
  const width = Math.ceil(area.width * scale);
  if (canvas.width === width && deepEqual(painted.get(canvas), picture)) return;
  painted.set(canvas, picture);
  canvas.width = width;
  canvas.height = Math.ceil(area.height * scale);
  const context = canvas.getContext('2d');
  if (!context) return;
  context.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
  paintLines(context, picture);
  paintCards(context, picture);
}
