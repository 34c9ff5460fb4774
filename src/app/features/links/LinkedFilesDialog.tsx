import { FileText } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Span } from '@core/base/text/edit';
import { linkPath } from '@core/model/reading';
import { useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { LongList } from '../../ui/LongList';
import { LinkedFile } from './LinkedFile';
import './links.css';

function LinkedFilesDialog({
  first,
  span,
  onClose,
}: {
  readonly first?: string;
  readonly span?: Span;
  readonly onClose: () => void;
}): ReactElement {
  const { links, source } = useDocumentState((state) => state.reading);
  const [chosen, setChosen] = useState(() => first ?? links.find((link) => !source.files.has(link)));
  const path = links.find((link) => link === chosen) ?? links[0];
  const footer = (
    <Button tone="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title="Linked files" size="large" editsDocument onClose={onClose} footer={footer}>
      <div className="linked-files">
        <LongList aria-label="Files" items={links} rowHeight={28} current={links.indexOf(path ?? '')}>
          {(link) => (
            <li>
              <button
                type="button"
                className="row"
                aria-current={link === path}
                title={link}
                onClick={() => setChosen(link)}
              >
                <FileText />
                <span className="ellipsis spacer">{link}</span>
                {!source.files.has(link) && (
                  <span className="tag" data-severity="error">
                    missing
                  </span>
                )}
              </button>
            </li>
          )}
        </LongList>
        <div className="linked-file">
          {path === undefined ? (
            <p className="empty">The document links no files.</p>
          ) : (
            <LinkedFile key={path} path={path} span={path === first ? span : undefined} />
          )}
        </div>
      </div>
    </Dialog>
  );
}

/** Opens at the file with this link, else at the first that is missing. `span` is selected in it. */
export function showLinkedFiles(link?: string, span?: Span): void {
  showDialog((close) => <LinkedFilesDialog first={link && linkPath(link)} span={span} onClose={close} />);
}
