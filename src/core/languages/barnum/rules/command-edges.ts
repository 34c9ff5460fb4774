import { listed, quoted } from '../../../base/text/wording';
import { fix } from '../../../checks/repairs';
import type { Rule } from '../../../checks/rule';
import { updateEdge } from '../../../commands/edges';
import { isChosenByScript } from '../../../meaning/scripted-edges';

export const ignoredByScript: Rule = {
  id: 'ignored-by-script',
  severity: 'warning',
  summary: 'An edge from a Command step has a condition or a bound, which its script never sees.',
  *check(topology) {
    for (const edge of topology.edges) {
      const terms = [edge.when !== undefined && 'the condition', edge.max !== undefined && 'the bound'].filter(
        (term) => term !== false,
      );
      if (terms.length === 0 || !isChosenByScript(topology, edge)) continue;
      yield {
        at: { key: edge.key },
        message: `The script of ${quoted(edge.from)} alone decides whether ${quoted(edge.to)} follows, so ${listed(terms, 'and')} on this edge ${terms.length > 1 ? 'have' : 'has'} no effect.`,
        fixes: [fix(`Remove ${listed(terms, 'and')}`, updateEdge(edge.key, { when: undefined, max: undefined }))],
      };
    }
  },
};
