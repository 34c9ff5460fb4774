import { allConditions } from '../../schema/usage';
import { nodeAt, nodeNamed } from '../../topology/lookup';
import type { Rule } from '../rule';
import { quoted } from '../wording';

export const badSkip: Rule = {
  id: 'bad-skip',
  severity: 'warning',
  format: 'at',
  summary: "The condition in an agent's `skip` tests an output that its node does not declare.",
  *check(topology) {
    for (const { key, condition, fields } of allConditions(topology)) {
      if (!nodeAt(topology, key) || !nodeNamed(topology, condition.node) || fields.length > 0) continue;
      const message = `${quoted(condition.node)} has no output ${quoted(condition.path[0] ?? '')}, so this agent is never skipped.`;
      yield { at: { key, path: ['skip'] }, message };
    }
  },
};
