import { Check, CircleAlert, CircleDot, CircleEllipsis, FilePlus, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useDocument } from '../../workspace/hooks';
import { savingStore } from '../../workspace/saving/state';
import type { SaveStatus as Status } from '../../workspace/saving/status';
import { useSaveStatus, useSaving } from './use-saving';
import './files.css';

const STATUSES: Record<Status, [icon: LucideIcon, label: string, severity?: 'warning' | 'error']> = {
  kept: [Check, 'Kept in this browser'],
  'not-kept': [CircleAlert, 'Only in this tab', 'error'],
  new: [FilePlus, 'New file'],
  unsaved: [CircleDot, 'Unsaved changes'],
  saving: [CircleEllipsis, 'Saving…'],
  saved: [Check, 'Saved to disk'],
  conflict: [CircleAlert, 'Changed on disk too', 'warning'],
  'out-of-reach': [CircleAlert, 'File out of reach', 'error'],
};

export function SaveStatus(): ReactElement {
  const doc = useDocument();
  const status = useSaveStatus();
  const { isStoring, file } = useSaving();
  const [Icon, label, severity] = STATUSES[status];
  if (status === 'conflict') {
    const compare = (): void => savingStore(doc).setState({ isComparing: true });
    return (
      <button type="button" className="save-status" data-severity={severity} onClick={compare}>
        <Icon /> {label}
      </button>
    );
  }
  return (
    <span className="save-status" data-severity={severity} aria-busy={isStoring} title={file?.disk.document.path}>
      <Icon />
      {label}
    </span>
  );
}
