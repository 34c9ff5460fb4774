import { Camera, History, RotateCcw } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { isSameSource } from '@core/document/source-patch';
import { differingPaths, MAIN_FILE, nameOnDisk, textIn, textsOf } from '@core/document/texts';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { messageOf, notify } from '../../ui/notices';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { autosaved } from '../../workspace/saving/autosave';
import { isSameLayout, keptArrangement } from '../../workspace/saving/positions';
import { earlierVersions, restoreVersion, takeSnapshot, type EarlierVersion } from '../../workspace/saving/snapshots';
import { MarkedText } from './TextPair';

function Preview({ version }: { readonly version: EarlierVersion }): ReactElement {
  const source = useDocumentState((state) => state.reading.source);
  const fileName = useDocumentState((state) => state.fileName);
  const hasSamePositions = useDocumentState((state) => isSameLayout(version.arrangement, keptArrangement(state)));
  const paths = differingPaths(textsOf(version.source), textsOf(source));
  const path = paths.at(-1) ?? MAIN_FILE;
  return (
    <div className="stack">
      <p className="hint">
        {paths.length === 0
          ? `The text is the same as now${hasSamePositions ? '' : ', but the positions differ'}.`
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

export function SnapshotsDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const source = useDocumentState((state) => state.reading.source);
  const doc = useDocument();
  const [versions, setVersions] = useState<readonly EarlierVersion[]>();
  const [chosenId, setChosenId] = useState<string>();
  useEffect(
    () =>
      void autosaved(doc.workspace)
        .then(() => earlierVersions(doc))
        .then(setVersions),
    [doc],
  );
  const chosen =
    versions?.find(({ id }) => id === chosenId) ??
    versions?.find((version) => !isSameSource(version.source, source)) ??
    versions?.[0];

  function restore(version: EarlierVersion): void {
    if (restoreVersion(doc, version) === undefined) notify('Restored. Undo takes it back.');
    onClose();
  }

  async function takeNow(): Promise<void> {
    try {
      await takeSnapshot(doc, 'Taken by you');
      const all = await earlierVersions(doc);
      setVersions(all);
      setChosenId(all.find(({ id }) => id !== 'saved')?.id);
    } catch (error) {
      notify(`The snapshot was not taken. ${messageOf(error)}`, 'error');
    }
  }

  const footer = (
    <>
      <Button icon={Camera} onClick={takeNow}>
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
