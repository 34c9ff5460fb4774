import { cardSummary, type CardSummary } from '../diagram/card-summary';
import { diagramOf, type Card, type Diagram, type Line } from '../diagram/diagram';
import type { ElementKey, FormatId, Topology } from '../model/model';
import type { Token } from './palette';

/** What a review says about a card or a line. */
export interface Mark {
  readonly tone: 'added' | 'removed' | 'changed';
  readonly text: string;
  readonly isRisky: boolean;
}

/** All that is drawn, before anything has a position. */
export interface Picture {
  readonly title: string;
  readonly format: FormatId;
  readonly diagram: Diagram;
  summaryOf(key: ElementKey): CardSummary;
  readonly marks?: ReadonlyMap<ElementKey, Mark>;
  /** How many of the topology's cards are not in `diagram`. */
  readonly leftOut?: number;
}

export const pictureOf = (topology: Topology): Picture => ({
  title: topology.name ?? 'workflow',
  format: topology.format,
  diagram: diagramOf(topology),
  summaryOf: (key) => cardSummary(topology, key),
});

export const KIND_TOKENS: Record<Card['kind'], Token> = {
  agent: 'accent',
  action: 'kind-action',
  gate: 'warning',
  human: 'kind-human',
  group: 'info',
  orchestrator: 'kind-orchestrator',
  missing: 'error',
  trigger: 'success',
  schedule: 'success',
  interface: 'success',
  store: 'text-muted',
  server: 'text-muted',
  skill: 'text-muted',
  tool: 'text-muted',
  file: 'text-muted',
  hook: 'text-muted',
};

export interface Stroke {
  readonly token: Token;
  readonly dashes?: string;
  readonly width: number;
}

export function strokeOf({ kind, back }: Line): Stroke {
  if (kind === 'anchor') return { token: 'warning', dashes: '3 4', width: 1.5 };
  if (kind === 'error') return { token: 'error', dashes: '1 5', width: 2 };
  return back ? { token: 'kind-action', dashes: '7 4', width: 1.5 } : { token: 'line', width: 1.5 };
}
