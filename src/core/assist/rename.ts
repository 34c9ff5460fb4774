import { walk } from '../meaning/blocks';
import { setValue } from '../checks/repairs';
import { refuse, sequence, type Command } from '../model/command';
import { renameEntry } from '../commands/entries';
import { renameNodeEverywhere } from '../commands/instructions';
import { renameSchema } from '../commands/schemas';
import { renameEnumValue, renameField } from '../commands/schemas-fields';
import { parseLiteral } from '../model/condition';
import { asList } from '../model/entries';
import type { Named } from './symbols';

function renameBlock({ at, keyword, name: old }: Extract<Named, { kind: 'block' }>, name: string): Command {
  return (topology) => {
    if (!/^[A-Za-z][\w.-]*$/.test(name))
      return refuse('A name starts with a letter and goes on with letters, digits, - and _.');
    const uses = walk(topology).visits.flatMap(({ entry: { value }, row, at: place }) => {
      if (row?.type === 'block' || row?.refers !== keyword || !asList(value).includes(old)) return [];
      return [
        setValue(place, typeof value === 'string' ? name : asList(value).map((item) => (item === old ? name : item))),
      ];
    });
    const path = at.path ?? [];
    const id = path.at(-1) ?? '';
    const nameStart = id.lastIndexOf(old);
    return sequence(
      ...uses,
      renameEntry(at.key, path, id.slice(0, nameStart) + name + id.slice(nameStart + old.length)),
    )(topology);
  };
}

/** Renames a thing together with all its uses. */
export function rename(named: Named, name: string): Command {
  switch (named.kind) {
    case 'node':
      return renameNodeEverywhere(named.key, name);
    case 'schema':
      return renameSchema(named.key, name);
    case 'field':
      return renameField(named.address, name);
    case 'value':
      return renameEnumValue(named.address, named.value, typeof named.value === 'string' ? name : parseLiteral(name));
    case 'block':
      return renameBlock(named, name);
  }
}
