// Changing what kind of node a node is.
import { counted, listedInFull, withArticle } from '../base/text/wording';
import { referencesTo } from '../meaning/references';
import { isRefusal, refuse, type Command } from '../model/command';
import { entryAt, listAt, withValue } from '../model/entries';
import { nodeAt, nodeNamed } from '../model/lookup';
import type { ElementKey, Entry, NodeKind, Topology, TopologyNode } from '../model/model';
import { outputOf } from '../model/outputs';
import type { Row } from '../model/rows';
import { nodeKindsOf, rowAmong, rowsWithCarried } from '../model/vocabulary';
import { NODE_IS_GONE, replaceNode } from './nodes';
import { anchorAgain, asDrawn } from './wiring';

/** The orchestrator is no kind to change to or from: there is one, and its name is fixed. */
export const kindsInsteadOf = ({ language }: Topology, node: TopologyNode): NodeKind[] =>
  node.kind === 'orchestrator'
    ? []
    : nodeKindsOf(language).filter((kind) => ![node.kind, 'orchestrator'].includes(kind));

function fits({ value, entries }: Entry, row: Row | undefined): boolean {
  if (!row || (entries && !row.rows)) return false;
  if (row.type === 'block' || !row.values || typeof value !== 'string') return true;
  return row.values.includes(value) || (row.refersAfter !== undefined && value.startsWith(`${row.refersAfter} `));
}

/** The node with what the other kind can hold. A field that neither kind knows is the user's own, and stays. */
function stripped({ language }: Topology, node: TopologyNode, kind: NodeKind): TopologyNode {
  const [before, after] = [rowsWithCarried(language, node.kind), rowsWithCarried(language, kind)];
  const entries = node.entries.filter(
    (entry) => !rowAmong(before, entry.key) || fits(entry, rowAmong(after, entry.key)),
  );
  if (kind === 'agent') return { ...node, kind, entries };
  const { outputs: _outputs, outputRef: _ref, outputSchema: _schema, promptLink: _link, ...rest } = node;
  // Where nodes declare only what they take, every kind does.
  return {
    ...rest,
    kind,
    entries,
    ...(language.can.declareOutputs && { inputSchema: undefined, inputLink: undefined }),
  };
}

/** What a change of kind takes away, in words. */
export function lostAs(topology: Topology, node: TopologyNode, kind: NodeKind): string[] {
  const { language } = topology;
  const kept = stripped(topology, node, kind);
  const rows = rowsWithCarried(language, node.kind);
  const fields = node.entries
    .filter((entry) => !kept.entries.includes(entry) && entry.value?.length !== 0)
    .filter(({ key }) => node.kind !== 'gate' || (key !== 'after' && key !== 'before'))
    .map(({ key }) => rowAmong(rows, key)?.label?.toLowerCase() ?? key);
  const tests = referencesTo(topology, 'node', node.name).filter(({ through }) => through === 'condition').length;
  const output = tests > 0 ? `output (tested by ${counted(tests, 'condition')})` : 'output';
  return [
    ...new Set(fields),
    ...(node.promptLink !== undefined && kept.promptLink === undefined ? [`link to ${node.promptLink}`] : []),
    ...(node.inputSchema !== undefined && kept.inputSchema === undefined ? ['input'] : []),
    ...(outputOf(topology, node) !== undefined && outputOf(topology, kept) === undefined ? [output] : []),
  ];
}

/** The orchestrator handles every action, and nothing else. */
function withHandles(topology: Topology, { name, kind }: TopologyNode, was: NodeKind): Topology {
  const orchestrator = nodeNamed(topology, 'orchestrator');
  if (orchestrator?.kind !== 'orchestrator' || (kind !== 'action' && was !== 'action')) return topology;
  const handles = listAt(orchestrator.entries, 'handles');
  if (handles.includes(name) === (kind === 'action')) return topology;
  const changed = kind === 'action' ? [...handles, name] : handles.filter((other) => other !== name);
  return replaceNode(topology, { ...orchestrator, entries: withValue(orchestrator.entries, ['handles'], changed) });
}

/** The node keeps its name, its place in the flow, and every field that the new kind has too. */
export function changeKind(key: ElementKey, kind: NodeKind): Command {
  return (topology) => {
    const node = nodeAt(topology, key);
    if (!node) return refuse(NODE_IS_GONE);
    const label = withArticle(topology.language.labels.kind(kind).toLowerCase());
    if (!kindsInsteadOf(topology, node).includes(kind)) return refuse(`"${node.name}" cannot become ${label}.`);
    const kept = stripped(topology, node, kind);
    const needed = topology.language
      .startingEntries(topology, kind)
      .filter((entry) => !entryAt(kept.entries, entry.key));
    const changed = { ...kept, entries: [...needed, ...kept.entries] };
    // The lines of a gate become edges first, so that the node stays where it was in the flow.
    const result = asDrawn([node.name], (spelt) => ({
      topology: withHandles(replaceNode(spelt, changed), changed, node.kind),
    }))(topology);
    if (isRefusal(result)) return result;
    const lost = lostAs(topology, node, kind);
    return {
      topology: (kind === 'gate' ? anchorAgain(result, node.name) : result).topology,
      select: [key],
      notice: lost.length > 0 ? `"${node.name}" is ${label} now, without its ${listedInFull(lost)}.` : undefined,
    };
  };
}
