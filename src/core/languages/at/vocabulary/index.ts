import type { Owner, Row } from '../../../model/rows';
import { AGENT } from './agent';
import { DOCUMENT_ROWS } from './document';
import { ACTION, EDGE, GATE, GROUP, HUMAN, ORCHESTRATOR } from './nodes';

export const AT_VOCABULARY: Readonly<Record<Owner, readonly Row[]>> = {
  agent: AGENT,
  action: ACTION,
  gate: GATE,
  human: HUMAN,
  group: GROUP,
  orchestrator: ORCHESTRATOR,
  edge: EDGE,
  document: DOCUMENT_ROWS,
};
