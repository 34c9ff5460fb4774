import { LINK_SLOTS } from '../../commands/links';
import { edgesFrom, isOnFlow, nodeNamed } from '../../model/lookup';
import type { Edge, FreeNote, Topology, TopologyNode } from '../../model/model';
import { freeNotesOf } from '../../model/notes';
import { asAtNode, asBarnumNode } from '../../languages/at/defaults';
import { mergeElements, mergeEntries, mergeProperties } from './merge';
import { byName, pairBy, pairEdges, pairNodes, pairSchemas, renamesIn } from '../../model/pairing';
import { entryAt, textAt, withValue } from '../../model/entries';

const NODE_PROPERTIES = [
  'kind',
  'name',
  'outputs',
  'outputRef',
  'outputSchema',
  'inputSchema',
  'residue',
  'note',
  'frame',
] as const;
const EDGE_PROPERTIES = ['from', 'to', 'when', 'max', 'onError', 'chosen', 'note'] as const;

const byText = ({ text }: FreeNote): string => text;

/** A step names no model, so it inherits one. But where providers are declared, only their models are valid. */
function withOfferedModel(own: Topology, node: TopologyNode): TopologyNode {
  if (textAt(node.entries, 'model') !== 'inherit' || !entryAt(own.sections, 'providers')) return node;
  const model = textAt(own.language.startingEntries(own, node.kind), 'model');
  return { ...node, entries: withValue(node.entries, ['model'], model) };
}

/** Makes to `own` the change that leads from `before` to `after`, which are in the other format. */
export function mergeTopologies(own: Topology, before: Topology, after: Topology): Topology {
  const { can } = own.language;
  const isPlainBarnum = !can.nameDocument && !own.root;
  const native = (node: TopologyNode, topology: Topology): TopologyNode =>
    isPlainBarnum
      ? asBarnumNode(node, !isOnFlow(topology, node) || !nodeNamed(before, node.name) || !isOnFlow(before, node))
      : node;
  // A new edge is of the kind that its source has already, else of the kind that the source format has.
  const adoptEdge = (edge: Edge): Edge => {
    if ((edge.when !== undefined && !isPlainBarnum) || edge.onError !== undefined) return edge;
    const siblings = edgesFrom(own, edge.from);
    const isChosen = siblings.length > 0 ? siblings.every(({ chosen }) => chosen) : isPlainBarnum;
    return { ...edge, chosen: isChosen || undefined };
  };
  const nodePairs = pairNodes(before, after);
  return {
    ...mergeProperties(own, before, after, after.root ? ['name', 'patterns', 'residue'] : ['residue']),
    nodes: mergeElements(
      {
        own: own.nodes,
        after: after.nodes,
        ownToBefore: pairBy(own.nodes, before.nodes, byName),
        beforeToAfter: nodePairs,
      },
      (node, old, next) => {
        const entries = mergeEntries(node.entries, native(old, before).entries, native(next, after).entries);
        // The DSL drops a link when its content is edited, but that edit is meant for the linked file.
        const properties = [...NODE_PROPERTIES, ...(can.linkFields ? [] : LINK_SLOTS)];
        return mergeProperties(entries === node.entries ? node : { ...node, entries }, old, next, properties);
      },
      (node) => (can.nameDocument ? withOfferedModel(own, asAtNode(node, false)) : native(node, after)),
    ),
    edges: mergeElements(
      {
        own: own.edges,
        after: after.edges,
        ownToBefore: pairEdges(own.edges, before.edges),
        beforeToAfter: pairEdges(before.edges, after.edges, renamesIn(nodePairs)),
      },
      (edge, old, next) => {
        const entries = mergeEntries(edge.entries, old.entries, next.entries);
        const merged = mergeProperties(
          entries === edge.entries ? edge : { ...edge, entries },
          old,
          next,
          EDGE_PROPERTIES,
        );
        if (old.to !== next.to) return adoptEdge(merged);
        // The DSL takes an edge with a condition for one that is always followed, but the step still chooses it.
        const gainsCondition = old.when === undefined && next.when !== undefined && next.onError === undefined;
        return gainsCondition && edge.chosen ? { ...merged, chosen: true } : merged;
      },
      adoptEdge,
    ),
    schemas: mergeElements(
      {
        own: own.schemas,
        after: after.schemas,
        ownToBefore: pairBy(own.schemas, before.schemas, byName),
        beforeToAfter: pairSchemas(before, after),
      },
      (schema, old, next) => mergeProperties(schema, old, next, ['name', 'schema']),
      (schema) => schema,
    ),
    notes: mergeElements(
      {
        own: freeNotesOf(own),
        after: freeNotesOf(after),
        ownToBefore: pairBy(freeNotesOf(own), freeNotesOf(before), byText),
        beforeToAfter: pairBy(freeNotesOf(before), freeNotesOf(after), byText, (_note, _side, index) => String(index)),
      },
      (note, old, next) => mergeProperties(note, old, next, ['text']),
      (note) => note,
    ),
    sections: mergeEntries(own.sections, before.sections, after.sections),
  };
}
