import { boxesOf, type Arrangement, type Route } from '../diagram/arrangement';
import type { Line } from '../diagram/diagram';
import { boundsOf, boxAround, roundedPath, segmentsOf, type Box } from '../diagram/geometry';
import { routesOf } from '../diagram/routes';
import { counted } from '../base/text/wording';
import type { ElementKey } from '../model/model';
import { printMarkup, tag, type Markup } from './markup';
import type { Palette } from './palette';
import { strokeOf, type Mark, type Picture } from './picture';
import { drawCard, GHOST_OPACITY, MARK_TOKENS, riskSign } from './svg-card';
import { fitted, FONT, textLine, type Type } from './svg-text';

const MARGIN = 32;
const LABEL: Type = { size: 11, isCode: true };
const LINE_HEIGHT = 15;

export interface Drawing {
  readonly content: Markup;
  /** All of it, with a margin. */
  readonly bounds: Box;
  /** Where each card is, and each line's label or else its line. */
  readonly boxes: ReadonlyMap<ElementKey, Box>;
}

const tokenOf = (line: Line, mark: Mark | undefined): Parameters<Palette>[0] =>
  mark ? MARK_TOKENS[mark.tone][0] : strokeOf(line).token;

function drawLine(line: Line, { points }: Route, mark: Mark | undefined, colour: Palette): Markup | undefined {
  const [from, tip] = [points.at(-2), points.at(-1)];
  if (!from || !tip) return undefined;
  const { dashes, width } = strokeOf(line);
  const [stroke, isGhost] = [colour(tokenOf(line, mark)), mark?.tone === 'removed'];
  const angle = Math.round((Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI);
  return tag(
    'g',
    { class: 'edge', 'data-key': line.key, 'data-mark': mark?.tone, stroke, opacity: isGhost && GHOST_OPACITY },
    tag('path', {
      d: roundedPath(points),
      fill: 'none',
      'stroke-width': mark && !isGhost ? 2.5 : width,
      'stroke-dasharray': isGhost ? '4 5' : dashes,
    }),
    tag('path', { d: 'M-1,0L-9,-4L-9,4Z', fill: stroke, transform: `translate(${tip.x},${tip.y}) rotate(${angle})` }),
  );
}

function drawLabel(line: Line, box: Box, mark: Mark | undefined, colour: Palette): Markup {
  const stroke = colour(tokenOf(line, mark));
  const fill = colour(mark ? MARK_TOKENS[mark.tone][1] : 'surface-raised');
  const rows = line.label?.rows.map((row, index) =>
    textLine(
      fitted(row, LABEL, box.width).text,
      box.x + box.width / 2,
      box.y + 3 + (index + 0.5) * LINE_HEIGHT,
      LABEL,
      {
        fill: mark?.text && index === 0 ? stroke : colour('text'),
        'text-decoration': mark?.tone === 'removed' && index > 0 && 'line-through',
      },
    ),
  );
  return tag(
    'g',
    { class: 'label', 'data-key': line.key, 'data-mark': mark?.tone, 'text-anchor': 'middle' },
    tag('rect', { ...box, rx: 6, fill, stroke, 'stroke-opacity': 0.55 }),
    rows,
    mark?.isRisky && riskSign({ x: box.x + box.width + 8, y: box.y - 3 }, colour),
  );
}

/** The cards, lines and labels as the canvas shows them, in plain SVG: no style sheet, no foreign object. */
export function draw(picture: Picture, arrangement: Arrangement, colour: Palette): Drawing {
  const { diagram, marks } = picture;
  const routes = routesOf(diagram, arrangement);
  const boxes = boxesOf(diagram, arrangement.positions);
  const cards = diagram.cards.map((card) => {
    const box = boxes.get(card.key);
    return box && drawCard(card, box, picture, colour);
  });
  const extents = [...boxes.values()];
  const lines: (Markup | undefined)[] = [];
  const labels: Markup[] = [];
  for (const line of diagram.lines) {
    const [route, mark] = [routes.get(line.key), marks?.get(line.key)];
    const extent = route && boundsOf(segmentsOf(route.points));
    if (!extent) continue;
    const label = route.label && line.label && boxAround(route.label, line.label);
    lines.push(drawLine(line, route, mark, colour));
    if (label) labels.push(drawLabel(line, label, mark, colour));
    boxes.set(line.key, label ?? extent);
    extents.push(extent, label ?? extent);
  }
  const { x, y, width, height } = boundsOf(extents) ?? { x: 0, y: 0, width: 0, height: 0 };
  const bounds = {
    x: Math.floor(x) - MARGIN,
    y: Math.floor(y) - MARGIN,
    width: Math.ceil(width) + 2 * MARGIN,
    height: Math.ceil(height) + 2 * MARGIN,
  };
  const shared = {
    'font-family': FONT,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
    style: 'font-variant-ligatures:none',
  };
  return { content: tag('g', shared, lines, cards, labels), bounds, boxes };
}

/** A rectangle that points out a card or a label, clear of its flag. */
export const ringAround = ({ x, y, width, height }: Box): Box & { readonly rx: number } => ({
  x: x - 12,
  y: y - 16,
  width: width + 30,
  height: height + 28,
  rx: 16,
});

/** `fontFaces` is CSS that embeds the fonts. Without it the picture uses those of the machine that shows it. */
export function svgElement(
  picture: Picture,
  { content, bounds }: Drawing,
  colour: Palette,
  fontFaces?: string,
): Markup {
  const { x, y, width, height } = bounds;
  const label = `${picture.title}: ${counted(picture.diagram.cards.length, 'node')}`;
  return tag(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      viewBox: `${x} ${y} ${width} ${height}`,
      width,
      height,
      role: 'img',
      'aria-label': label,
    },
    fontFaces && tag('style', {}, fontFaces),
    tag('rect', { ...bounds, fill: colour('surface-sunken') }),
    content,
  );
}

export function printSvg(picture: Picture, arrangement: Arrangement, colour: Palette, fontFaces?: string): string {
  return `${printMarkup(svgElement(picture, draw(picture, arrangement, colour), colour, fontFaces))}\n`;
}
