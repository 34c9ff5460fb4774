import { mapNodeUses } from '../../../meaning/references';
import { isJsonObject, without } from '../../../model/json';
import { nodeNamed } from '../../../model/lookup';
import type { Topology } from '../../../model/model';
import { defined, itemsIn, stringIn, unlessEmpty } from '../../../carried/json';
import { writeAt } from '../write/document';
import type { Binding } from '../binding/bind';
import { putRecords, takeRecords } from './records';

/** The text without its carried data, and otherwise as it is. */
export function atWithoutCarried({ binding }: { readonly binding: Binding }): string {
  return writeAt(binding, { ...binding.topology, sections: takeRecords(binding.topology.sections).sections });
}

/** The text with the uses and the carried data of renamed nodes under their new names. Both are as the text spells them. */
export function withRenamesFollowed(
  { binding, plain }: { readonly binding: Binding; readonly plain: Topology },
  renames: ReadonlyMap<string, string>,
): string {
  const rename = (name: string): string => renames.get(name) ?? name;
  const topology = mapNodeUses({ ...binding.topology, language: plain.language }, (name) =>
    nodeNamed(plain, name) ? name : rename(name),
  );
  const { records, sections } = takeRecords(topology.sections);
  const moved = [...records].map(([key, record]) => {
    const edges = itemsIn(record, 'edges')
      .filter(isJsonObject)
      .map((edge) => ({ ...edge, to: rename(stringIn(edge, 'to') ?? '') }));
    const isRenamed = renames.has(key) && !records.has(rename(key));
    const kept = defined({ ...(isRenamed ? without(record, 'name') : record), edges: unlessEmpty(edges) });
    return [isRenamed ? rename(key) : key, kept] as const;
  });
  return writeAt(binding, { ...topology, sections: putRecords(sections, new Map(moved), topology.sections) });
}
