import { Check, CircleAlert, CircleDot, Download, FilePlus, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { blankSource } from '@core/document/read';
import { MAIN_FILE } from '@core/document/served';
import { useDesigner, type DesignerState } from '../../workspace/legacy';
import { Button } from '../../ui/Button';
import { useAutosave } from './autosave';
import { useDisk } from './disk';
import { notifyError } from './open';
import { currentOrigin, diskDocument, useOrigin } from './origin';
import { hasUnsavedPositions } from './positions';
import { downloadDocument } from './save';
import './files.css';

const STANDINGS = {
  kept: [Check, 'Kept in this browser'],
  new: [FilePlus, 'New file'],
  unsaved: [CircleDot, 'Unsaved changes'],
  saved: [Check, 'Saved to disk'],
} satisfies Record<string, [LucideIcon, string]>;

function standingOf(state: DesignerState): keyof typeof STANDINGS {
  const [file, { source }] = [diskDocument(), state.reading];
  if (!file) return 'kept';
  if (!file.saved.has(MAIN_FILE) && source.text === blankSource(source.format).text) return 'new';
  return file.unsaved(source).length > 0 || hasUnsavedPositions(state, currentOrigin()) ? 'unsaved' : 'saved';
}

export function SaveStatus(): ReactElement | null {
  useOrigin();
  const standing = useDesigner((state) => standingOf(state));
  const { isWriting, failure } = useAutosave();
  const hasConflict = useDisk((disk) => disk.conflicts.length > 0) && standing !== 'kept';
  const [Icon, label] = STANDINGS[standing];
  if (standing === 'kept' && failure !== undefined) return null;
  if (hasConflict) {
    return (
      <button
        type="button"
        className="save-status"
        data-severity="warning"
        onClick={() => useDisk.setState({ isPutOff: false })}
      >
        <CircleAlert /> Changed on disk too
      </button>
    );
  }
  return (
    <span className="save-status" aria-busy={isWriting} title={diskDocument()?.document.path}>
      <Icon />
      {label}
    </span>
  );
}

/** Says that the user's work is not safe where it is, for as long as that is so. */
export function SaveWarning(): ReactElement | null {
  useOrigin();
  const standing = useDesigner((state) => state.document && !state.document.readOnly && standingOf(state));
  const storageFailure = useAutosave((autosave) => autosave.failure);
  const diskFailure = useDisk((disk) => disk.failure);
  const isOutOfReach = standing !== 'kept' && diskFailure !== undefined;
  const isAtRisk = (standing === 'kept' || standing === 'unsaved') && storageFailure !== undefined;
  if (!standing || (!isOutOfReach && !isAtRisk)) return null;
  return (
    <div className="save-warning" data-severity="error" role="alert">
      <CircleAlert />
      <span className="spacer" title={storageFailure}>
        {isOutOfReach && `${diskFailure} `}
        {isAtRisk && "This browser's storage is full or blocked, so your changes may be lost when the tab closes."}
      </span>
      <Button icon={Download} onClick={() => downloadDocument().catch(notifyError)}>
        Download
      </Button>
    </div>
  );
}
