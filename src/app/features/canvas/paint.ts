import { deepEqual } from 'fast-equals';
import { largestNameSize } from '@core/diagram/card-face';
import { grown } from '@core/diagram/geometry';
import { CARD_LOOKS } from '@core/diagram/look';
import { groupBy } from '@core/model/lookup';
import { tokenColour } from '../../ui/token-colours';
import type { Picture } from './picture';

const NAMES_FROM_ZOOM = 0.22;

function paintLines(context: CanvasRenderingContext2D, { lines, zoom, theme }: Picture): void {
  for (const { points, token, isMarked } of lines) {
    context.strokeStyle = tokenColour(theme, token);
    context.lineWidth = Math.max(1.5, (isMarked ? 2 : 0.35) / zoom);
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
  }
}

/** Too small for names, the cards are plain patches of their colour. */
function paintPatches(context: CanvasRenderingContext2D, { cards, zoom, theme }: Picture): void {
  const least = 1.5 / zoom;
  for (const [kind, ofKind] of groupBy(cards, (card) => card.kind)) {
    context.fillStyle = tokenColour(theme, CARD_LOOKS[kind].colour);
    for (const { box } of ofKind)
      context.fillRect(box.x, box.y, Math.max(box.width, least), Math.max(box.height, least));
  }
}

/** A card's outline, and its whole name as large as the card allows. */
function paintNamedCards(context: CanvasRenderingContext2D, { cards, zoom, theme }: Picture): void {
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle' });
  const view = context.getTransform();
  for (const { kind, nameRows, box } of cards) {
    const { colour, outline, weight = 1 } = CARD_LOOKS[kind];
    const path = new Path2D(outline(box));
    context.translate(box.x, box.y);
    context.fillStyle = tokenColour(theme, 'surface-raised');
    context.fill(path);
    context.strokeStyle = tokenColour(theme, colour);
    context.lineWidth = weight / zoom;
    context.stroke(path);
    const size = largestNameSize({ nameRows, ...box });
    context.fillStyle = tokenColour(theme, 'text');
    context.font = `600 ${size}px "Inter Variable", sans-serif`;
    nameRows.forEach((row, index) =>
      context.fillText(row, box.width / 2, box.height / 2 + (index - (nameRows.length - 1) / 2) * size * 1.1),
    );
    context.setTransform(view);
  }
}

function paintRings(context: CanvasRenderingContext2D, { cards, zoom, theme }: Picture): void {
  context.lineWidth = 2 / zoom;
  for (const { box, mark } of cards) {
    if (mark === undefined) continue;
    const { x, y, width, height } = grown(box, 3 / zoom);
    context.strokeStyle = tokenColour(theme, mark);
    context.strokeRect(x, y, width, height);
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
  (zoom >= NAMES_FROM_ZOOM ? paintNamedCards : paintPatches)(context, picture);
  paintRings(context, picture);
}
