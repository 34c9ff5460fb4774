import { FileText } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import type { FileChange, Renaming } from '@core/document/across-files';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { LongList } from '../../ui/LongList';
import { useDocument } from '../hooks';
import { applyRename } from './across-files';
import './rename.css';

const LINES_SHOWN = 6;
const WORDS = /([^\p{L}\p{N}_-]+)/u;

/** A line of the new text, with each word that the rename changed beside the old one. */
function ChangedLine({ old, line }: { readonly old: string | undefined; readonly line: string }): ReactElement {
  const [oldWords, words] = [old?.trim().split(WORDS), line.trim().split(WORDS)];
  if (oldWords?.length !== words.length) return <ins>{line.trim()}</ins>;
  return (
    <>
      {words.map((word, index) =>
        word === oldWords[index] ? (
          word
        ) : (
          <span key={index}>
            <del>{oldWords[index]}</del>
            <ins>{word}</ins>
          </span>
        ),
      )}
    </>
  );
}

function ChangedFile({ change: { path, before, after } }: { readonly change: FileChange }): ReactElement {
  const changed = useMemo(() => {
    const [oldLines, lines] = [before.split('\n'), after.split('\n')];
    const [isAligned, known] = [oldLines.length === lines.length, new Set(oldLines)];
    return lines
      .map((line, index) => ({ line, number: index + 1, old: isAligned ? oldLines[index] : undefined }))
      .filter(({ line, old }) => (isAligned ? line !== old : !known.has(line)));
  }, [before, after]);
  return (
    <li>
      <div className="row">
        <FileText className="muted" />
        <strong className="ellipsis">{path}</strong>
      </div>
      <code>
        {changed.slice(0, LINES_SHOWN).map(({ number, old, line }) => (
          <span className="numbered-line" key={number}>
            <span className="muted">{number}</span>
            <span>
              <ChangedLine old={old} line={line} />
            </span>
          </span>
        ))}
        {changed.length > LINES_SHOWN && (
          <span className="muted">and {counted(changed.length - LINES_SHOWN, 'more line')}</span>
        )}
      </code>
    </li>
  );
}

interface PreviewProps {
  readonly renaming: Renaming;
  readonly changes: readonly FileChange[];
  readonly onClose: () => void;
}

function FilesPreview({ renaming, changes, onClose }: PreviewProps): ReactElement {
  const doc = useDocument();
  const { old, name } = renaming;
  function apply(): void {
    onClose();
    const refusal = applyRename(doc, renaming, changes);
    if (refusal !== undefined) doc.workspace.needs.notify(`"${old}" was not renamed. ${refusal}`, 'error');
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button tone="primary" autoFocus onClick={apply}>
        Rename in {changes.length} files
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Rename "${old}" to "${name}"`}
      description="Nothing is written yet. Saving this document saves all of these files, and one undo here takes it all back."
      footer={footer}
      onClose={onClose}
    >
      <LongList className="rename-preview" aria-label="Files that change" tabIndex={0} items={changes} rowHeight={72}>
        {(change) => <ChangedFile change={change} />}
      </LongList>
    </Dialog>
  );
}

export function showFilesPreview(renaming: Renaming, changes: readonly FileChange[]): void {
  showDialog((close) => <FilesPreview renaming={renaming} changes={changes} onClose={close} />);
}
