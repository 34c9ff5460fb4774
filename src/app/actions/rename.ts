import { renameNode } from '@core/commands/nodes';
import type { ElementKey } from '@core/topology/model';
import { dispatch } from '../store/dispatch';

/** Renames a node with all its uses. Returns the reason if it was refused. */
export function renameNodeTo(key: ElementKey, name: string): string | undefined {
  return dispatch(renameNode(key, name.trim()), { quiet: true });
}
