import { FileText, Trash2 } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { messageOf, notify } from '../ui/notices';
import { openServedFile, SERVED_ID_PREFIX, useDisk } from './disk';
import { openOrTell } from './open';
import { forgetDocument, storedDocuments, type StoredDocument } from './storage';
import './files.css';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const tell = (error: unknown): void => notify(messageOf(error), 'error');

/** A file that another run of the command served opens as a copy, since this page cannot reach it. */
function reopen(stored: StoredDocument): void {
  if (stored.id === SERVED_ID_PREFIX + useDisk.getState().file?.document.path) openServedFile().catch(tell);
  else openOrTell({ ...stored, id: stored.id.startsWith(SERVED_ID_PREFIX) ? undefined : stored.id });
}

export function RecentDocuments(): ReactElement | null {
  const [documents, setDocuments] = useState<readonly StoredDocument[]>([]);
  const [doomed, setDoomed] = useState<StoredDocument>();
  // Blocked storage has no documents, and is reported once there is one to keep.
  useEffect(() => void storedDocuments().then(setDocuments, () => undefined), []);

  function remove({ id }: StoredDocument): void {
    setDoomed(undefined);
    forgetDocument(id).then(() => setDocuments(documents.filter((other) => other.id !== id)), tell);
  }

  if (documents.length === 0) return null;
  return (
    <section aria-label="Recent documents">
      <h2>Recent</h2>
      <ul className="recent">
        {documents.map((stored) => (
          <li key={stored.id}>
            <button type="button" onClick={() => reopen(stored)}>
              <FileText />
              <span className="ellipsis spacer">{stored.fileName}</span>
              <span className="hint">{WHEN.format(stored.changedAt)}</span>
            </button>
            <IconButton icon={Trash2} label={`Delete ${stored.fileName}`} onClick={() => setDoomed(stored)} />
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog
          title={`Delete ${doomed.fileName}?`}
          description="The copy in this browser goes for good. Files on disk are not touched."
          onClose={() => setDoomed(undefined)}
          footer={
            <>
              <Button onClick={() => setDoomed(undefined)}>Cancel</Button>
              <Button tone="danger" onClick={() => remove(doomed)}>
                Delete
              </Button>
            </>
          }
        />
      )}
    </section>
  );
}
