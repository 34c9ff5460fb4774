import { withLineEndsOf } from '../base/text/line-ends';
import { linkPath } from '../model/reading';
import { selfContained } from '../model/schema/references';
import { textAt, withValue } from '../model/entries';
import { isIdentical } from '../model/equal';
import { nodeAt } from '../model/lookup';
import type { ElementKey, Topology, TopologyNode } from '../model/model';
import { isRefusal, refuse, type Command } from '../model/command';
import { NODE_IS_GONE, replaceNode } from './nodes';

/** The node properties that name a linked file. */
export type LinkSlot = 'inputLink' | 'promptLink';
export const LINK_SLOTS: readonly LinkSlot[] = ['inputLink', 'promptLink'];

const contentOf = (node: TopologyNode, slot: LinkSlot): unknown =>
  slot === 'inputLink' ? node.inputSchema : textAt(node.entries, 'prompt');

/** The nodes that link a file. */
export function linkersOf({ nodes }: Topology, path: string): TopologyNode[] {
  return nodes.filter((node) =>
    LINK_SLOTS.some((slot) => node[slot] !== undefined && linkPath(node[slot]) === linkPath(path)),
  );
}

function withContentOf(node: TopologyNode, slot: LinkSlot, model: TopologyNode): TopologyNode {
  if (slot === 'inputLink') return { ...node, inputSchema: model.inputSchema };
  return { ...node, entries: withValue(node.entries, ['prompt'], textAt(model.entries, 'prompt')) };
}

/** A text field and the mirror know only line feeds, and must not turn a linked file's other line ends into those. */
function withPromptLineEndsOf(old: TopologyNode, node: TopologyNode): TopologyNode {
  const prompt = textAt(node.entries, 'prompt');
  const kept = prompt && withLineEndsOf(textAt(old.entries, 'prompt'), prompt);
  return kept === prompt ? node : { ...node, entries: withValue(node.entries, ['prompt'], kept) };
}

function settle(before: Topology, after: Topology, slot: LinkSlot): Topology {
  const edited = new Map<string, TopologyNode>();
  const nodes = after.nodes.map((node) => {
    const [link, old] = [node[slot], node[slot] === undefined ? undefined : nodeAt(before, node.key)];
    if (link === undefined || old?.[slot] !== link || isIdentical(contentOf(old, slot), contentOf(node, slot)))
      return node;
    const isRemoved = slot === 'inputLink' && node.inputSchema === undefined;
    if (isRemoved || !after.language.can.linkFields) return { ...node, [slot]: undefined };
    const changed = slot === 'promptLink' ? withPromptLineEndsOf(old, node) : node;
    edited.set(linkPath(link), changed);
    return changed;
  });
  const shared = nodes.map((node) => {
    const model = node[slot] === undefined ? undefined : edited.get(linkPath(node[slot]));
    return model && model !== node ? withContentOf(node, slot, model) : node;
  });
  return shared.every((node, index) => node === after.nodes[index]) ? after : { ...after, nodes: shared };
}

/**
 * An edit to a linked file is an edit to every step that links it. Removing a linked schema removes only the link. An
 * `.at` file only remembers links, so there an edit ends one.
 */
export function keepingLinksInStep(command: Command): Command {
  return (before) => {
    const change = command(before);
    if (isRefusal(change)) return change;
    return { ...change, topology: LINK_SLOTS.reduce((after, slot) => settle(before, after, slot), change.topology) };
  };
}

/** Why `path` cannot be the name of a new linked file, if it cannot. */
function linkProblem(topology: Topology, path: string): string | undefined {
  if (linkPath(path) === '' || path.endsWith('/')) return 'Give the file a name.';
  if (/^(?:\/|\.\.(?:\/|$)|\w+:)|[\\\p{Cc}]/u.test(linkPath(path)))
    return 'Use a path inside the folder of the config, with / between folders.';
  const [other] = linkersOf(topology, path);
  return other && `"${other.name}" already links that file.`;
}

/** Moves a step's schema or instructions into a file of their own. */
export function extractToFile(key: ElementKey, slot: LinkSlot, path: string): Command {
  return (topology) => {
    const node = nodeAt(topology, key);
    if (!node) return refuse(NODE_IS_GONE);
    if (contentOf(node, slot) === undefined) return refuse('There is nothing to put in the file yet.');
    const problem = linkProblem(topology, path);
    if (problem) return refuse(problem);
    // A linked file is one document, so it needs its own copy of each named schema.
    const schema = slot === 'inputLink' &&
      node.inputSchema !== undefined && { inputSchema: selfContained(topology, node.inputSchema) };
    return { topology: replaceNode(topology, { ...node, ...schema, [slot]: path }) };
  };
}

/** Puts the content of a linked file in the place of its link. The file itself is left as it is. */
export function inlineLink(key: ElementKey, slot: LinkSlot): Command {
  return (topology) => {
    const node = nodeAt(topology, key);
    return node ? { topology: replaceNode(topology, { ...node, [slot]: undefined }) } : refuse(NODE_IS_GONE);
  };
}
