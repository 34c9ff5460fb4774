import { FileText } from 'lucide-react';
import type { ReactElement } from 'react';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { LongList } from '../../ui/LongList';
import './files.css';

interface ChooserProps {
  readonly folder: string;
  readonly paths: readonly string[];
  readonly onChoose: (path: string | undefined) => void;
}

function Chooser({ folder, paths, onChoose }: ChooserProps): ReactElement {
  return (
    <Dialog
      title="Choose a document"
      description={`${folder} holds ${paths.length}.`}
      onClose={() => onChoose(undefined)}
    >
      <LongList className="recent boxed" items={paths} rowHeight={37}>
        {(path) => (
          <li>
            <button type="button" title={path} onClick={() => onChoose(path)}>
              <FileText />
              <span className="ellipsis">{path}</span>
            </button>
          </li>
        )}
      </LongList>
    </Dialog>
  );
}

/** Asks only if there are several. Undefined if the user closes the dialog. */
export async function choosePath(folder: string, paths: readonly string[]): Promise<string | undefined> {
  if (paths.length === 1) return paths[0];
  return new Promise((resolve) =>
    showDialog((close) => <Chooser folder={folder} paths={paths} onChoose={(path) => [close(), resolve(path)]} />),
  );
}
