import { CopyPlus, FileText, Pencil, Trash2 } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import { Button, IconButton } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { deleteDocument, duplicateStored, recentDocuments, reopen } from './library';
import { printTime } from './names';
import { notifyError } from './open';
import type { Summary } from './storage';
import './files.css';

const RenameDialog = lazy(() => import('./RenameDialog'));
const SHOWN_AT_FIRST = 4;

export default function RecentDocuments(): ReactElement | null {
  const [documents, setDocuments] = useState<readonly Summary[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  const [asked, setAsked] = useState<Summary & { readonly to: 'rename' | 'delete' }>();
  useEffect(() => {
    const refresh = (): void => void recentDocuments().then(setDocuments);
    refresh();
    // Another tab may have changed the list.
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, []);

  function done(): void {
    setAsked(undefined);
    void recentDocuments().then(setDocuments);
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
              <button type="button" onClick={() => reopen(id).catch(notifyError)}>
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
                onClick={() => setAsked({ ...summary, to: 'rename' })}
              />
              <IconButton
                icon={CopyPlus}
                label={`Duplicate ${fileName}`}
                onClick={() => duplicateStored(id).then(done, notifyError)}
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
      <Suspense>{asked?.to === 'rename' && <RenameDialog {...asked} onClose={done} />}</Suspense>
      {asked?.to === 'delete' && (
        <Dialog
          title={`Delete ${asked.fileName}?`}
          description="The copy in this browser goes for good, with its snapshots. Files on disk are not touched."
          onClose={done}
          footer={
            <>
              <Button onClick={done}>Cancel</Button>
              <Button tone="danger" onClick={() => deleteDocument(asked.id).catch(notifyError).then(done)}>
                Delete
              </Button>
            </>
          }
        />
      )}
    </section>
  );
}
