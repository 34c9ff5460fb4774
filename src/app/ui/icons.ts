import {
  Bot,
  CircleAlert,
  CircleHelp,
  Info,
  ShieldCheck,
  SquareTerminal,
  TriangleAlert,
  UserRound,
  UsersRound,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { Severity } from '@core/checks/finding';
import type { Card } from '@core/layout/diagram';
import type { FormatId } from '@core/topology/model';

export const KIND_ICONS: Record<Card['kind'], LucideIcon> = {
  agent: Bot,
  action: SquareTerminal,
  gate: ShieldCheck,
  human: UserRound,
  group: UsersRound,
  orchestrator: Workflow,
  missing: CircleHelp,
};

export const SEVERITY_ICONS: Record<Severity, LucideIcon> = { error: CircleAlert, warning: TriangleAlert, info: Info };

export function kindLabel(format: FormatId, kind: Card['kind']): string {
  if (kind === 'missing') return 'Not declared';
  return format === 'barnum' && kind === 'action' ? 'Command' : kind.charAt(0).toUpperCase() + kind.slice(1);
}
