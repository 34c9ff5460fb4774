import type { NodeKind } from '@core/model/model';

/** What each kind of node is for. */
export const KIND_HELP: Record<NodeKind, string> = {
  agent: 'a model that does one job.',
  action: 'a step that runs without a model.',
  gate: 'a check between two nodes.',
  human: 'a person who must answer before the flow goes on.',
  group: 'agents that talk a matter through in rounds.',
  orchestrator: 'the one model that runs the flow and its actions.',
};
