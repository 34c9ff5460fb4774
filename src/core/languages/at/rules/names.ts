import { renameNode } from '../../../commands/nodes';
import { repeats } from '../../../model/lookup';
import { LATER_RESERVED_WORDS, RESERVED_WORDS } from '../vocabulary/reserved';
import { blocksOfKind, placeIn, visitsIn } from '../../../meaning/blocks';
import { fix } from '../../../checks/repairs';
import type { Rule } from '../../../checks/rule';
import { withFreeName } from '../../../checks/rules/names';

export const reservedName: Rule = {
  id: 'reserved-name',
  severity: 'error',
  codes: ['V2'],
  summary: 'A node is named with a reserved word.',
  *check(topology, reading) {
    // A carried name is spelled otherwise in the text.
    for (const { key, kind, name } of (reading.plain ?? topology).nodes) {
      if (kind === 'orchestrator' || !RESERVED_WORDS.has(name)) continue;
      const since = LATER_RESERVED_WORDS.has(name) ? ' in compilers after 0.2.5' : '';
      yield {
        at: { key },
        code: 'V2',
        message: `"${name}" is a reserved word${since}, so no ${kind} may have that name.`,
        fixes: [
          fix(
            `Rename it to "${name}-${kind}"`,
            withFreeName(`${name}-${kind}`, (free) => renameNode(key, free)),
          ),
        ],
      };
    }
  },
};

/** The blocks whose name is declared once, with the compiler's rule where it has one. */
const DECLARATIONS: Readonly<Record<string, string | undefined>> = {
  provider: 'V19',
  artifact: 'V70',
  variant: 'V76',
  rule: 'V143',
  boundary: 'V165',
  ...Object.fromEntries(
    'store retrieval skill hook tool job server command record machine person'
      .split(' ')
      .map((kind) => [kind, undefined]),
  ),
};

export const duplicateDeclaration: Rule = {
  id: 'duplicate-declaration',
  severity: 'error',
  codes: ['V19', 'V55', 'V70', 'V76', 'V143', 'V165'],
  summary:
    'Two providers, imports, artifacts, variants, rules or boundaries have one name. For other blocks it is a warning.',
  *check(topology) {
    for (const [kind, code] of Object.entries(DECLARATIONS)) {
      for (const block of repeats(blocksOfKind(topology, kind), ({ key, name }) => `${key} ${name}`)) {
        const message = `An earlier ${kind} is also named "${block.name}". Rename or remove one of them.`;
        yield { at: placeIn(block), code, severity: code ? 'error' : 'warning', node: block.node, message };
      }
    }
    const imports = visitsIn(topology, 'document').filter(({ entry }) => entry.key === 'import');
    for (const { at, entry } of repeats(imports, (visit) => visit.entry.name ?? '')) {
      yield { at, code: 'V55', message: `An earlier import is also called "${entry.name}". Give each its own alias.` };
    }
  },
};
