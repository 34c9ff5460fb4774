import { updateEdge } from '../../commands/edges';
import { removeElements } from '../../commands/nodes';
import { asList, entryAt, hasRepeats, listAt, textAt } from '../../model/entries';
import { quoted } from '../../base/text/wording';
import { edgeFingerprint } from '../../model/equal';
import { edgesFrom, edgesInto, nodeNamed, repeats } from '../../model/lookup';
import type { Edge, Topology, TopologyNode } from '../../model/model';
import { referenceIn } from '../../model/vocabulary/references';
import { walk } from '../../meaning/blocks';
import { unboundedLoops } from '../../meaning/loops';
import { reachedFrom } from '../../meaning/reach';
import { declaredEntry, sourcesOf, startingNodes } from '../../meaning/start';
import { anchorsOf, isFileAnchor } from '../../meaning/anchors';
import { groupsOf } from '../../meaning/groups';
import { printCycle } from '../../base/graph-search';
import type { Fix } from '../../model/finding';
import { fix, setValue } from '../repairs';
import type { Problem, Rule } from '../rule';

/** The bound is the user's to choose, so a few are offered. */
export const boundFixes = ({ key }: Edge): Fix[] =>
  [3, 5, 10].map((max) => fix(`Go round at most ${max} times`, updateEdge(key, { max })));

export const unboundedLoop: Rule = {
  id: 'unbounded-loop',
  severity: 'error',
  codes: ['V6'],
  summary: 'A loop has no edge with a `max`. There is one finding for each loop, on the edge that closes it.',
  *check(topology) {
    for (const cycle of unboundedLoops(topology)) {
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
  const entry = declaredEntry(topology);
  // A gate on a write or at some other event has no place in the flow.
  const isEventGate = (node: TopologyNode): boolean =>
    node.kind === 'gate' &&
    (['by', 'at'].some((field) => entryAt(node.entries, field)) || listAt(node.entries, 'before').some(isFileAnchor));
  const isSelfStarting = (node: TopologyNode): boolean =>
    node.kind === 'orchestrator' ||
    textAt(node.entries, 'invocation') === 'manual' ||
    textAt(node.entries, 'runs') === 'session' ||
    isEventGate(node);
  const reached = reachedFrom(topology, [
    ...startingNodes(topology),
    ...startedByName(topology),
    ...topology.nodes.filter(isSelfStarting).map(({ name }) => name),
  ]);
  for (const node of topology.nodes) {
    const { key, kind, name } = node;
    const anchors = kind === 'gate' ? [...anchorsOf(node, 'after'), ...anchorsOf(node, 'before')] : [];
    // An anchor that names nothing has a finding of its own.
    if (reached.has(name) || anchors.some((anchor) => !nodeNamed(topology, anchor))) continue;
    if (isWired(topology, name) || anchors.length > 0) {
      const start = entry !== undefined ? `the entry, ${quoted(entry)},` : 'the start of the flow';
      yield { at: { key }, message: `No path leads from ${start} to ${quoted(name)}, so it never runs.` };
    } else if (kind !== 'agent') {
      const remedy = kind === 'gate' ? 'Say which node it comes after or before.' : 'Connect it.';
      yield { at: { key }, message: `${quoted(name)} is not in the flow yet, so it never runs. ${remedy}` };
    }
  }
}

function* unreachableSteps(topology: Topology): Iterable<Problem> {
  const entry = declaredEntry(topology);
  if (entry === undefined || !nodeNamed(topology, entry)) return;
  const reached = new Set([entry]);
  for (const name of reached) {
    // A `post` or `finally` hook may spawn any step.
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
    if (topology.language.can.nameEntrypoint) return unreachableSteps(topology);
    return topology.root === 'topology' ? unreachableInFlow(topology) : [];
  },
};

export const duplicateEdge: Rule = {
  id: 'duplicate-edge',
  severity: 'warning',
  summary: 'Two edges have the same ends, condition and attributes, or `next` lists a step twice.',
  *check(topology) {
    const forks = sourcesOf(topology)
      .map((name) => edgesFrom(topology, name))
      .filter((exits) => exits.length > 1 && hasRepeats(exits.map(({ to }) => to)));
    for (const { key, from, to } of repeats(forks.flat(), edgeFingerprint)) {
      const message = topology.language.can.chooseSuccessors
        ? `"next" of ${quoted(from)} already lists ${quoted(to)}.`
        : `The edge ${from} -> ${to} is already in the flow.`;
      yield { at: { key }, message, fixes: [fix('Remove the repeat', removeElements([key]))] };
    }
  },
};
