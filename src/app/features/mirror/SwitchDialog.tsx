import { useMemo, type ReactElement } from 'react';
import { convert, whyNotConvertible } from '@core/document/convert';
import { mirrorKeys } from '@core/document/convert/mirror';
import { fileNameFor } from '@core/document/file-names';
import { otherLanguage } from '@core/document/languages';
import { read } from '@core/document/read';
import type { Source } from '@core/model/reading';
import { ReportList } from '../convert/ReportList';
import { openNew } from '../files/open';
import { changeSource } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { withKeysChanged } from '../../workspace/placements';
import { nameInPlace } from '../../workspace/saving/state';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { notify } from '../../ui/notices';
import { createMirrorTyping } from './typing';
import './mirror.css';

function switchTo(doc: OpenDocument, converted: Source): void {
  const { reading, arrangement, fileName } = doc.state();
  const source = { ...reading.source, ...converted, files: new Map([...reading.source.files, ...converted.files]) };
  if (nameInPlace(doc) === undefined) return void changeSource(doc, source);
  // Saving must not put one format into a file of the other, so the served file is left behind.
  const keys = mirrorKeys(reading.topology, read(source).topology);
  openNew(doc.workspace, {
    fileName: fileNameFor(fileName, source.format),
    source,
    arrangement: withKeysChanged(arrangement, keys),
  });
}

function SwitchDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const reading = useDocumentState((state) => state.reading);
  const { id: format, labels } = otherLanguage(reading.topology.language);
  const { source, report } = useMemo(() => convert(reading, format), [reading, format]);
  const name = labels.text;
  const served = nameInPlace(doc);
  const outcome =
    served === undefined
      ? 'Undo brings the present text back.'
      : `It opens as a new document, and ${served} is left as it is.`;
  const draft =
    doc.part(createMirrorTyping).store.getState()?.fault === undefined ? '' : ' The draft in the mirror is left out.';
  function confirm(): void {
    onClose();
    switchTo(doc, source);
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button tone="primary" autoFocus onClick={confirm}>
        Make {name} the source
      </Button>
    </>
  );
  return (
    <Dialog title={`Make the ${name} the source?`} description={outcome + draft} onClose={onClose} footer={footer}>
      <div className="switch-report">
        <ReportList report={report} onLeave={onClose} />
      </div>
    </Dialog>
  );
}

export function showSwitchSource(doc: OpenDocument): void {
  const { reading } = doc.state();
  const refusal = whyNotConvertible(reading, otherLanguage(reading.topology.language).id);
  if (refusal === undefined) showDialog((close) => <SwitchDialog onClose={close} />);
  else notify(refusal, 'error');
}
