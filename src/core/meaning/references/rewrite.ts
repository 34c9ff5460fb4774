import { applyEdits, replace } from '../../base/text/edit';
import type { Edge, Entry, Topology } from '../../model/model';
import { rowAmong, rowsWithCarried } from '../../model/vocabulary';
import type { Owner, Row } from '../../model/rows';
import { mayHoldNames, namesInCondition, namesInValue, namespaceOf, type NameInText } from './names-in-text';

/** The name that a use should have from now on, or undefined to drop the use where that is safe. */
export type NameMapping = (name: string) => string | undefined;

interface Rewriting {
  readonly namespace: string;
  readonly mapping: NameMapping;
}

/** Like `map`, but gives back the same list when nothing changed, which is how writers skip an element. */
function mapSame<T>(items: readonly T[], change: (item: T) => T | undefined): readonly T[] {
  const changed = items.map(change);
  return changed.every((item, index) => item === items[index]) ? items : changed.filter((item) => item !== undefined);
}

function renamedIn(text: string, names: readonly NameInText[], mapping: NameMapping): string {
  const edits = names.flatMap((found) => {
    const name = mapping(found.name) ?? found.name;
    return name === found.name ? [] : [replace(found, name)];
  });
  return edits.length > 0 ? applyEdits(text, edits) : text;
}

/** A dropped name leaves a list, and takes along a field that goes with it. Any other is left for the checks to point out. */
function mapValue(value: Entry['value'], row: Row | undefined, { namespace, mapping }: Rewriting): Entry['value'] {
  if (value === undefined || !row || row.type === 'block' || !mayHoldNames(row)) return value;
  const mapText = (text: string, mayDrop: boolean): string | undefined => {
    const names = namesInValue(row, text).filter(({ refers }) => namespaceOf(refers) === namespace);
    const isDropped = mayDrop && names.some(({ name, isWholeValue }) => isWholeValue && mapping(name) === undefined);
    return isDropped ? undefined : renamedIn(text, names, mapping);
  };
  return typeof value === 'string'
    ? mapText(value, row.goesWithNode ?? false)
    : mapSame(value, (item) => mapText(item, true));
}

/** Overridden repeats are rewritten too, since one takes effect as soon as the winner is removed. */
function mapEntries(entries: readonly Entry[], rows: readonly Row[], rewriting: Rewriting): readonly Entry[] {
  return mapSame(entries, (entry) => {
    const row = rowAmong(rows, entry.key);
    const value = mapValue(entry.value, row, rewriting);
    const inner = entry.entries && mapEntries(entry.entries, row?.rows ?? [], rewriting);
    if (value === entry.value && inner === entry.entries) return entry;
    return value === undefined && !inner
      ? undefined
      : { ...entry, ...(value !== undefined && { value }), ...(inner && { entries: inner }) };
  });
}

function mapEndsAndCondition(edge: Edge, mapping: NameMapping): Edge | undefined {
  const [from, to] = [mapping(edge.from), mapping(edge.to)];
  if (from === undefined || to === undefined) return undefined;
  const when = edge.when && renamedIn(edge.when, namesInCondition(edge), mapping);
  const isSame = from === edge.from && to === edge.to && when === edge.when;
  return isSame ? edge : { ...edge, from, to, ...(when !== undefined && { when }) };
}

/** Rewrites the names of one kind of thing, such as `store`, in each field that the vocabulary says holds one. */
export function mapFieldUses(topology: Topology, namespace: string, mapping: NameMapping): Topology {
  const mapOwn = (owner: Owner, entries: readonly Entry[]): readonly Entry[] =>
    entries.length > 0
      ? mapEntries(entries, rowsWithCarried(topology.language, owner), { namespace, mapping })
      : entries;
  function mapElement<T extends { readonly entries: readonly Entry[] }>(owner: Owner, element: T): T {
    const entries = mapOwn(owner, element.entries);
    return entries === element.entries ? element : { ...element, entries };
  }
  return {
    ...topology,
    nodes: mapSame(topology.nodes, (node) => mapElement(node.kind, node)),
    edges: mapSame(topology.edges, (edge) => mapElement('edge', edge)),
    sections: mapOwn('document', topology.sections),
  };
}

/**
 * Rewrites the uses of nodes' names in edges, conditions and fields. Roles and the examples in instructions are the
 * user's own words, which a caller follows separately where it should.
 */
export function mapNodeUses(topology: Topology, mapping: NameMapping): Topology {
  const edges = mapSame(topology.edges, (edge) => mapEndsAndCondition(edge, mapping));
  return mapFieldUses({ ...topology, edges }, 'node', mapping);
}
