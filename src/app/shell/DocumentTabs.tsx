import { Folder, X } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { useStore } from 'zustand';
import { commitFocusedField } from '../features/files/commit-typing';
import { useSaveStatus } from '../features/files/use-saving';
import { IconButton } from '../ui/Button';
import { DocumentScope } from '../workspace/DocumentScope';
import { closeFolder, pathInFolder } from '../workspace/folder/open-folder';
import { useDocument, useDocumentState, useWorkspace } from '../workspace/hooks';
import { closeDocument, hasTabs, showDocument, showFolder } from '../workspace/workspace';
import './tabs.css';

const MIDDLE_BUTTON = 1;

function DocumentTab({ isActive, hasNamesake }: Readonly<Record<'isActive' | 'hasNamesake', boolean>>): ReactElement {
  const doc = useDocument();
  const fileName = useDocumentState((state) => state.fileName);
  const status = useSaveStatus();
  const path = pathInFolder(doc) ?? fileName;
  const name = hasNamesake ? path : fileName;
  const isUnsaved = status === 'unsaved' || status === 'saving' || status === 'conflict';
  const tab = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isActive) tab.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isActive]);
  return (
    <li ref={tab}>
      <button
        type="button"
        title={path}
        aria-current={isActive}
        onClick={() => showDocument(doc)}
        onAuxClick={({ button }) => button === MIDDLE_BUTTON && closeDocument(doc)}
      >
        <span className="ellipsis">{name}</span>
        {isUnsaved && (
          <span
            className="unsaved-dot"
            role="img"
            aria-label={status === 'conflict' ? 'changed on disk too' : 'unsaved'}
            data-severity={status === 'conflict' ? 'warning' : undefined}
          />
        )}
      </button>
      <IconButton className="small" icon={X} label={`Close ${name}`} onClick={() => closeDocument(doc)} />
    </li>
  );
}

/** The open folder and the open documents. One document alone has no strip. */
export function DocumentTabs(): ReactElement | undefined {
  const workspace = useWorkspace();
  const state = useStore(workspace.store);
  const { documents, active, folder, wantsStartScreen } = state;
  if (!hasTabs(state)) return undefined;
  const names = documents.map((doc) => doc.state().fileName);
  return (
    // Some browsers do not move the focus to a button that is pressed, so a field would not notice that it is left.
    <nav className="document-tabs" aria-label="Open documents" onPointerDownCapture={commitFocusedField}>
      <ul>
        {folder && (
          <li className="folder-tab">
            <button
              type="button"
              title={folder.disk.path}
              aria-current={!active && !wantsStartScreen}
              onClick={() => showFolder(workspace)}
            >
              <Folder />
              <span className="ellipsis">{folder.disk.name}</span>
            </button>
            {documents.length === 0 && (
              <IconButton className="small" icon={X} label="Close the folder" onClick={() => closeFolder(workspace)} />
            )}
          </li>
        )}
        {documents.map((doc, index) => (
          <DocumentScope key={doc.key} doc={doc}>
            <DocumentTab
              isActive={doc === active}
              hasNamesake={names.some((name, other) => other !== index && name === names[index])}
            />
          </DocumentScope>
        ))}
      </ul>
    </nav>
  );
}
