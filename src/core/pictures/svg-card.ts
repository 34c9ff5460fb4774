import type { IconNode } from 'lucide';
import {
  COUNT_TYPE,
  faceOf,
  FLAG,
  FLAG_TYPE,
  isOnTop,
  NAME_TYPE,
  ROW_HEIGHT,
  SUBTITLE_TYPE,
  type Face,
  type PlacedBadge,
} from '../diagram/card-face';
import { isSatellite, type Card } from '../diagram/diagram';
import { centreOf, type Point } from '../diagram/geometry';
import { badgeColour, CARD_LOOKS, FLAG_LOOKS, ICONS } from '../diagram/look';
import { fitted, textWidth } from '../diagram/text';
import { tag, type Content, type Markup } from './markup';
import type { Palette, Token } from './palette';
import type { Mark } from './picture';
import { drawNoteRow } from './svg-notes';
import { textRow } from './svg-text';

export const MARK_TOKENS: Record<Mark['tone'], readonly [strong: Token, soft: Token]> = {
  added: ['success', 'success-soft'],
  removed: ['error', 'error-soft'],
  changed: ['info', 'info-soft'],
};
export const GHOST_OPACITY = 0.5;

function icon(shapes: IconNode, { x, y }: Point, size: number, stroke: string, fill = 'none'): Markup {
  const transform = `translate(${x - size / 2},${y - size / 2}) scale(${(size / 24).toFixed(3)})`;
  const parts = shapes.map(([name, attributes]) => tag(name, attributes));
  return tag('g', { transform, fill, stroke, 'stroke-width': size < 14 ? 2.4 : 1.8 }, parts);
}

/** A warning triangle around a point. */
export function riskSign({ x, y }: Point, colour: Palette): Markup {
  const outline = { fill: colour('warning'), stroke: colour('surface-sunken'), 'paint-order': 'stroke' };
  return tag(
    'g',
    { transform: `translate(${x},${y})`, class: 'risk-sign' },
    tag('title', {}, 'Risky'),
    tag('path', { d: 'M0,-11L11.5,9H-11.5Z', ...outline, 'stroke-width': 4 }),
    tag('path', { d: 'M0,-3.5V1.5M0,5.2v.1', stroke: colour('surface'), 'stroke-width': 2.2 }),
  );
}

function drawFlag({ role, text, title, box }: Face['flags'][number], colour: Palette): Markup {
  const look = FLAG_LOOKS[role];
  const [ink, middle] = [colour(look.isSolid ? 'surface' : look.colour), centreOf(box).y];
  const textX = box.x + FLAG.padding + (look.icon ? FLAG.icon + 2 : 0);
  return tag(
    'g',
    { class: 'flag' },
    tag('title', {}, title),
    tag('rect', {
      ...box,
      rx: box.height / 2,
      fill: colour(look.isSolid ? look.colour : 'surface-raised'),
      stroke: !look.isSolid && colour('line'),
    }),
    look.icon &&
      icon(look.icon, { x: box.x + FLAG.padding + 4, y: middle }, look.isSolid ? 8 : 10, ink, look.isSolid && ink),
    textRow(fitted(text, FLAG_TYPE, box.x + box.width - textX), textX, middle, FLAG_TYPE, { fill: ink }),
  );
}

/** A review's word on a card takes the place of the flags on its top edge. */
function drawMarkFlag({ tone, text }: Mark, room: number, colour: Palette): Content {
  const [strong, soft] = MARK_TOKENS[tone];
  const shown = fitted(text, FLAG_TYPE, room);
  const width = Math.ceil(textWidth(shown, FLAG_TYPE)) + 2 * FLAG.padding;
  return [
    tag('rect', { x: FLAG.x, y: -10, width, height: FLAG.height, rx: 8, fill: colour(soft), stroke: colour(strong) }),
    textRow(shown, FLAG.x + FLAG.padding, -2, FLAG_TYPE, { fill: colour(strong) }),
  ];
}

function drawBadge(badge: PlacedBadge, colour: Palette): Markup {
  const { box, text } = badge;
  const centre = centreOf(box);
  return tag(
    'g',
    { class: 'badge' },
    tag('title', {}, text),
    tag('rect', { ...box, rx: box.width / 2, fill: colour('surface-raised'), stroke: colour('border-strong') }),
    'count' in badge
      ? textRow(badge.count, centre.x, centre.y, COUNT_TYPE, { fill: colour('text-muted'), 'text-anchor': 'middle' })
      : icon(ICONS[badge.icon], centre, 10, colour(badgeColour(badge))),
  );
}

function drawFace(card: Card, face: Face, isStruck: boolean, colour: Palette): Content {
  const [{ kind, nameRows }, { subtitle }] = [card, face];
  const { tile, colour: token } = CARD_LOOKS[kind];
  const { x, y, width } = face.text;
  const nameType = isSatellite(kind) ? { ...NAME_TYPE, weight: 500 } : NAME_TYPE;
  return [
    tile &&
      tag('rect', {
        ...face.icon,
        rx: tile === 'solid' ? 14 : 7,
        fill: colour(token),
        opacity: tile === 'soft' && 0.13,
      }),
    icon(ICONS[kind], centreOf(face.icon), 16, colour(tile === 'solid' ? 'surface' : token)),
    nameRows.map((row, index) =>
      textRow(row, x, y + (index + 0.5) * ROW_HEIGHT.name, nameType, {
        fill: colour('text'),
        'text-decoration': isStruck && 'line-through',
      }),
    ),
    subtitle &&
      textRow(
        fitted(subtitle, SUBTITLE_TYPE, width + 4),
        x,
        y + nameRows.length * ROW_HEIGHT.name + ROW_HEIGHT.subtitle / 2,
        SUBTITLE_TYPE,
        {
          fill: colour('text-muted'),
        },
      ),
    card.note !== undefined && drawNoteRow(card.note, face.text, colour),
    face.badges.map((badge) => drawBadge(badge, colour)),
  ];
}

export function drawCard(card: Card, { x, y }: Point, mark: Mark | undefined, colour: Palette): Markup {
  const { key, kind, name, width } = card;
  const [look, face, isGhost] = [CARD_LOOKS[kind], faceOf(card), mark?.tone === 'removed'];
  const outline = look.outline(card);
  return tag(
    'g',
    { class: 'node', 'data-key': key, 'data-mark': mark?.tone, transform: `translate(${x},${y})` },
    tag('title', {}, mark?.text ? `${name} (${mark.text})` : name),
    tag('path', { d: outline, fill: colour(isGhost ? 'surface-sunken' : 'surface-raised') }),
    tag('path', {
      d: outline,
      fill: colour(look.colour),
      'fill-opacity': isGhost ? 0 : look.tint,
      stroke: colour(mark ? MARK_TOKENS[mark.tone][0] : look.colour),
      'stroke-opacity': isGhost ? 0.55 : mark ? 1 : look.edge,
      'stroke-width': mark && !isGhost ? 2 : (look.weight ?? 1.25),
      'stroke-dasharray': isGhost ? '5 4' : look.dashes,
    }),
    look.trim && tag('path', { d: look.trim(card), fill: 'none', stroke: colour(look.colour), opacity: look.edge }),
    tag(
      'g',
      { opacity: isGhost && GHOST_OPACITY },
      drawFace(card, face, isGhost, colour),
      face.flags.map((flag) => !(mark?.text && isOnTop(flag)) && drawFlag(flag, colour)),
    ),
    mark?.text && drawMarkFlag(mark, width - 48, colour),
    mark?.isRisky && riskSign({ x: width - 8, y: 0 }, colour),
  );
}
