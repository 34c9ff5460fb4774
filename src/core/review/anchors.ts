import { memoizeWeak } from '../base/memoize';
import { hashOf } from '../carried/hash';
import { conditionMeaning } from '../diff/align';
import { entriesFingerprint, nodeFingerprint } from '../model/equal';
import { edgeAt, edgesBetween, groupBy, nodeAt, nodeNamed, schemaAt, schemaNamed } from '../model/lookup';
import { DOCUMENT, type ElementKey, type Topology, type TopologyNode } from '../model/model';
import type { Anchor } from './records';

export const WHOLE_TOPOLOGY: Anchor = { sort: 'topology', names: [] };

const contentOf = memoizeWeak((node: TopologyNode): string => hashOf(nodeFingerprint({ ...node, name: '' })));
const nodesByContent = memoizeWeak(({ nodes }: Topology) => groupBy(nodes, contentOf));

/** Empty for a node that could be taken for another: one with a twin, or one that holds what any new node does. */
export function distinctContent(topology: Topology, name: string): string {
  const node = nodeNamed(topology, name);
  if (!node || node.entries.length === 0) return '';
  const starting = topology.language.startingEntries(topology, node.kind);
  const isPlain = entriesFingerprint(node.entries) === entriesFingerprint(starting);
  return isPlain || nodesByContent(topology).get(contentOf(node))?.length !== 1 ? '' : contentOf(node);
}

export const namesNodes = ({ sort }: Anchor): boolean => sort === 'node' || sort === 'edge';

/** Undefined for a key that is no node, edge or schema of the topology. */
export function anchorTo(topology: Topology, key: ElementKey): Anchor | undefined {
  const [node, edge, schema] = [nodeAt(topology, key), edgeAt(topology, key), schemaAt(topology, key)];
  if (schema) return { sort: 'schema', names: [schema.name] };
  if (node) return { sort: 'node', names: [node.name], contents: [distinctContent(topology, node.name)] };
  if (!edge) return key === DOCUMENT ? WHOLE_TOPOLOGY : undefined;
  const names = [edge.from, edge.to];
  const contents = names.map((name) => distinctContent(topology, name));
  return { sort: 'edge', names, contents, ...(edge.when !== undefined && { when: edge.when }) };
}

/** The anchor's names. One that no node has gives way to that of the only node which holds what it held. */
export function presentNames(topology: Topology, { names, contents }: Anchor): string[] {
  return names.map((name, index) => {
    const content = contents?.[index];
    if (!content || nodeNamed(topology, name)) return name;
    const [node, twin] = nodesByContent(topology).get(content) ?? [];
    return node && !twin ? node.name : name;
  });
}

/** The elements that have these names. Only edges can be several. */
export function elementsNamed(
  topology: Topology,
  { sort }: Anchor,
  [name = '', to = '']: readonly string[],
): readonly { readonly key: ElementKey; readonly when?: string }[] {
  if (sort === 'edge') return edgesBetween(topology, name, to);
  if (sort === 'section' || sort === 'topology') return [{ key: DOCUMENT }];
  const found = sort === 'node' ? nodeNamed(topology, name) : schemaNamed(topology, name);
  return found ? [found] : [];
}

export function likeliest(elements: ReturnType<typeof elementsNamed>, anchor: Anchor): ElementKey | undefined {
  return (elements.find(({ when }) => conditionMeaning(when) === conditionMeaning(anchor.when)) ?? elements[0])?.key;
}

/** Undefined if the element is gone. */
export const keyIn = (topology: Topology, anchor: Anchor): ElementKey | undefined =>
  likeliest(elementsNamed(topology, anchor, presentNames(topology, anchor)), anchor);

/** `agent writer` or `edge a -> b`, as a change names its element. */
export function titleOf(topology: Topology, key: ElementKey): string | undefined {
  const [node, edge, schema] = [nodeAt(topology, key), edgeAt(topology, key), schemaAt(topology, key)];
  if (edge) return `edge ${edge.from} -> ${edge.to}`;
  return node ? `${node.kind} ${node.name}` : schema && `schema ${schema.name}`;
}
