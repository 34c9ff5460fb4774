import { applyCommand } from '@core/document/apply-command';
import type { Renaming } from '@core/document/across-files';
import { isRefusal } from '@core/model/command';
import { instructionChanges } from '@core/commands/instructions';
import { renameNode } from '@core/commands/nodes';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { sideFileAt } from '@core/model/side-files';
import { dispatch } from '../dispatch';
import type { OpenDocument } from '../open-document';
import { applyRename, planRename } from './across-files';
import { showFilesPreview } from './FilesPreview';
import { showRenamePreview } from './RenameDialog';

/**
 * Renames a thing in each file that has it. If that is more than one, they are shown first. Returns the reason if it was
 * refused.
 */
export function renameInAllFiles(doc: OpenDocument, renaming: Renaming): string | undefined {
  const changes = renaming.old === renaming.name || doc.state().isReadOnly ? [] : planRename(doc, renaming);
  if (isRefusal(changes)) return changes.refusal;
  if (changes.length === 0) return dispatch(doc, renaming.command, { quiet: true });
  // Side files follow every rename, and that needs no preview.
  if (changes.filter(({ path }) => !sideFileAt(path)).length === 1) return applyRename(doc, renaming, changes);
  showFilesPreview(renaming, changes);
  return undefined;
}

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
  if (changes.length === 0)
    return renameInAllFiles(doc, {
      old,
      name,
      command: renameNode(key, name),
      named: { kind: 'node', name: old, key },
    });
  const trial = applyCommand(reading, renameNode(key, name));
  if (isRefusal(trial)) return trial.refusal;
  showRenamePreview(doc, { key, old, name, changes });
  return undefined;
}
