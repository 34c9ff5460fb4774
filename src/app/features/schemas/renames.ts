import type { Command } from '@core/model/command';
import { renameEnumValue, renameField } from '@core/commands/schemas-fields';
import { withScenarioValues } from '@core/dry-run/renames';
import type { SchemaAddress } from '@core/model/schema/targets';
import type { Literal } from '@core/model/condition';
import { isJsonObject, type Json } from '@core/model/json';
import { changeSource, dispatch } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import { newGesture } from '../../workspace/history';

/** The command and the same change to the scenarios' values, as one undo step. Returns the reason if it was refused. */
function withScenarios(
  doc: OpenDocument,
  command: Command,
  address: SchemaAddress,
  change: (value: Json) => Json,
): string | undefined {
  const { topology } = doc.state();
  const gesture = newGesture();
  return (
    dispatch(doc, command, { quiet: true, gesture }) ??
    changeSource(doc, withScenarioValues(doc.state().reading.source, topology, address, change), { gesture })
  );
}

export function renameFieldOf(doc: OpenDocument, owner: SchemaAddress, from: string, to: string): string | undefined {
  return withScenarios(doc, renameField({ ...owner, path: [...owner.path, 'properties', from] }, to), owner, (value) =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([name, field]) => [name === from ? to : name, field]))
      : value,
  );
}

export function renameValueOf(
  doc: OpenDocument,
  address: SchemaAddress,
  from: Literal,
  to: Literal,
): string | undefined {
  return withScenarios(doc, renameEnumValue(address, from, to), address, (value) => (value === from ? to : value));
}
