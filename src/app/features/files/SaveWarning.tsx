import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/Button';
import { useDocument } from '../../workspace/hooks';
import { storeSoon } from '../../workspace/saving/autosave';
import { downloadDocument } from '../../workspace/saving/save';
import { commitFocusedField } from './commit-typing';
import { DiskConflict, TabConflict } from './conflicts';
import { notifyError } from './open';
import { useSaveStatus, useSaving } from './use-saving';
import { WarningBar } from './WarningBar';

function RiskWarning(): ReactElement | undefined {
  const doc = useDocument();
  const { storageFailure, diskFailure, isDeleted } = useSaving();
  const status = useSaveStatus();
  const needsStorage = status === 'not-kept' || status === 'unsaved' || status === 'conflict';
  const storageWarning =
    storageFailure === undefined
      ? isDeleted && 'This document was deleted from the browser in another tab.'
      : "This browser's storage is full or blocked, so your changes may be lost when the tab closes.";
  const warnings = [diskFailure, needsStorage && storageWarning].filter(Boolean);
  if (warnings.length === 0) return undefined;
  function downloadNow(): void {
    commitFocusedField();
    downloadDocument(doc).catch(notifyError);
  }
  return (
    <WarningBar severity="error" message={warnings.join(' ')} detail={storageFailure}>
      {isDeleted && <Button onClick={() => storeSoon(doc)}>Keep it again</Button>}
      <Button icon={Download} onClick={downloadNow}>
        Download
      </Button>
    </WarningBar>
  );
}

/** Says that the user's work is not safe where it is, or needs a decision, for as long as that is so. */
export function SaveWarning(): ReactElement {
  const { conflicts, otherTabVersion } = useSaving();
  return (
    <>
      <RiskWarning />
      {conflicts[0] && <DiskConflict conflict={conflicts[0]} />}
      {otherTabVersion && <TabConflict key={otherTabVersion.revision} otherTabVersion={otherTabVersion} />}
    </>
  );
}
