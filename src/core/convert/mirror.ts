import type { Finding } from '../checks/finding';
import { refuse, type Command } from '../commands/command';
import { LINK_SLOTS } from '../commands/links';
import { read } from '../formats';
import { withRecordsRenamed } from '../formats/at/carried/rewrite';
import { isAtReading } from '../formats/at/read';
import { planSteps, startingNodes } from '../formats/barnum/generated/plan';
import { carriesTopology, unreadParts } from '../formats/barnum/text';
import type { Reading } from '../formats/format';
import { lineColumnFinder } from '../text/lines';
import { entryAt, textAt, withValue } from '../topology/entries';
import { edgesFrom, isOnFlow, nodeNamed } from '../topology/lookup';
import type { Edge, FormatId, Topology, TopologyNode } from '../topology/model';
import { convert } from '.';
import { asAtNode, asBarnumNode } from './dialect';
import { mergeElements, mergeEntries, mergeProperties } from './merge';
import { byName, pairBy, pairEdges, pairNamed, renamesIn } from './pairing';

export { mirrorKeys } from './pairing';

export const otherFormat = (format: FormatId): FormatId => (format === 'at' ? 'barnum' : 'at');

/** The document in the other format. */
export const mirrorOf = (reading: Reading): Reading =>
  read(convert(reading, otherFormat(reading.source.format)).source);

/** Deleting the step that carried the sections and schemas means to delete only that step. */
function withTopologyDataOf(mirror: Topology, edited: Topology): Topology {
  const isNative = ({ key }: { key: string }): boolean => ['entrypoint', 'options', '$schema'].includes(key);
  const whole: Topology = {
    ...mirror,
    nodes: [...edited.nodes, ...planSteps(mirror).absent],
    edges: [...edited.edges, ...mirror.edges.filter(({ from }) => !nodeNamed(mirror, from))],
    sections: [...mirror.sections.filter((section) => !isNative(section)), ...edited.sections.filter(isNative)],
  };
  const entrypoint = textAt(whole.sections, 'entrypoint');
  if (entrypoint === undefined || entryAt(mirror.sections, 'entrypoint')) return whole;
  const implicit = { ...whole, sections: withValue(whole.sections, ['entrypoint'], undefined) };
  return !nodeNamed(whole, entrypoint) || startingNodes(implicit).join() === entrypoint ? implicit : whole;
}

/** What the edited mirror says, with carried data that the edit only cut loose put back. */
function intended(mirror: Reading, edited: Reading): Topology {
  if (isAtReading(mirror) && isAtReading(edited)) {
    const renames = renamesIn(pairNamed(mirror.plain.nodes, edited.plain.nodes));
    return renames.size === 0
      ? edited.topology
      : read({ ...edited.source, text: withRecordsRenamed(edited, renames) }).topology;
  }
  const lostHolder =
    !edited.topology.root && carriesTopology(mirror.source.text) && !carriesTopology(edited.source.text);
  return lostHolder ? withTopologyDataOf(mirror.topology, edited.topology) : edited.topology;
}

const NODE_PROPERTIES = ['kind', 'name', 'outputs', 'outputRef', 'outputSchema', 'inputSchema', 'residue'] as const;
const EDGE_PROPERTIES = ['from', 'to', 'when', 'max', 'onError', 'chosen'] as const;

function mergeTopologies(own: Topology, before: Topology, after: Topology): Topology {
  const isPlainBarnum = own.format === 'barnum' && !own.root;
  const native = (node: TopologyNode, topology: Topology): TopologyNode =>
    isPlainBarnum
      ? asBarnumNode(node, !isOnFlow(topology, node) || !nodeNamed(before, node.name) || !isOnFlow(before, node))
      : node;
  // A new edge is of the kind that its source has already, else of the kind that the source format has.
  const adoptEdge = (edge: Edge): Edge => {
    if (edge.when !== undefined || edge.onError !== undefined) return edge;
    const siblings = edgesFrom(own, edge.from);
    const isChosen = siblings.length > 0 ? siblings.every(({ chosen }) => chosen) : isPlainBarnum;
    return { ...edge, chosen: isChosen || undefined };
  };
  const nodePairs = pairNamed(before.nodes, after.nodes);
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
        const properties = [...NODE_PROPERTIES, ...(own.format === 'at' ? LINK_SLOTS : [])];
        return mergeProperties(entries === node.entries ? node : { ...node, entries }, old, next, properties);
      },
      (node) => (own.format === 'at' ? asAtNode(node, false) : native(node, after)),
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
        return old.to === next.to ? merged : adoptEdge(merged);
      },
      adoptEdge,
    ),
    schemas: mergeElements(
      {
        own: own.schemas,
        after: after.schemas,
        ownToBefore: pairBy(own.schemas, before.schemas, byName),
        beforeToAfter: pairNamed(before.schemas, after.schemas),
      },
      (schema, old, next) => mergeProperties(schema, old, next, ['name', 'schema']),
      (schema) => schema,
    ),
    sections: mergeEntries(own.sections, before.sections, after.sections),
  };
}

const STOPPING_RULES = new Set(['syntax', 'limit', 'shape', 'missing-root']);

/** What makes the edited text a draft. A fault of shape that the mirror was generated with does not. */
function faultIn(mirror: Reading, edited: Reading): Finding | undefined {
  const inherited = new Set(mirror.findings.filter(({ rule }) => rule === 'shape').map(({ message }) => message));
  return edited.findings.find(
    ({ rule, message }) => STOPPING_RULES.has(rule) && (edited.unreadable || !inherited.has(message)),
  );
}

/** Comments have no counterpart in the source. */
export function hasComments(mirror: Reading): boolean {
  return (isAtReading(mirror) ? mirror.binding.tree.comments : unreadParts(mirror.source.text).comments).length > 0;
}

/** Makes to the source what was changed in its mirror. Apply it to the reading that `mirror` was generated from. */
export function mirrorEdit(mirror: Reading, edited: Reading): Command {
  return (own) => {
    const fault = faultIn(mirror, edited);
    if (fault) return refuse(`Line ${lineColumnFinder(edited.source.text)(fault.span.from).line}: ${fault.message}`);
    return { topology: mergeTopologies(own, mirror.topology, intended(mirror, edited)) };
  };
}
