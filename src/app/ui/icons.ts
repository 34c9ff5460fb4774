import {
  Bot,
  CircleAlert,
  CircleHelp,
  Frame,
  Info,
  StickyNote,
  ShieldCheck,
  SquareTerminal,
  TriangleAlert,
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
  type LucideIcon,
} from 'lucide-react';
import type { Severity } from '@core/model/finding';
import type { Card } from '@core/diagram/diagram';

export const KIND_ICONS: Record<Card['kind'], LucideIcon> = {
  agent: Bot,
  action: SquareTerminal,
  gate: ShieldCheck,
  human: UserRound,
  group: UsersRound,
  orchestrator: Workflow,
  missing: CircleHelp,
  note: StickyNote,
  frame: Frame,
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

export const SEVERITY_ICONS: Record<Severity, LucideIcon> = { error: CircleAlert, warning: TriangleAlert, info: Info };
