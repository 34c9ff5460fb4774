import { traceCondition } from '../../schema/usage';
import { quoted } from '../../text/wording';
import { parseCondition } from '../../topology/condition';
import { textAt } from '../../topology/entries';
import { nodeNamed } from '../../topology/lookup';
import type { Rule } from '../rule';

export const badSkip: Rule = {
  id: 'bad-skip',
  severity: 'warning',
  format: 'at',
  summary: "The condition in an agent's `skip` tests an output that its node does not declare.",
  *check(topology) {
    for (const { key, entries } of topology.nodes) {
      const skip = textAt(entries, 'skip');
      const condition = skip === undefined ? undefined : parseCondition(skip);
      if (!condition || !nodeNamed(topology, condition.node)) continue;
      if (traceCondition(topology, condition).fields.length > 0) continue;
      const message = `${quoted(condition.node)} has no output ${quoted(condition.path[0] ?? '')}, so this agent is never skipped.`;
      yield { at: { key, path: ['skip'] }, message };
    }
  },
};
