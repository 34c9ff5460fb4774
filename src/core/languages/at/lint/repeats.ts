import { hasRepeats } from '../../../model/entries';
import { edit } from '../../../checks/repairs';
import { slice } from '../../../base/text/edit';
import { lineColumnFinder } from '../../../base/text/lines';
import { groupBy } from '../../../model/lookup';
import { DOCUMENT } from '../../../model/model';
import { entryItems, fieldName } from '../binding/entries';
import { outlineOf } from '../binding/sites';
import type { EntryItem } from '../syntax/tree';
import { styleOf } from '../write/style';
import { append, removal } from './edits';
import { problem, textRule } from './text-rule';

const SINGLE_SECTIONS = new Set(
  `artifacts batch checkpoint context defaults depth env environments extensions flow gates interface interfaces
  mcp-servers memory meta metering observability orchestrator params providers roles schedule schemas settings tools
  triggers`.split(/\s+/),
);

export const duplicateSection = textRule(
  {
    id: 'duplicate-section',
    severity: 'warning',
    codes: ['V23'],
    summary: 'A section that may stand only once is repeated. Only the first counts.',
  },
  function* ({ binding }) {
    const { text, body } = binding;
    const sections = entryItems(body).filter((item) => item.body && SINGLE_SECTIONS.has(item.key.text));
    for (const [keyword, [first, ...others]] of groupBy(sections, (item) => item.key.text)) {
      if (!first?.body || !others[0]) continue;
      const { unit } = styleOf(binding);
      const contents = others.map((item) => slice(text, item.body ?? item).trim()).filter(Boolean);
      const target = first.body;
      const merge = edit(
        `Merge the "${keyword}" blocks`,
        ...contents.map((content) => append(text, target, content, unit)),
        ...others.map((item) => removal(text, item)),
      );
      const message = `There is already a "${keyword}" block, and only that one counts. What this one says has no effect.`;
      yield { ...problem(DOCUMENT, others[0].key, message, merge), code: 'V23' };
    }
  },
);

/** As in the compiler: the last scalar wins, but the first list, prompt or block. */
function winnerOf(items: readonly EntryItem[]): EntryItem | undefined {
  return items.find((item) => item.value?.type !== 'scalar') ?? items.at(-1);
}

export const duplicateField = textRule(
  {
    id: 'duplicate-field',
    severity: 'warning',
    summary: 'A schema has one field twice, or a block one key, so that one of the two has no effect.',
  },
  function* ({ binding }) {
    let lineOf: ReturnType<typeof lineColumnFinder> | undefined;
    for (const { body, key, fields, site, rows } of outlineOf(binding).scopes) {
      if (body.items.length < 2 || (site && !fields && rows.length === 0)) continue;
      const idOf = (item: EntryItem): string =>
        item.key.text === 'outputs' && item.value ? 'outputs:' : fieldName(item);
      const items = entryItems(body).filter(
        (item) =>
          !item.name &&
          (fields ||
            item.value ||
            (site && item.colon) ||
            (item.body && key !== DOCUMENT && item.key.text !== 'hooks')),
      );
      if (!hasRepeats(items.map(idOf))) continue;
      for (const same of groupBy(items, idOf).values()) {
        const winner = fields ? same.at(-1) : winnerOf(same);
        for (const item of same.filter((other) => other !== winner)) {
          const { line } = (lineOf ??= lineColumnFinder(binding.text))(winner?.from ?? 0);
          const message = `"${fieldName(item)}" is ${fields ? 'declared' : 'set'} twice. The one on line ${line} counts, so this one has no effect.`;
          yield problem(key, item.key, message, edit('Remove this one', removal(binding.text, item)));
        }
      }
    }
  },
);
