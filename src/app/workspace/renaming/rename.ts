import { applyCommand } from '@core/document/apply-command';
import { isRefusal } from '@core/model/command';
import { instructionChanges } from '@core/commands/instructions';
import { renameNode } from '@core/commands/nodes';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { dispatch } from '../dispatch';
import type { OpenDocument } from '../open-document';
import { showRenamePreview } from './RenameDialog';

/**
 * Renames a node with all its uses. If instructions name it too, their changes are shown first. Returns the reason if
 * it was refused.
 */
export function renameNodeTo(doc: OpenDocument, key: ElementKey, typed: string): string | undefined {
  const { reading } = doc.state();
  const name = typed.trim();
  const old = nodeAt(reading.topology, key)?.name ?? name;
  const hasTwin = reading.topology.nodes.some((node) => node.key !== key && node.name === old);
  const changes = hasTwin ? [] : instructionChanges(reading.topology, old, name);
  if (changes.length === 0) return dispatch(doc, renameNode(key, name), { quiet: true });
  const trial = applyCommand(reading, renameNode(key, name));
  if (isRefusal(trial)) return trial.refusal;
  showRenamePreview(doc, { key, old, name, changes });
  return undefined;
}
