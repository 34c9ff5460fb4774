import { CopyPlus, FileText, Pencil, Trash2 } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { useWorkspace } from '../../workspace/hooks';
import {
  deleteDocument,
  duplicateDocument,
  recentDocuments,
  renameDocument,
  reopen,
} from '../../workspace/saving/library';
import { printTime } from '../../workspace/saving/names';
import type { Summary } from '../../workspace/saving/needs';
import { notifyError } from './open';
import { RenameDialog } from './RenameDialog';
import './files.css';

const SHOWN_AT_FIRST = 4;

export function RecentDocuments(): ReactElement | null {
  const workspace = useWorkspace();
  const [documents, setDocuments] = useState<readonly Summary[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  const [asked, setAsked] = useState<Summary & { readonly to: 'rename' | 'delete' }>();
  const refresh = useCallback(() => void recentDocuments(workspace).then(setDocuments), [workspace]);
  useEffect(() => {
    refresh();
    // Another tab may have changed the list.
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, [refresh]);

  function done(): void {
    setAsked(undefined);
    refresh();
  }

  if (documents.length === 0) return null;
  return (
    <section aria-label="Recent documents">
      <h2>Recent</h2>
      <ul className="recent">
        {documents.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((summary) => {
          const { id, fileName, path, isOnDisk, nodeCount, changedAt } = summary;
          return (
            <li key={id}>
              <button type="button" onClick={() => reopen(workspace, id).catch(notifyError)}>
                <FileText />
                <span className="ellipsis recent-name">{fileName}</span>
                {path !== undefined && !isOnDisk && <span className="tag">Unsaved</span>}
                <span className="hint ellipsis spacer" title={path}>
                  {path}
                </span>
                <span className="hint recent-facts">
                  {counted(nodeCount, 'node')} · {printTime(changedAt)}
                </span>
              </button>
              <IconButton
                icon={Pencil}
                label={`Rename ${fileName}`}
                disabled={path !== undefined}
                onClick={() => setAsked({ ...summary, to: 'rename' })}
              />
              <IconButton
                icon={CopyPlus}
                label={`Duplicate ${fileName}`}
                onClick={() => duplicateDocument(workspace, id).then(done, notifyError)}
              />
              <IconButton
                icon={Trash2}
                label={`Delete ${fileName}`}
                onClick={() => setAsked({ ...summary, to: 'delete' })}
              />
            </li>
          );
        })}
        {!showsAll && documents.length > SHOWN_AT_FIRST && (
          <li>
            <button type="button" className="muted" onClick={() => setShowsAll(true)}>
              Show all {documents.length}
            </button>
          </li>
        )}
      </ul>
      {asked?.to === 'rename' && (
        <RenameDialog
          fileName={asked.fileName}
          onRename={(name) => renameDocument(workspace, asked.id, name).then(refresh, notifyError)}
          onClose={done}
        />
      )}
      {asked?.to === 'delete' && (
        <Dialog
          title={`Delete ${asked.fileName}?`}
          description="The copy in this browser goes for good, with its snapshots. Files on disk are not touched."
          onClose={done}
          footer={
            <>
              <Button onClick={done}>Cancel</Button>
              <Button tone="danger" onClick={() => deleteDocument(workspace, asked.id).catch(notifyError).then(done)}>
                Delete
              </Button>
            </>
          }
        />
      )}
    </section>
  );
}
