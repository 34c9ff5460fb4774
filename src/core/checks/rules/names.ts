import { sequence, type Command } from '../../model/command';
import { freeName, nameProblem, usedNames } from '../../commands/names';
import { addNode, removeElements } from '../../commands/nodes';
import { quoted } from '../../base/text/wording';
import { parseCondition, printCondition } from '../../model/condition';
import { objectSchema } from '../../model/fields';
import { groupBy, nodeNamed, repeats } from '../../model/lookup';
import type { Edge, Topology } from '../../model/model';
import { impliedSchema } from '../analysis/implied';
import { changeNode, fix, setValue } from '../repairs';
import type { Problem, Rule } from '../rule';
import { didYouMean, guesser } from '../guess';

/** A name that is free and not reserved, worked out only when the fix is used. */
export const withFreeName =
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
    const { can, labels, names } = topology.language;
    // Where a node must have a name, the lack of one is a syntax error already.
    const mayBeNameless = names.problemWith('') === undefined;
    const nodes = topology.nodes.filter(({ kind, name }) => kind !== 'orchestrator' && (name || mayBeNameless));
    for (const { key, kind, name } of repeats(nodes, (node) => node.name)) {
      const rename = withFreeName(name, (free) => changeNode(key, { name: free }));
      const first = labels.noun(nodeNamed(topology, name)?.kind ?? kind);
      yield {
        at: { key },
        code: 'V1',
        message: `An earlier ${first} is also named ${quoted(name)}, so edges cannot tell them apart. Rename one.`,
        fixes: [
          // The edges stay with the first, and an agent needs some way to start.
          kind === 'agent' && !can.nameEntrypoint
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
    // Where each node lists its own successors, a wrong name is a fault of each node that lists it.
    const isListed = topology.language.can.chooseSuccessors;
    const guess = guesser(topology.nodes.map(({ name }) => name));
    const why = whyUnknown(topology);
    const reported = new Set<string>();
    for (const edge of topology.edges) {
      for (const end of ENDS) {
        const name = edge[end];
        const isErrorTarget = end === 'to' && edge.onError !== undefined;
        if (nodeNamed(topology, name) || (!isListed && reported.has(name) && !isErrorTarget)) continue;
        const near = guess(name);
        const canDeclare = nameProblem(topology, name) === undefined;
        const problem = (code: string, message: string): Problem => ({
          at: { key: edge.key, path: [end] },
          code,
          node: isListed ? edge.from : name,
          message: message + didYouMean(near),
          fixes: [
            near === undefined ? undefined : fix(`Change it to ${quoted(near)}`, redirect(name, near)),
            canDeclare
              ? fix(`${isListed ? 'Add the step' : 'Declare the agent'} ${quoted(name)}`, declareAgent(name))
              : undefined,
            isListed ? fix('Remove it from "next"', removeElements([edge.key])) : undefined,
          ],
        });
        if (isListed)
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
