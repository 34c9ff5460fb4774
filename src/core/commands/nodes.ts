import { entryAt, listAt, textAt, withValue } from '../model/entries';
import { freshKey } from '../model/keys';
import { nodeAt, nodeNamed } from '../model/lookup';
import type { ElementKey, NodeKind, Topology, TopologyNode } from '../model/model';
import { nodeKindsOf } from '../model/vocabulary';
import { refuse, type Command } from '../model/command';
import { freeName, nameProblem, usedNames } from './names';
import { withRolesFollowing } from './roles';
import { mapNodeUses } from '../meaning/references';

export const NODE_IS_GONE = 'That node is no longer in the file.';

export function replaceNode(topology: Topology, node: TopologyNode): Topology {
  return { ...topology, nodes: topology.nodes.map((old) => (old.key === node.key ? node : old)) };
}

/** Adds the nodes with what goes with them: an action is handled by the orchestrator, and a first step is the entry. */
export function withNodes(topology: Topology, nodes: readonly TopologyNode[]): Topology {
  const added = { ...topology, nodes: [...topology.nodes, ...nodes] };
  if (topology.language.can.nameEntrypoint && topology.nodes.length === 0) {
    return { ...added, sections: withValue(topology.sections, ['entrypoint'], nodes[0]?.name) };
  }
  const orchestrator = nodeNamed(added, 'orchestrator');
  const actions = nodes.filter(({ kind }) => kind === 'action').map(({ name }) => name);
  if (actions.length === 0 || orchestrator?.kind !== 'orchestrator') return added;
  const handles = new Set([...listAt(orchestrator.entries, 'handles'), ...actions]);
  return replaceNode(added, { ...orchestrator, entries: withValue(orchestrator.entries, ['handles'], [...handles]) });
}

export function newNodeName(topology: Topology, kind: NodeKind): string {
  const used = usedNames(topology);
  return kind === 'orchestrator'
    ? kind
    : freeName(topology, topology.language.names.first(kind), (name) => used.has(name));
}

export function addNode(kind: NodeKind, { name, key }: { name?: string; key?: ElementKey } = {}): Command {
  return (topology) => {
    if (!nodeKindsOf(topology.language).includes(kind)) return refuse(`This format has no ${kind} nodes.`);
    const isOrchestrator = kind === 'orchestrator';
    if (isOrchestrator && nodeNamed(topology, kind)) return refuse('A topology has only one orchestrator.');
    const node = {
      key: key ?? freshKey(),
      kind,
      name: name ?? newNodeName(topology, kind),
      entries: topology.language.startingEntries(topology, kind),
    };
    const problem = isOrchestrator ? undefined : nameProblem(topology, node.name);
    return problem ? refuse(problem) : { topology: withNodes(topology, [node]), select: [node.key] };
  };
}

export function renameNode(key: ElementKey, name: string): Command {
  return (topology) => {
    const node = nodeAt(topology, key);
    if (!node) return refuse(NODE_IS_GONE);
    if (node.name === name) return { topology };
    if (node.kind === 'orchestrator') return refuse('The orchestrator is always named "orchestrator".');
    const problem = nameProblem(topology, name);
    if (problem) return refuse(problem);
    // Of two nodes with one name, the uses stay with the other.
    const hasTwin = topology.nodes.some((other) => other !== node && other.name === node.name);
    const mapped = hasTwin ? topology : mapNodeUses(topology, (used) => (used === node.name ? name : used));
    const renamed = replaceNode(mapped, { ...(nodeAt(mapped, key) ?? node), name });
    return { topology: withRolesFollowing(topology, renamed, new Map([[node, name]])), needsSoundText: true };
  };
}

/** Removes nodes with their edges and their places in lists, edges, and free notes. */
export function removeElements(keys: readonly ElementKey[]): Command {
  return (topology) => {
    const doomed = new Set(keys);
    const nodes = topology.nodes.filter(({ key }) => !doomed.has(key));
    const stays = ({ key }: { key: ElementKey }): boolean => !doomed.has(key);
    const rest = { ...topology, nodes, edges: topology.edges.filter(stays), notes: topology.notes?.filter(stays) };
    const gone = new Set(topology.nodes.map(({ name }) => name).filter((name) => !nodeNamed(rest, name)));
    const result = mapNodeUses(rest, (name) => (gone.has(name) ? undefined : name));
    const entry = textAt(topology.sections, 'entrypoint');
    const isEntryGone = entry !== undefined && !entryAt(result.sections, 'entrypoint') && nodes.length > 0;
    return {
      topology: result,
      select: [],
      ...(isEntryGone && {
        notice: `"${entry}" was the entrypoint, so there is none now. Choose another, or give each run its first tasks.`,
      }),
      needsSoundText: nodes.length < topology.nodes.length,
    };
  };
}
