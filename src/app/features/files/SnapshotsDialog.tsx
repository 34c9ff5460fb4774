import { Camera, History, RotateCcw } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { isSameSource } from '@core/document/source-patch';
import { MAIN_FILE, nameOnDisk } from '@core/document/served';
import { useDesigner } from '../../workspace/legacy';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { notify } from '../../ui/notices';
import { autosaved } from './autosave';
import { MarkedText } from './TextPair';
import { textIn, textsOf, unsavedPaths } from './texts';
import { earlierVersions, restoreVersion, takeSnapshot, type Version } from './versions';

function Preview({ version }: { readonly version: Version }): ReactElement {
  const source = useDesigner((state) => state.reading.source);
  const fileName = useDesigner((state) => state.document?.fileName ?? '');
  const paths = unsavedPaths(version.source, textsOf(source));
  const path = paths.at(-1) ?? MAIN_FILE;
  return (
    <div className="stack">
      <p className="hint">
        {paths.length === 0
          ? 'The text is the same as now.'
          : `Differs from now in ${paths
              .map((other) => nameOnDisk(other, fileName))
              .toReversed()
              .join(', ')}.`}
      </p>
      <MarkedText
        label="Text of this version"
        text={textIn(version.source, path) ?? ''}
        other={textIn(source, path) ?? ''}
      />
    </div>
  );
}

export default function SnapshotsDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const source = useDesigner((state) => state.reading.source);
  const [versions, setVersions] = useState<readonly Version[]>();
  const [chosenId, setChosenId] = useState<string>();
  useEffect(() => void autosaved().then(earlierVersions).then(setVersions), []);
  const chosen =
    versions?.find(({ id }) => id === chosenId) ??
    versions?.find((version) => !isSameSource(version.source, source)) ??
    versions?.[0];

  function restore(version: Version): void {
    void takeSnapshot('Before a restore');
    restoreVersion(version);
    notify('Restored. Undo takes it back.');
    onClose();
  }

  const footer = (
    <>
      <Button icon={Camera} onClick={() => takeSnapshot('Taken by you').then(earlierVersions).then(setVersions)}>
        Take a snapshot now
      </Button>
      <span className="spacer" />
      <Button tone="primary" icon={RotateCcw} disabled={!chosen} onClick={() => chosen && restore(chosen)}>
        Restore
      </Button>
    </>
  );
  return (
    <Dialog
      title="Snapshots"
      description="This browser keeps the last 30: one before you start editing, one every five minutes and one at each save."
      size="large"
      onClose={onClose}
      footer={footer}
    >
      {chosen ? (
        <div className="snapshots">
          <ul aria-label="Versions">
            {versions?.map(({ id, label, reason }) => (
              <li key={id}>
                <button type="button" aria-current={id === chosen.id} onClick={() => setChosenId(id)}>
                  <strong>{label}</strong>
                  <span className="hint">{reason}</span>
                </button>
              </li>
            ))}
          </ul>
          <Preview version={chosen} />
        </div>
      ) : (
        <div className="empty">
          <History /> {versions && 'There is no earlier version yet.'}
        </div>
      )}
    </Dialog>
  );
}
