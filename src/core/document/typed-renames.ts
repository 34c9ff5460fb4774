import { renameEnumValue, renameField } from '../commands/schema-renames';
import { renamesInSchemas } from '../meaning/references/renames';
import { below } from '../model/schema/targets';
import { isRefusal } from '../model/command';
import type { Reading } from '../model/reading';
import { applyCommand } from './apply-command';

/**
 * `reading`, with each field and enum value that was typed over in `typed` renamed as a command would. The same typing,
 * made in the result, leaves no condition, scenario or carried keyword behind under the old name.
 */
export function withTypedRenames(reading: Reading, typed: Reading): Reading {
  return renamesInSchemas(reading.plain ?? reading.topology, typed.plain ?? typed.topology)
    .toSorted((a, b) => b.owner.path.length - a.owner.path.length)
    .reduce((before, { kind, owner, from, to }) => {
      const command =
        kind === 'field'
          ? renameField(below(owner, 'properties', String(from)), String(to))
          : renameEnumValue(owner, from, to);
      const result = applyCommand(before, command);
      return isRefusal(result) ? before : result.reading;
    }, reading);
}
