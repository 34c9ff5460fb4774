import { refuse, type Command } from '../model/command';
import { renameEntry } from '../commands/entries';
import { renameNodeEverywhere } from '../commands/instructions';
import { renameDefinition, renameEnumValue, renameField } from '../commands/schema-renames';
import { renameSchema } from '../commands/schemas';
import { parseLiteral } from '../model/condition';
import type { Named } from './symbols';

function renameBlock({ at, name: old }: Extract<Named, { kind: 'block' }>, name: string): Command {
  if (!/^[A-Za-z][\w.-]*$/.test(name))
    return () => refuse('A name starts with a letter and goes on with letters, digits, - and _.');
  const path = at.path ?? [];
  const id = path.at(-1) ?? '';
  const nameStart = id.lastIndexOf(old);
  return renameEntry(at.key, path, id.slice(0, nameStart) + name + id.slice(nameStart + old.length));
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
    case 'definition':
      return renameDefinition(named.address, name);
    case 'value':
      return renameEnumValue(named.address, named.value, typeof named.value === 'string' ? name : parseLiteral(name));
    case 'block':
      return renameBlock(named, name);
  }
}
