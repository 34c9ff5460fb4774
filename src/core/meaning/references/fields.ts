// The references that the vocabulary describes: which block names which store, server, skill or node, and in which field.
import { memoizeWeak } from '../../base/memoize';
import { asList } from '../../model/entries';
import { groupBy } from '../../model/lookup';
import type { Topology } from '../../model/model';
import type { Place } from '../../model/place';
import type { FieldRow } from '../../model/rows';
import { walk, type EntryBlock } from '../blocks';
import { mayHoldNames, namesInValue, namespaceOf, type NameInText } from './names-in-text';

export interface FieldReference extends NameInText {
  /** The node, edge or block that has the field. */
  readonly holder: EntryBlock;
  /** The key of the field: `memory`, `on-fail`, `members`. */
  readonly field: string;
  readonly row: FieldRow;
  /** The value, or the item of a list, that holds the name. */
  readonly text: string;
  readonly at: Place;
}

/** Each name in a field that takes effect, whether or not anything has that name. */
export const fieldReferences = memoizeWeak((topology: Topology): readonly FieldReference[] => {
  const references: FieldReference[] = [];
  for (const visit of walk(topology).visits) {
    const { holder, entry, row } = visit;
    if (!row || row.type === 'block' || !mayHoldNames(row)) continue;
    for (const [item, text] of asList(entry.value).entries()) {
      for (const found of namesInValue(row, text)) {
        const at = typeof entry.value === 'string' ? visit.at : { ...visit.at, item };
        references.push({ ...found, holder, field: entry.key, row, text, at });
      }
    }
  }
  return references;
});

const referencesByElement = memoizeWeak((topology: Topology) =>
  groupBy(fieldReferences(topology), ({ holder }) => holder.key),
);

/** The references in a node, an edge or the document's sections, nested blocks included. */
export const fieldReferencesFrom = (topology: Topology, key: string): readonly FieldReference[] =>
  referencesByElement(topology).get(key) ?? [];

const declarationsByName = memoizeWeak((topology: Topology) =>
  groupBy(
    walk(topology).holders.filter(({ name }) => name !== undefined),
    ({ kind, name }) => `${namespaceOf(kind)} ${name}`,
  ),
);

/** The node or block that a reference leads to. Of two with one name, it is the first. */
export function declarationOf(
  topology: Topology,
  { refers, name }: Pick<NameInText, 'refers' | 'name'>,
): EntryBlock | undefined {
  return declarationsByName(topology)
    .get(`${namespaceOf(refers)} ${name}`)
    ?.find(({ kind }) => refers === 'node' || kind === refers);
}
