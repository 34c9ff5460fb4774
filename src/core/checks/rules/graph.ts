import { updateEdge } from '../../commands/edges';
import { removeElements } from '../../commands/nodes';
import { asList, entryAt, hasRepeats, listAt, textAt } from '../../model/entries';
import { quoted } from '../../base/text/wording';
import { edgeFingerprint } from '../../model/equal';
import { edgesFrom, edgesInto, nodeNamed, repeats } from '../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../model/model';
import { referenceIn } from '../../model/vocabulary/references';
import { walk } from '../../meaning/blocks';
import { searchOrder, sourcesOf, startsOf } from '../../meaning/flow';
import { groupsOf } from '../../meaning/groups';
import { printCycle, search } from '../../base/graph-search';
import type { Fix } from '../../model/finding';
import { fix, setValue } from '../repairs';
import type { Problem, Rule } from '../rule';

/** The bound is the user's to choose, so a few are offered. */
export const boundFixes = ({ key }: Edge): Fix[] =>
  [3, 5, 10].map((max) => fix(`Go round at most ${max} times`, updateEdge(key, { max })));

export const unboundedLoop: Rule = {
  id: 'unbounded-loop',
  severity: 'error',
  format: 'at',
  codes: ['V6'],
  summary: 'A loop has no edge with a `max`. There is one finding for each loop, on the edge that closes it.',
  *check(topology) {
    const sessions = new Set(
      topology.nodes.filter(({ entries }) => textAt(entries, 'runs') === 'session').map(({ name }) => name),
    );
    const isUnbounded = ({ from, to, max, entries }: Edge): boolean =>
      max === undefined && !entryAt(entries, 'finish') && !(sessions.has(from) && sessions.has(to));
    const { cycles } = search(searchOrder(topology), (name) => edgesFrom(topology, name).filter(isUnbounded));
    for (const cycle of cycles) {
      yield {
        at: { key: cycle.closedBy.key },
        code: 'V6',
        message: `The loop ${printCycle(cycle)} could go on for ever. Give one of its edges a max.`,
        fixes: boundFixes(cycle.closedBy),
      };
    }
  },
};

const isWired = (topology: Topology, name: string): boolean =>
  edgesFrom(topology, name).length + edgesInto(topology, name).length > 0;

export const unwiredAgent: Rule = {
  id: 'unwired-agent',
  severity: 'error',
  format: 'at',
  codes: ['V4'],
  summary: 'An agent is on no edge and in no group, is not the entry, and lacks `invocation: manual`.',
  *check(topology) {
    const entry = textAt(topology.sections, 'meta', 'entry');
    const talks = entryAt(topology.sections, 'talk') !== undefined;
    for (const { key, kind, name, entries } of topology.root === 'library' ? [] : topology.nodes) {
      if (kind !== 'agent' || name === entry || isWired(topology, name) || groupsOf(topology, name).length > 0)
        continue;
      if (textAt(entries, 'invocation') === 'manual' || (talks && textAt(entries, 'runs') === 'session')) continue;
      yield {
        at: { key },
        code: 'V4',
        message: `${quoted(name)} is not in the flow yet. Connect it, or mark it as started by hand.`,
        fixes: [fix('Mark it as started by hand', setValue({ key, path: ['invocation'] }, 'manual'))],
      };
    }
  },
};

/** The fields by which something other than an edge starts a node. */
const STARTERS = new Set([
  'on-fail',
  'on-timeout',
  'error-handler',
  'entry',
  'agent',
  'action',
  'members',
  'handles',
  'lift',
  'gate',
  'guard',
  'compensates',
]);

function startedByName(topology: Topology): string[] {
  return walk(topology)
    .visits.filter(({ entry }) => STARTERS.has(entry.key))
    .flatMap(({ entry, row }) =>
      row?.key === entry.key && row.type !== 'block'
        ? asList(entry.value).flatMap((text) => referenceIn(row, text) ?? [])
        : [],
    );
}

function* unreachableInFlow(topology: Topology): Iterable<Problem> {
  const entry = textAt(topology.sections, 'meta', 'entry') ?? textAt(topology.sections, 'interface', 'entry');
  const hasEntry = entry !== undefined && edgesFrom(topology, entry).length > 0;
  // With a declared entry, another agent that nothing leads to is not a second way in. An action or a person may be.
  const starts = startsOf(topology).filter((name) => !hasEntry || nodeNamed(topology, name)?.kind !== 'agent');
  const isSelfStarting = ({ kind, entries }: TopologyNode): boolean =>
    kind === 'orchestrator' ||
    textAt(entries, 'invocation') === 'manual' ||
    textAt(entries, 'runs') === 'session' ||
    (kind === 'gate' && ['after', 'before', 'by', 'at'].some((field) => listAt(entries, field).length > 0));
  const reached = new Set([
    ...starts,
    ...startedByName(topology),
    ...topology.nodes.filter(isSelfStarting).map(({ name }) => name),
  ]);
  for (const name of reached) for (const { to } of edgesFrom(topology, name)) reached.add(to);
  for (const { key, kind, name } of topology.nodes) {
    if (reached.has(name)) continue;
    if (isWired(topology, name)) {
      const start = hasEntry ? `the entry, ${quoted(entry)},` : 'the start of the flow';
      yield { at: { key }, message: `No path leads from ${start} to ${quoted(name)}, so it never runs.` };
    } else if (kind !== 'agent') {
      const remedy = kind === 'gate' ? 'Say which node it comes after or before.' : 'Connect it.';
      yield { at: { key }, message: `${quoted(name)} is not in the flow yet, so it never runs. ${remedy}` };
    }
  }
}

function* unreachableSteps(topology: Topology): Iterable<Problem> {
  const entry = textAt(topology.sections, 'entrypoint');
  if (entry === undefined || !nodeNamed(topology, entry)) return;
  const reached = new Set([entry]);
  for (const name of reached) {
    // These two hooks may spawn any step.
    if (['post', 'finally'].some((hook) => entryAt(nodeNamed(topology, name)?.entries ?? [], hook))) return;
    for (const { to } of edgesFrom(topology, name)) reached.add(to);
  }
  for (const { key, name } of topology.nodes) {
    if (reached.has(name)) continue;
    yield {
      at: { key },
      message: `No path leads from the entrypoint, ${quoted(entry)}, to ${quoted(name)}. It runs only if --initial-state names it.`,
    };
  }
}

export const unreachableNode: Rule = {
  id: 'unreachable-node',
  severity: 'warning',
  summary:
    'Nothing leads to a node from where a run starts. A Barnum config is spared once a `post` or `finally` hook can run, since those may spawn any step.',
  check(topology) {
    if (topology.format === 'barnum') return unreachableSteps(topology);
    return topology.root === 'topology' ? unreachableInFlow(topology) : [];
  },
};

export const duplicateEdge: Rule = {
  id: 'duplicate-edge',
  severity: 'warning',
  summary: 'Two edges have the same ends, condition and attributes, or `next` lists a step twice.',
  *check(topology) {
    const { format } = topology;
    const forks = sourcesOf(topology)
      .map((name) => edgesFrom(topology, name))
      .filter((exits) => exits.length > 1 && hasRepeats(exits.map(({ to }) => to)));
    for (const { key, from, to } of repeats(forks.flat(), edgeFingerprint)) {
      const message =
        format === 'at'
          ? `The edge ${from} -> ${to} is already in the flow.`
          : `"next" of ${quoted(from)} already lists ${quoted(to)}.`;
      yield { at: { key }, message, fixes: [fix('Remove the repeat', removeElements([key]))] };
    }
  },
};
