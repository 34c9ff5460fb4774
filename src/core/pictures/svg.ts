import { counted } from '../base/text/wording';
import type { Line } from '../diagram/diagram';
import { extentOf } from '../diagram/fit';
import { FRAME, FRAME_TYPE, placedFrames, type PlacedFrame } from '../diagram/frames';
import { boundsOfPoints, headTransform, roundedPath, type Box, type Point } from '../diagram/geometry';
import { LABEL, labelTypeOf } from '../diagram/labels';
import { strokeOf } from '../diagram/look';
import type { Placed } from '../diagram/routes';
import type { ElementKey } from '../model/model';
import { printMarkup, tag, type Markup } from './markup';
import type { Palette, Token } from './palette';
import type { Mark, Picture } from './picture';
import { drawCard, GHOST_OPACITY, MARK_TOKENS, riskSign } from './svg-card';
import { drawFootnotes, drawSticky } from './svg-notes';
import { FONT, textRow } from './svg-text';

const MARGIN = 32;

export interface Drawing {
  readonly content: Markup;
  /** All of it, with a margin. */
  readonly bounds: Box;
  /** Where each card is, and each line's label or else its line. */
  readonly boxes: ReadonlyMap<ElementKey, Box>;
}

const tokenOf = (line: Line, mark: Mark | undefined): Token =>
  mark ? MARK_TOKENS[mark.tone][0] : strokeOf(line).colour;

function drawLine(line: Line, points: readonly Point[], mark: Mark | undefined, colour: Palette): Markup {
  const { dashes, width, strength, head } = strokeOf(line);
  const [stroke, isGhost] = [colour(tokenOf(line, mark)), mark?.tone === 'removed'];
  const opacity = isGhost ? GHOST_OPACITY : strength < 1 && strength;
  return tag(
    'g',
    { class: 'edge', 'data-key': line.key, 'data-mark': mark?.tone, stroke, opacity },
    tag('path', {
      d: roundedPath(points),
      fill: 'none',
      'stroke-width': mark && !isGhost ? 2.5 : width,
      'stroke-dasharray': isGhost ? '4 5' : dashes,
    }),
    tag('path', { d: head, fill: stroke, transform: headTransform(points) }),
  );
}

function drawLabel(line: Line, box: Box, mark: Mark | undefined, colour: Palette): Markup {
  const stroke = colour(tokenOf(line, mark));
  const isQuiet = line.kind === 'relation' && !mark;
  const fill = colour(mark ? MARK_TOKENS[mark.tone][1] : isQuiet ? 'surface-sunken' : 'surface-raised');
  const { x, y, width, height } = box;
  const rows = line.label?.rows.map((row, index) =>
    textRow(row, x + width / 2, y + LABEL.paddingY + (index + 0.5) * LABEL.rowHeight, labelTypeOf(line), {
      fill: mark?.text && index === 0 ? stroke : colour(isQuiet ? 'text-muted' : 'text'),
      'text-decoration': mark?.tone === 'removed' && index > 0 && 'line-through',
    }),
  );
  return tag(
    'g',
    { class: 'label', 'data-key': line.key, 'data-mark': mark?.tone, 'text-anchor': 'middle' },
    tag('rect', { x, y, width, height, rx: 4, fill, stroke: !isQuiet && stroke, 'stroke-opacity': 0.55 }),
    rows,
    mark?.isRisky && riskSign({ x: x + width + 8, y: y - 3 }, colour),
  );
}

const drawFrame = ({ title, box }: PlacedFrame, colour: Palette): Markup =>
  tag(
    'g',
    { class: 'frame' },
    tag('rect', {
      ...box,
      rx: FRAME.radius,
      fill: colour('line'),
      'fill-opacity': 0.06,
      stroke: colour('border-strong'),
    }),
    textRow(title, box.x + FRAME.titleX, box.y + FRAME.titleY, FRAME_TYPE, { fill: colour('text-muted') }),
  );

/** The cards, lines and labels as the canvas shows them, in plain SVG: no style sheet, no foreign object. */
export function draw({ diagram, marks }: Picture, placed: Placed, colour: Palette): Drawing {
  const boxes = new Map(placed.boxes);
  const cards = diagram.cards.map((card) => {
    const box = boxes.get(card.key);
    return box && (card.kind === 'note' ? drawSticky : drawCard)(card, box, marks?.get(card.key), colour);
  });
  const lines: Markup[] = [];
  const labels: Markup[] = [];
  // Lines share stretches, and there a marked one must lie on top.
  const isMarked = ({ key }: Line): number => Number(marks?.has(key) ?? false);
  for (const line of diagram.lines.toSorted((a, b) => isMarked(a) - isMarked(b))) {
    const [route, mark] = [placed.routes.get(line.key), marks?.get(line.key)];
    if (!route) continue;
    lines.push(drawLine(line, route.points, mark, colour));
    if (route.labelBox) labels.push(drawLabel(line, route.labelBox, mark, colour));
    boxes.set(line.key, route.labelBox ?? boundsOfPoints(route.points));
  }
  const frames = placedFrames(diagram, placed.boxes);
  const drawn = extentOf({ ...placed, diagram }) ?? { x: 0, y: 0, width: 0, height: 0 };
  const { footnotes, extent } = drawFootnotes(diagram, placed, drawn, colour);
  const { x, y, width, height } = extent;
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
  return {
    content: tag(
      'g',
      shared,
      frames.map((frame) => drawFrame(frame, colour)),
      lines,
      cards,
      labels,
      footnotes,
    ),
    bounds,
    boxes,
  };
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

export function printSvg(picture: Picture, placed: Placed, colour: Palette, fontFaces?: string): string {
  return `${printMarkup(svgElement(picture, draw(picture, placed, colour), colour, fontFaces))}\n`;
}
