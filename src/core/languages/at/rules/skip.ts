import { traceCondition } from '../../../model/schema/usage';
import { quoted } from '../../../base/text/wording';
import { parseCondition } from '../../../model/condition';
import { textAt } from '../../../model/entries';
import { nodeNamed } from '../../../model/lookup';
import type { Rule } from '../../../checks/rule';

export const badSkip: Rule = {
  id: 'bad-skip',
  severity: 'warning',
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
