import { sequence, type Command } from '../../model/command';
import { freeName, nameProblem, usedNames } from '../../commands/names';
import { addNode, removeElements, renameNode } from '../../commands/nodes';
import { isAtReading } from '../../languages/at/read';
import { quoted } from '../../base/text/wording';
import { parseCondition, printCondition } from '../../model/condition';
import { objectSchema } from '../../model/fields';
import { groupBy, nodeNamed, repeats } from '../../model/lookup';
import type { Edge, Topology } from '../../model/model';
import { LATER_RESERVED_WORDS, RESERVED_WORDS } from '../../model/vocabulary/reserved';
import { blocksOfKind, placeIn, visitsIn } from '../../meaning/blocks';
import { impliedSchema } from '../analysis/implied';
import { changeNode, fix, setValue } from '../repairs';
import type { Problem, Rule } from '../rule';
import { didYouMean, guesser } from '../guess';

/** A name that is free and not reserved, worked out only when the fix is used. */
const withFreeName =
  (base: string, command: (name: string) => Command): Command =>
  (topology) => {
    const used = usedNames(topology);
    return command(freeName(topology, base, (name) => used.has(name)))(topology);
  };

export const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'error',
  codes: ['V1'],
  summary: 'Two nodes, or two steps, have one name.',
  *check(topology) {
    const nodes = topology.nodes.filter(
      ({ kind, name }) => kind !== 'orchestrator' && (name || topology.format !== 'at'),
    );
    for (const { key, kind, name } of repeats(nodes, (node) => node.name)) {
      const rename = withFreeName(name, (free) => changeNode(key, { name: free }));
      const first = topology.format === 'at' ? nodeNamed(topology, name)?.kind : 'step';
      yield {
        at: { key },
        code: 'V1',
        message: `An earlier ${first} is also named ${quoted(name)}, so edges cannot tell them apart. Rename one.`,
        fixes: [
          // The edges stay with the first, and an agent needs some way to start.
          kind === 'agent' && topology.format === 'at'
            ? fix(
                'Rename it, and mark it as started by hand',
                sequence(rename, setValue({ key, path: ['invocation'] }, 'manual')),
              )
            : fix('Give it a name of its own', rename),
        ],
      };
    }
  },
};

export const reservedName: Rule = {
  id: 'reserved-name',
  severity: 'error',
  format: 'at',
  codes: ['V2'],
  summary: 'A node is named with a reserved word.',
  *check(topology, reading) {
    // A carried name is spelled otherwise in the text.
    for (const { key, kind, name } of (isAtReading(reading) ? reading.plain : topology).nodes) {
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

function redirect(from: string, to: string): Command {
  const swap = (name: string): string => (name === from ? to : name);
  const move = (edge: Edge): Edge => {
    const condition = parseCondition(edge.when ?? '');
    const isTested = condition?.node === from && !edge.chosen;
    if (!isTested && edge.from !== from && edge.to !== from) return edge;
    return {
      ...edge,
      from: swap(edge.from),
      to: swap(edge.to),
      ...(isTested && { when: printCondition({ ...condition, node: to }) }),
    };
  };
  return (topology) => ({ topology: { ...topology, edges: topology.edges.map(move) } });
}

/** Declares the agent together with the outputs that conditions already test. */
function declareAgent(name: string): Command {
  return (topology) => {
    const conditions = topology.edges.flatMap(({ when = '', chosen }) => (chosen ? [] : (parseCondition(when) ?? [])));
    const fields = [
      ...groupBy(
        conditions.filter(({ node }) => node === name),
        ({ path }) => path[0] ?? '',
      ),
    ];
    const outputs = objectSchema(
      fields.map(([field, tests]) => ({ name: field, schema: impliedSchema(tests), required: true })),
    );
    const addOutputs: Command = (next) => changeNode(nodeNamed(next, name)?.key ?? '', { outputs })(next);
    return sequence(addNode('agent', { name }), ...(fields.length > 0 ? [addOutputs] : []))(topology);
  };
}

function whyUnknown({ sections }: Topology): (name: string) => string {
  const named = (keyword: string): Set<string | undefined> =>
    new Set(sections.filter(({ key }) => key === keyword).map(({ name }) => name));
  const [imports, used, gates] = [named('import'), named('use'), named('gate')];
  return (name) => {
    if (imports.has(name) || used.has(name)) return ' An imported name is not a node.';
    return gates.has(name) ? ' A gate counts only inside the gates block.' : '';
  };
}

const ENDS = ['from', 'to'] as const;

export const unknownNode: Rule = {
  id: 'unknown-node',
  severity: 'error',
  codes: ['V3', 'V40'],
  summary: 'An end of an edge, or an entry of `next`, names nothing that is declared.',
  *check(topology) {
    const isAt = topology.format === 'at';
    const guess = guesser(topology.nodes.map(({ name }) => name));
    const why = whyUnknown(topology);
    const reported = new Set<string>();
    for (const edge of topology.edges) {
      for (const end of ENDS) {
        const name = edge[end];
        const isErrorTarget = end === 'to' && edge.onError !== undefined;
        if (nodeNamed(topology, name) || (isAt && reported.has(name) && !isErrorTarget)) continue;
        const near = guess(name);
        const canDeclare = nameProblem(topology, name) === undefined;
        const problem = (code: string, message: string): Problem => ({
          at: { key: edge.key, path: [end] },
          code,
          node: isAt ? name : edge.from,
          message: message + didYouMean(near),
          fixes: [
            near === undefined ? undefined : fix(`Change it to ${quoted(near)}`, redirect(name, near)),
            canDeclare
              ? fix(`${isAt ? 'Declare the agent' : 'Add the step'} ${quoted(name)}`, declareAgent(name))
              : undefined,
            isAt ? undefined : fix('Remove it from "next"', removeElements([edge.key])),
          ],
        });
        if (!isAt)
          yield problem('V3', `${quoted(edge.from)} may hand over to ${quoted(name)}, but no step has that name.`);
        else if (!reported.has(name))
          yield problem('V3', `The flow names ${quoted(name)}, but no node has that name.${why(name)}`);
        if (isErrorTarget)
          yield problem('V40', `Errors of ${quoted(edge.from)} go to ${quoted(name)}, which is not declared.`);
        reported.add(name);
      }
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
  format: 'at',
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
