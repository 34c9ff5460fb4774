import { HANDED_VALUE } from '../model/condition';
import type { Edge, Entry, Topology } from '../model/model';
import { rowAmong, rowsWithCarried } from '../model/vocabulary';
import { namesNode } from '../model/vocabulary/references';
import type { Owner, Row } from '../model/vocabulary/rows';

/** The name that a use should have from now on, or undefined to drop the use where that is safe. */
export type NameMapping = (name: string) => string | undefined;

/** Like `map`, but gives back the same list when nothing changed, which is how writers skip an element. */
function mapSame<T>(items: readonly T[], change: (item: T) => T | undefined): readonly T[] {
  const changed = items.map(change);
  return changed.every((item, index) => item === items[index]) ? items : changed.filter((item) => item !== undefined);
}

/** A field that only says where a node stands goes with that node. Any other is left for the checks to point out. */
const GOES_WITH_NODE = new Set(['after', 'before', 'entrypoint']);

function mapCondition(text: string, mapping: NameMapping): string {
  return text.replace(/"[^"]*"|[=!<>]=?\s*[^\s"]+|([\w-]+)(\.[\w.-]*)/g, (whole, name?: string, fields?: string) =>
    name === undefined ? whole : `${mapping(name) ?? name}${fields}`,
  );
}

function mapValue(entry: Entry, row: Row | undefined, mapping: NameMapping): Entry['value'] {
  const { key, value } = entry;
  const afterWord = (text: string, word: string): string =>
    text.replace(new RegExp(String.raw`(?<=^${word}\s+)[\w-]+`), (name) => mapping(name) ?? name);
  if (typeof value === 'string' && row?.key === 'skip') return mapCondition(afterWord(value, 'not'), mapping);
  if (typeof value === 'string' && key === 'talk') return afterWord(value, 'hub');
  if (value === undefined || !row || row.type === 'block' || !namesNode(row)) return value;
  if (typeof value !== 'string') return mapSame(value, mapping);
  if (row.refersAfter) return afterWord(value, row.refersAfter);
  return mapping(value) ?? (GOES_WITH_NODE.has(key) ? undefined : value);
}

function mapEntries(entries: readonly Entry[], rows: readonly Row[], mapping: NameMapping): readonly Entry[] {
  return mapSame(entries, (entry) => {
    const row = rowAmong(rows, entry.key);
    const value = mapValue(entry, row, mapping);
    const inner = entry.entries && mapEntries(entry.entries, row?.rows ?? [], mapping);
    if (value === entry.value && inner === entry.entries) return entry;
    return value === undefined && !inner
      ? undefined
      : { ...entry, ...(value !== undefined && { value }), ...(inner && { entries: inner }) };
  });
}

function mapEdge(edge: Edge, rows: readonly Row[], mapping: NameMapping): Edge | undefined {
  const [from, to] = [mapping(edge.from), mapping(edge.to)];
  if (from === undefined || to === undefined) return undefined;
  const when =
    edge.when && mapCondition(edge.when, (name) => (edge.chosen && name === HANDED_VALUE ? name : mapping(name)));
  const entries = mapEntries(edge.entries, rows, mapping);
  const isSame = from === edge.from && to === edge.to && when === edge.when && entries === edge.entries;
  return isSame ? edge : { ...edge, from, to, entries, ...(when !== undefined && { when }) };
}

/** Rewrites every use of a node's name: in edges, conditions, and each field that the vocabulary says names one. */
export function mapNodeUses(topology: Topology, mapping: NameMapping): Topology {
  const rows = (owner: Owner): readonly Row[] => rowsWithCarried(topology.format, owner);
  const edgeRows = rows('edge');
  return {
    ...topology,
    nodes: mapSame(topology.nodes, (node) => {
      const entries = mapEntries(node.entries, rows(node.kind), mapping);
      return entries === node.entries ? node : { ...node, entries };
    }),
    edges: mapSame(topology.edges, (edge) => mapEdge(edge, edgeRows, mapping)),
    sections: mapEntries(topology.sections, rows('document'), mapping),
  };
}
