import { CircleAlert, CircleCheck, FileArchive, FolderDown, Lightbulb } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import type { Target } from '@core/document/convert/targets';
import { exportAdvice } from '@core/document/folder/advice';
import type { Source } from '@core/model/reading';
import { Button } from '../../ui/Button';
import { useDocumentState } from '../../workspace/hooks';
import { downloadFolderZip, saveIntoFolder, type SaveOutcome } from './take-folder';

/** Says which of the two Barnum exports suits the design. It warns when the one that is chosen would not do the job. */
export function BarnumAdvice({ target }: { readonly target: Target }): ReactElement {
  const reading = useDocumentState((state) => state.reading);
  const { take, reason } = useMemo(() => exportAdvice(reading), [reading]);
  return (
    <p className="callout" data-severity={take === 'folder' && !target.isFolder ? 'warning' : 'info'}>
      <Lightbulb /> {reason}
    </p>
  );
}

/** It stays in the dialog, since it may name files to attend to. */
export function SaveResult({ severity, message }: SaveOutcome): ReactElement {
  return (
    <p
      className="callout"
      role="alert"
      {...(severity === 'info' ? { 'data-tone': 'success' } : { 'data-severity': severity })}
    >
      {severity === 'info' ? <CircleCheck /> : <CircleAlert />} {message}
    </p>
  );
}

interface FolderButtonsProps {
  readonly source: Source | undefined;
  readonly documentName: string;
  readonly onSaved: (outcome: SaveOutcome | undefined) => void;
}

export function FolderButtons({ source, documentName, onSaved }: FolderButtonsProps): ReactElement {
  return (
    <>
      {window.showDirectoryPicker && (
        <Button icon={FolderDown} disabled={!source} onClick={() => source && saveIntoFolder(source).then(onSaved)}>
          Save into a folder…
        </Button>
      )}
      <Button
        icon={FileArchive}
        tone="primary"
        disabled={!source}
        onClick={() => source && downloadFolderZip(source, documentName)}
      >
        Download zip
      </Button>
    </>
  );
}
