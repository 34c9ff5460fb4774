import { quoted } from '../../../base/text/wording';
import { fix, setValue } from '../../../checks/repairs';
import type { Rule } from '../../../checks/rule';
import { textAt } from '../../../model/entries';
import { DOCUMENT } from '../../../model/model';

export const endlessRetries: Rule = {
  id: 'endless-retries',
  severity: 'warning',
  summary: '`max_concurrency` is 1 and a step has retries, which Barnum 0.2 then never stops making.',
  *check({ sections, nodes }) {
    if (Math.trunc(Number(textAt(sections, 'options', 'max_concurrency'))) !== 1) return;
    const inherited = textAt(sections, 'options', 'max_retries');
    const retried = nodes.find(({ entries }) => Number(textAt(entries, 'options', 'max_retries') ?? inherited) >= 1);
    if (!retried) return;
    const at = { key: DOCUMENT, path: ['options', 'max_concurrency'] };
    yield {
      at,
      message: `With one task at a time, Barnum 0.2 loses count of retries: a task of ${quoted(retried.name)} that keeps failing is tried without end, and each try of an agent is paid for. Raise max_concurrency above the number of tasks that can run at once, or set max_retries to 0.`,
      fixes: [fix('Run up to 20 tasks at once, the default', setValue(at, '20'))],
    };
  },
};
