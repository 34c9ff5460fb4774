import type { Command } from '@core/model/command';
import { renameEnumValue, renameField } from '@core/commands/schemas-fields';
import { withScenarioValues } from '@core/dry-run/renames';
import type { SchemaAddress } from '@core/model/schema/targets';
import type { Literal } from '@core/model/condition';
import { isJsonObject, type Json } from '@core/model/json';
import { changeSource, dispatch, designer } from '../../workspace/legacy';
import { newGesture } from '../../workspace/history';

/** The command and the same change to the scenarios' values, as one undo step. Returns the reason if it was refused. */
function withScenarios(command: Command, address: SchemaAddress, change: (value: Json) => Json): string | undefined {
  const { topology } = designer();
  const gesture = newGesture();
  return (
    dispatch(command, { quiet: true, gesture }) ??
    changeSource(withScenarioValues(designer().reading.source, topology, address, change), { gesture })
  );
}

export function renameFieldOf(owner: SchemaAddress, from: string, to: string): string | undefined {
  return withScenarios(renameField({ ...owner, path: [...owner.path, 'properties', from] }, to), owner, (value) =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([name, field]) => [name === from ? to : name, field]))
      : value,
  );
}

export function renameValueOf(address: SchemaAddress, from: Literal, to: Literal): string | undefined {
  return withScenarios(renameEnumValue(address, from, to), address, (value) => (value === from ? to : value));
}
