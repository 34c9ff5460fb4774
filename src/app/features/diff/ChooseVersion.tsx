import { CircleAlert, FolderOpen } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import type { Version } from '@core/diff';
import { isSameSource } from '@core/document/source-patch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { autosaved } from '../../workspace/saving/autosave';
import { earlierVersions, type EarlierVersion } from '../../workspace/saving/snapshots';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { FileChooser } from '../../ui/FileChooser';
import { messageOf } from '../../ui/notices';
import { faultOf, versionOf, versionOfFiles, versionOfText } from './versions';
import './choose-version.css';

interface Props {
  readonly onChoose: (version: Version) => void;
  readonly onClose: () => void;
}

const PASTED = 'Pasted text';

export function ChooseVersion({ onChoose, onClose }: Props): ReactElement {
  const doc = useDocument();
  const reading = useDocumentState((state) => state.reading);
  const fileName = useDocumentState((state) => state.fileName);
  const [earlier, setEarlier] = useState<readonly EarlierVersion[]>();
  const [pasted, setPasted] = useState('');
  const [failure, setFailure] = useState<string>();
  useEffect(
    () =>
      void autosaved(doc.workspace)
        .then(() => earlierVersions(doc))
        .then(setEarlier),
    [doc],
  );

  async function choose(name: string, load: () => Version | Promise<Version>): Promise<void> {
    try {
      onChoose(await load());
    } catch (error) {
      setFailure(`${name} cannot be compared. ${messageOf(error)}`);
    }
  }
  const chooseFiles = (files: [File, ...File[]]): Promise<void> =>
    choose(files.length > 1 ? 'The selection' : files[0].name, () => versionOfFiles(files, fileName));

  const ownFault = faultOf(reading);
  if (ownFault !== undefined)
    return (
      <Dialog
        title="Compare with"
        description={`${fileName} cannot be compared until it can be read. ${ownFault}`}
        onClose={onClose}
      />
    );
  return (
    <Dialog
      title="Compare with"
      description={`See what ${fileName} changes in meaning, in either format.`}
      onClose={onClose}
    >
      <div className="review-choice">
        <h3>Another file</h3>
        <div className="row">
          <FileChooser multiple onChoose={chooseFiles}>
            {(open) => (
              <Button icon={FolderOpen} onClick={open}>
                Choose a file…
              </Button>
            )}
          </FileChooser>
          <span className="hint">Pick its linked files with it, or a zip.</span>
        </div>
      </div>
      <div className="review-choice">
        <h3>An earlier version</h3>
        {earlier?.length === 0 && <p className="hint">This document has no saved version or snapshot yet.</p>}
        <ul aria-label="Earlier versions">
          {earlier?.map(({ id, label, reason, source }) => (
            <li key={id}>
              <button type="button" onClick={() => choose(label, () => versionOf(label, source))}>
                <span>{label}</span>
                <span className="hint ellipsis">
                  {isSameSource(source, reading.source) ? 'The same as now' : reason}
                </span>
              </button>
            </li>
          ))}
        </ul>
      </div>
      <div className="review-choice" data-own-undo>
        <h3>{PASTED}</h3>
        <textarea
          className="input code"
          aria-label={PASTED}
          placeholder="A topology or a Barnum config"
          spellCheck={false}
          value={pasted}
          onChange={(event) => setPasted(event.target.value)}
        />
        <Button disabled={pasted.trim() === ''} onClick={() => choose('The text', () => versionOfText(PASTED, pasted))}>
          Compare with this text
        </Button>
      </div>
      {failure && (
        <p className="callout" data-severity="error" role="alert">
          <CircleAlert /> {failure}
        </p>
      )}
    </Dialog>
  );
}
