// How each kind of card and line looks, for all that draws one. Colours are the names of design tokens.
import {
  Bot,
  CalendarClock,
  CircleHelp,
  Database,
  FileText,
  GraduationCap,
  LifeBuoy,
  Merge,
  Pencil,
  Play,
  Plug,
  Server,
  ShieldCheck,
  Square,
  Frame,
  SquareTerminal,
  StickyNote,
  Terminal,
  UserRound,
  UsersRound,
  Webhook,
  Workflow,
  Wrench,
  Zap,
  type IconNode,
} from 'lucide';
import type { Flag } from './card-face';
import type { Badge, CardKind, Line, Relation } from './diagram';
import type { Size } from './geometry';

export const ICONS: Record<Badge['icon'], IconNode> = {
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
  failure: LifeBuoy,
  frame: Frame,
  note: StickyNote,
  writes: Pencil,
  runs: Terminal,
};

export type Colour =
  | 'accent'
  | 'kind-action'
  | 'kind-human'
  | 'kind-orchestrator'
  | 'warning'
  | 'info'
  | 'error'
  | 'success'
  | 'line'
  | 'text'
  | 'text-muted';

export const FLAG_LOOKS: Record<
  Flag['role'],
  { readonly colour: Colour; readonly icon?: IconNode; readonly isSolid?: true }
> = {
  start: { colour: 'success', icon: Play, isSolid: true },
  end: { colour: 'text-muted', icon: Square, isSolid: true },
  join: { colour: 'text', icon: Merge },
  note: { colour: 'text-muted' },
};

export const badgeColour = ({ icon }: Badge): Colour =>
  icon === 'writes' || icon === 'runs' ? 'warning' : icon === 'failure' ? 'error' : 'text-muted';

type Outline = (size: Size) => string;

function rounded(radius: number): Outline {
  return ({ width, height }) => {
    const r = Math.min(radius, height / 2);
    const arc = (x: number, y: number): string => `A${r},${r} 0 0 1 ${x},${y}`;
    return `M${r},0H${width - r}${arc(width, r)}V${height - r}${arc(width - r, height)}H${r}${arc(0, height - r)}V${r}${arc(r, 0)}Z`;
  };
}

const hexagon: Outline = ({ width, height }) =>
  `M11,0H${width - 11}L${width},${height / 2}L${width - 11},${height}H11L0,${height / 2}Z`;
const chamfered: Outline = ({ width, height }) =>
  `M10,0H${width - 10}L${width},10V${height - 10}L${width - 10},${height}H10L0,${height - 10}V10Z`;
const pointed: Outline = ({ width, height }) => `M0,0H${width - 10}L${width},${height / 2}L${width - 10},${height}H0Z`;
const dogEared: Outline = ({ width, height }) => `M0,0H${width - 10}L${width},10V${height}H0Z`;
const drum: Outline = ({ width, height }) =>
  `M6,0H${width - 6}A6,${height / 2} 0 0 1 ${width - 6},${height}H6A6,${height / 2} 0 0 1 6,0Z`;

export interface CardLook {
  readonly colour: Colour;
  /** An SVG path around a card of that size. */
  readonly outline: Outline;
  /** Strokes inside the outline. */
  readonly trim?: Outline;
  /** How much of its colour is in its fill and in its outline, from 0 to 1. */
  readonly tint: number;
  readonly edge: number;
  readonly weight?: number;
  readonly dashes?: string;
  /** What the icon stands on. */
  readonly tile?: 'soft' | 'solid';
}

const STARTER: CardLook = { colour: 'success', outline: pointed, tint: 0.05, edge: 0.5 };
const RESOURCE: CardLook = { colour: 'info', outline: rounded(5), tint: 0.05, edge: 0.35 };

export const CARD_LOOKS: Record<CardKind, CardLook> = {
  agent: { colour: 'accent', outline: rounded(12), tint: 0, edge: 0.5, tile: 'soft' },
  action: { colour: 'kind-action', outline: rounded(2), tint: 0, edge: 0.6, tile: 'soft' },
  gate: { colour: 'warning', outline: hexagon, tint: 0.09, edge: 0.65 },
  human: { colour: 'kind-human', outline: rounded(24), tint: 0.1, edge: 1, weight: 2, tile: 'solid' },
  group: {
    colour: 'info',
    outline: rounded(12),
    trim: ({ width, height }) => `M${width - 17},0a12,12 0 0 1 12,12V${height - 12}a12,12 0 0 1 -12,12`,
    tint: 0.05,
    edge: 0.65,
    tile: 'soft',
  },
  orchestrator: { colour: 'kind-orchestrator', outline: chamfered, tint: 0.04, edge: 0.6, tile: 'soft' },
  missing: { colour: 'error', outline: rounded(12), tint: 0.07, edge: 1, dashes: '5 4', tile: 'soft' },
  note: { colour: 'warning', outline: rounded(3), tint: 0.1, edge: 0.35 },
  frame: { colour: 'accent', outline: rounded(14), tint: 0.07, edge: 0.8, weight: 2, dashes: '6 4', tile: 'soft' },
  trigger: STARTER,
  schedule: STARTER,
  interface: STARTER,
  store: {
    ...RESOURCE,
    outline: drum,
    trim: ({ width, height }) => `M${width - 6},0A5,${height / 2} 0 0 0 ${width - 6},${height}`,
  },
  server: RESOURCE,
  skill: RESOURCE,
  tool: RESOURCE,
  file: { ...RESOURCE, outline: dogEared, trim: ({ width }) => `M${width - 10},0V10H${width}` },
  hook: { ...RESOURCE, colour: 'text-muted', edge: 0.45 },
};

export interface Stroke {
  readonly colour: Colour;
  readonly width: number;
  readonly dashes?: string;
  /** Below 1 for a line that is not flow, so that it stays in the background. */
  readonly strength: number;
  /** An SVG path with its tip at the origin, pointing right. */
  readonly head: string;
}

const ARROW = 'M-1,0L-8,-3.6L-8,3.6Z';
const CHEVRON = 'M-6,-3.5L-1,0L-6,3.5L-1,0Z';
const relation = (colour: Colour, dashes?: string): Stroke => ({
  colour,
  width: 1.25,
  dashes,
  strength: 0.7,
  head: CHEVRON,
});

export const STROKES: Record<'flow' | 'back' | 'error' | 'anchor' | Relation, Stroke> = {
  flow: { colour: 'line', width: 1.6, strength: 1, head: ARROW },
  back: { colour: 'kind-action', width: 1.6, dashes: '7 4', strength: 1, head: ARROW },
  error: { colour: 'error', width: 2, dashes: '1 5', strength: 1, head: ARROW },
  anchor: { colour: 'warning', width: 1.5, dashes: '3 4', strength: 1, head: CHEVRON },
  starts: relation('success'),
  // Many of these run together, where dashes would blur.
  uses: { ...relation('info'), width: 1 },
  controls: relation('kind-orchestrator', '5 4'),
  fails: relation('error', '5 4'),
  hooks: relation('text-muted', '2 4'),
};

export type LineStyle = keyof typeof STROKES;

export function styleOf(line: Line): LineStyle {
  if (line.kind === 'error' || line.kind === 'anchor') return line.kind;
  return line.relation ?? (line.back ? 'back' : 'flow');
}

export const strokeOf = (line: Line): Stroke => STROKES[styleOf(line)];
