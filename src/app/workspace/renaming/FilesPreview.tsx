import { FileText, TriangleAlert } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { counted, listed } from '@core/base/text/wording';
import type { FileChange, Renaming } from '@core/document/across-files';
import { sideFileAt, type SideFile } from '@core/model/side-files';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { LongList } from '../../ui/LongList';
import { useDocument } from '../hooks';
import { applyRename, draftsLeftBehind } from './across-files';
import './rename.css';

const LINES_SHOWN = 6;
const DRAFTS_NAMED = 3;
/** Nobody writes these files by hand, so their lines would say little. */
const SIDE_FILE_CHANGES: Partial<Record<SideFile, string>> = {
  review: 'The comments follow the new name.',
  layout: 'The node keeps its position.',
};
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

function ChangedLines({ change: { before, after } }: { readonly change: FileChange }): ReactElement {
  const changed = useMemo(() => {
    const [oldLines, lines] = [before.split('\n'), after.split('\n')];
    const [isAligned, known] = [oldLines.length === lines.length, new Set(oldLines)];
    return lines
      .map((line, index) => ({ line, number: index + 1, old: isAligned ? oldLines[index] : undefined }))
      .filter(({ line, old }) => (isAligned ? line !== old : !known.has(line)));
  }, [before, after]);
  return (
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
  );
}

function ChangedFile({ change }: { readonly change: FileChange }): ReactElement {
  const side = sideFileAt(change.path);
  const summary = side && SIDE_FILE_CHANGES[side];
  return (
    <li>
      <div className="row">
        <FileText className="muted" />
        <strong className="ellipsis">{change.path}</strong>
      </div>
      {summary ? <p className="muted">{summary}</p> : <ChangedLines change={change} />}
    </li>
  );
}

function DraftsWarning({ changes }: Pick<PreviewProps, 'changes'>): ReactElement | undefined {
  const doc = useDocument();
  const [paths, setPaths] = useState<readonly string[]>([]);
  useEffect(() => void draftsLeftBehind(doc, changes).then(setPaths), [doc, changes]);
  if (paths.length === 0) return undefined;
  const names = paths.length > DRAFTS_NAMED ? `${paths.length} documents` : listed(paths, 'and');
  return (
    <div className="callout" role="alert" data-severity="warning">
      <TriangleAlert />
      <span>
        The browser keeps unsaved changes to {names}, which would conflict with this rename. Open{' '}
        {paths.length > 1 ? 'them' : 'it'} first, and both are kept.
      </span>
    </div>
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
      <DraftsWarning changes={changes} />
      <LongList className="rename-preview" aria-label="Files that change" tabIndex={0} items={changes} rowHeight={72}>
        {(change) => <ChangedFile change={change} />}
      </LongList>
    </Dialog>
  );
}

export function showFilesPreview(renaming: Renaming, changes: readonly FileChange[]): void {
  showDialog((close) => <FilesPreview renaming={renaming} changes={changes} onClose={close} />);
}
