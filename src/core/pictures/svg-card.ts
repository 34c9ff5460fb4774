import {
  Bot,
  Braces,
  CircleHelp,
  LogIn,
  ShieldCheck,
  SquareTerminal,
  UserRound,
  UsersRound,
  Workflow,
  Zap,
  CalendarClock,
  Plug,
  Database,
  Server,
  GraduationCap,
  Wrench,
  FileText,
  Webhook,
  type IconNode,
} from 'lucide';
import { kindLabel } from '../diagram/card-summary';
import type { Card } from '../diagram/diagram';
import type { Point } from '../diagram/geometry';
import { tag, type Markup } from './markup';
import type { Palette, Token } from './palette';
import { KIND_TOKENS, type Mark, type Picture } from './picture';
import { fitted, textLine, type Type } from './svg-text';

const ICONS: Record<Card['kind'], IconNode> = {
  agent: Bot,
  action: SquareTerminal,
  gate: ShieldCheck,
  human: UserRound,
  group: UsersRound,
  orchestrator: Workflow,
  missing: CircleHelp,
  trigger: Zap,
  schedule: CalendarClock,
  interface: Plug,
  store: Database,
  server: Server,
  skill: GraduationCap,
  tool: Wrench,
  file: FileText,
  hook: Webhook,
};

export const MARK_TOKENS: Record<Mark['tone'], readonly [strong: Token, soft: Token]> = {
  added: ['success', 'success-soft'],
  removed: ['error', 'error-soft'],
  changed: ['info', 'info-soft'],
};
export const GHOST_OPACITY = 0.5;

const NAME: Type = { size: 14, weight: 600 };
const DETAIL: Type = { size: 11.5 };
const SCHEMA: Type = { size: 11, isCode: true };
const FLAG: Type = { size: 10.5, weight: 600 };

function icon(shapes: IconNode, x: number, y: number, size: number, stroke: string): Markup {
  const transform = `translate(${x},${y}) scale(${(size / 24).toFixed(3)})`;
  const parts = shapes.map(([name, attributes]) => tag(name, attributes));
  return tag('g', { transform, fill: 'none', stroke, 'stroke-width': 1.8 }, parts);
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

function flag(text: string, room: number, stroke: string, fill: string, ink: string): Markup[] {
  const shown = fitted(text, FLAG, room);
  const width = Math.ceil(shown.width) + 12;
  return [
    tag('rect', { x: 10, y: -9, width, height: 17, rx: 8, fill, stroke }),
    textLine(shown.text, 10 + width / 2, -0.5, FLAG, { fill: ink, 'text-anchor': 'middle' }),
  ];
}

function face({ key, kind, name, width, height }: Card, picture: Picture, colour: Palette): Markup[] {
  const { detail, schema, schemaRole } = picture.summaryOf(key);
  const hasSchema = Boolean(schema) && kind !== 'gate';
  const middle = height / 2 - (hasSchema ? 12 : 0);
  const [tint, muted] = [colour(KIND_TOKENS[kind]), colour('text-muted')];
  const subtitle = [kindLabel(picture.format, kind), detail].filter(Boolean).join(' · ');
  const struck = picture.marks?.get(key)?.tone === 'removed' && 'line-through';
  const head = [
    tag('rect', {
      x: 11,
      y: middle - 14,
      width: 28,
      height: 28,
      rx: kind === 'gate' ? 14 : 7,
      fill: tint,
      opacity: 0.13,
    }),
    icon(ICONS[kind], 17, middle - 8, 16, tint),
    textLine(fitted(name || '(no name)', NAME, width - 56).text, 47, middle - 7.5, NAME, {
      fill: colour('text'),
      'text-decoration': struck,
    }),
    textLine(fitted(subtitle, DETAIL, width - 56).text, 47, middle + 9, DETAIL, { fill: muted }),
  ];
  if (!hasSchema) return head;
  return [
    ...head,
    tag('rect', { x: 11, y: middle + 20, width: width - 22, height: 20, rx: 5, fill: colour('surface-sunken') }),
    icon(schemaRole === 'takes' ? LogIn : Braces, 17, middle + 24, 12, muted),
    textLine(fitted(schema ?? '', SCHEMA, width - 50).text, 34, middle + 30, SCHEMA, { fill: muted }),
  ];
}

export function drawCard(card: Card, { x, y }: Point, picture: Picture, colour: Palette): Markup {
  const { key, kind, name, width, height } = card;
  const mark = picture.marks?.get(key);
  const [strong, soft] = mark ? MARK_TOKENS[mark.tone] : [];
  const { file, isEntry } = picture.summaryOf(key);
  const note = file ?? (isEntry ? 'Entry' : undefined);
  const isGhost = mark?.tone === 'removed';
  const outline = tag('rect', {
    width,
    height,
    rx: kind === 'gate' ? 24 : 10,
    fill: colour(isGhost ? 'surface-sunken' : kind === 'missing' ? 'error-soft' : 'surface-raised'),
    stroke: colour(strong ?? (kind === 'gate' || kind === 'missing' ? KIND_TOKENS[kind] : 'border-strong')),
    'stroke-opacity': (isGhost || (kind === 'gate' && !mark)) && 0.55,
    'stroke-width': mark && (isGhost ? 1.5 : 2),
    'stroke-dasharray': (isGhost || kind === 'missing') && '5 4',
  });
  return tag(
    'g',
    { class: 'node', 'data-key': key, 'data-mark': mark?.tone, transform: `translate(${x},${y})` },
    tag('title', {}, mark?.text ? `${name} (${mark.text})` : name),
    outline,
    tag('g', { opacity: isGhost && GHOST_OPACITY }, face(card, picture, colour)),
    mark?.text && strong && soft
      ? flag(mark.text, width - 48, colour(strong), colour(soft), colour(strong))
      : note && flag(note, 120, colour('border-strong'), colour('surface-raised'), colour('text-muted')),
    mark?.isRisky && riskSign({ x: width - 8, y: 0 }, colour),
  );
}
