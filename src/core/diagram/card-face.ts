// The measures of a card. The canvas, the far-out view and the SVG all place a card's parts by these.
import type { Badge, Card, CardKind } from './diagram';
import type { Box, Size } from './geometry';
import { textWidth, wrapped, type Type } from './text';

export const NAME_TYPE: Type = { size: 16, weight: 600 };
export const SUBTITLE_TYPE: Type = { size: 12 };
export const FLAG_TYPE: Type = { size: 11, weight: 600 };
export const ROW_HEIGHT = { name: 19, subtitle: 15, note: 16 };

interface Build {
  readonly icon: number;
  /** Where the icon and the text begin, and what is kept free after the text. */
  readonly iconX: number;
  readonly textX: number;
  readonly paddingEnd: number;
  readonly paddingY: number;
  readonly narrowest: number;
  /** Version 0.1.0 put cards 236 apart or more, and gates 212. A card that is no wider fits where it was stored. */
  readonly widest: number;
}

const STEP: Build = { icon: 28, iconX: 10, textX: 46, paddingEnd: 12, paddingY: 7, narrowest: 160, widest: 228 };
const GATE: Build = { icon: 18, iconX: 14, textX: 37, paddingEnd: 16, paddingY: 5.5, narrowest: 112, widest: 204 };
const ASIDE: Build = { icon: 18, iconX: 10, textX: 34, paddingEnd: 14, paddingY: 5.5, narrowest: 96, widest: 228 };

const BUILDS: Partial<Record<CardKind, Build>> = {
  agent: STEP,
  action: STEP,
  group: { ...STEP, paddingEnd: 16 },
  human: { ...STEP, paddingEnd: 16 },
  orchestrator: STEP,
  missing: STEP,
  frame: { ...STEP, paddingEnd: 16 },
  gate: GATE,
};

const buildOf = (kind: CardKind): Build => BUILDS[kind] ?? ASIDE;

/** A word on a card's edge. */
export interface Flag {
  readonly role: 'start' | 'join' | 'end' | 'note';
  readonly text: string;
  /** What it means, in a sentence. */
  readonly title: string;
}

export const FLAG = { height: 16, x: 8, gap: 3, padding: 6, icon: 10 };
export const isOnTop = ({ role }: Flag): boolean => role === 'start' || role === 'join';

const flagWidth = ({ role, text }: Flag): number =>
  Math.ceil(textWidth(text, FLAG_TYPE)) + 2 * FLAG.padding + (role === 'note' ? 0 : FLAG.icon + 2);

/** Flags end this far before the middle of their edge, where the lines meet the card. */
const PORT_ROOM = 8;

/** The card is as wide as its name needs, and a long name takes several rows. */
export function measureCard(
  kind: CardKind,
  name: string,
  subtitle: string | undefined,
  flags: readonly Flag[] = [],
): Size & Pick<Card, 'nameRows'> {
  const build = buildOf(kind);
  const beside = build.textX + build.paddingEnd;
  const nameRows = wrapped(name || '(no name)', NAME_TYPE, build.widest - beside);
  // A step's subtitle may be cut, so that choosing another model does not move the card's ports.
  let text = subtitle && build === ASIDE ? textWidth(subtitle, SUBTITLE_TYPE) : 0;
  for (const row of nameRows) text = Math.max(text, textWidth(row, NAME_TYPE));
  const onTop = flags
    .filter(isOnTop)
    .reduce((sum, flag) => sum + flagWidth(flag) + FLAG.gap, FLAG.x + PORT_ROOM - FLAG.gap);
  const width = Math.min(build.widest, Math.max(build.narrowest, text + beside + 2, 2 * onTop));
  const height = nameRows.length * ROW_HEIGHT.name + (subtitle ? ROW_HEIGHT.subtitle : 0) + 2 * build.paddingY;
  // Even sizes keep the ports on whole numbers.
  return { nameRows, width: 4 * Math.ceil(width / 4), height: 2 * Math.ceil(height / 2) };
}

/** Seen from afar a card shows its name alone, in the largest type in which it stays whole. */
export function largestNameSize({ nameRows, width, height }: Pick<Card, 'nameRows' | 'width' | 'height'>): number {
  const widest = Math.max(...nameRows.map((row) => textWidth(row, { ...NAME_TYPE, size: 1 })));
  return Math.floor(Math.min(26, (width - 22) / widest, (height - 6) / (1.1 * nameRows.length)));
}

const BADGE = { size: 17, stride: 19, leastStride: 15 };
export const COUNT_TYPE: Type = { size: 9, weight: 600 };

/** A badge in its place. The last one may stand for several that have no room, and shows their count. */
export type PlacedBadge = { readonly box: Box; readonly text: string } & (Badge | { readonly count: string });

/** Along the right half of the bottom edge. */
function placedBadges({ width, height, badges = [] }: Card): PlacedBadge[] {
  const lastX = width - FLAG.x - BADGE.size;
  const room = lastX - width / 2 - PORT_ROOM;
  const places = 1 + Math.floor(room / BADGE.leastStride);
  const rest = badges.length > places ? badges.slice(places - 1) : [];
  const counted = { count: `+${rest.length}`, text: rest.map(({ text }) => text).join('. ') };
  const shown = rest.length > 0 ? [...badges.slice(0, places - 1), counted] : badges;
  const stride = Math.min(BADGE.stride, room / (shown.length - 1));
  return shown.map((badge, index) => ({
    ...badge,
    box: { x: lastX - (shown.length - 1 - index) * stride, y: height - 7, width: BADGE.size, height: BADGE.size },
  }));
}

/** Where a subtitle is too long, what tells least goes first: the kind, which the icon shows too, and then a path's folders. */
function subtitleWithin(subtitle: string, room: number): string {
  const whole = subtitle.slice(0, 120);
  const detail = whole.replace(/^[\p{L} ]+ · /u, '');
  const fitting = [whole, detail].find((text) => textWidth(text, SUBTITLE_TYPE) <= room);
  return fitting ?? detail.replace(/^\S*\/(?=[^\s/]+$)/, '');
}

/** The places of a card's parts, from its top left corner. */
export interface Face {
  readonly icon: Box;
  readonly text: Box;
  readonly flags: readonly (Flag & { readonly box: Box })[];
  readonly subtitle?: string;
  readonly badges: readonly PlacedBadge[];
}

export function faceOf(card: Card): Face {
  const { kind, width, height, nameRows, subtitle, flags = [] } = card;
  const { icon, iconX, textX, paddingEnd } = buildOf(kind);
  const textHeight =
    nameRows.length * ROW_HEIGHT.name + (subtitle ? ROW_HEIGHT.subtitle : 0) + (card.note ? ROW_HEIGHT.note : 0);
  const next = { top: FLAG.x, bottom: FLAG.x };
  const placedFlags = flags.map((flag) => {
    const edge = isOnTop(flag) ? 'top' : 'bottom';
    const y = edge === 'top' ? -FLAG.height + 6 : height - 6;
    const box = {
      x: next[edge],
      y,
      width: Math.min(flagWidth(flag), width - FLAG.x - next[edge]),
      height: FLAG.height,
    };
    next[edge] += box.width + FLAG.gap;
    return { ...flag, box };
  });
  const room = width - textX - paddingEnd;
  return {
    icon: { x: iconX, y: (height - icon) / 2, width: icon, height: icon },
    text: { x: textX, y: (height - textHeight) / 2, width: room, height: textHeight },
    flags: placedFlags,
    subtitle: subtitle && subtitleWithin(subtitle, room),
    badges: placedBadges(card),
  };
}
