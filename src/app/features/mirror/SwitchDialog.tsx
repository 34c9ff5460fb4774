import { useMemo, type ReactElement } from 'react';
import { convert, whyNotConvertible } from '@core/document/convert';
import { mirrorKeys, otherFormat } from '@core/document/convert/mirror';
import { fileNameFor } from '@core/document/file-names';
import { read } from '@core/document/read';
import type { Source } from '@core/model/reading';
import { ReportList } from '../convert/ReportList';
import { diskDocument } from '../files/origin';
import { openOrTell } from '../files/open';
import { changeSource, designer, useDesigner } from '../../workspace/legacy';
import { withKeysChanged } from '../../workspace/placements';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { notify } from '../../ui/notices';
import { useSession } from './session';
import './mirror.css';

function switchTo(converted: Source): void {
  const { reading, arrangement, document } = designer();
  const source = { ...converted, files: new Map([...reading.source.files, ...converted.files]) };
  if (!diskDocument()) return void changeSource(source);
  // Saving must not put one format into a file of the other, so the served file is left behind.
  const keys = mirrorKeys(reading.topology, read(source).topology);
  openOrTell({
    fileName: fileNameFor(document?.fileName ?? '', source.format),
    source,
    arrangement: withKeysChanged(arrangement, keys),
  });
}

// The ending of the file's name follows its format, through undo and redo too.
useDesigner.subscribe(({ document, reading }, old) => {
  const { format } = reading.source;
  if (!document || document.id !== old.document?.id || format === old.reading.source.format) return;
  useDesigner.setState({ document: { ...document, fileName: fileNameFor(document.fileName, format) } });
});

function SwitchDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const reading = useDesigner((state) => state.reading);
  const format = otherFormat(reading.source.format);
  const { source, report } = useMemo(() => convert(reading, format), [reading, format]);
  const name = format === 'at' ? 'DSL' : 'JSON';
  const served = diskDocument()?.document.name;
  const outcome =
    served === undefined
      ? 'Undo brings the present text back.'
      : `It opens as a new document, and ${served} is left as it is.`;
  const draft = useSession.getState()?.fault === undefined ? '' : ' The draft in the mirror is left out.';
  function confirm(): void {
    onClose();
    switchTo(source);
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

export function showSwitchSource(): void {
  const { reading } = designer();
  const refusal = whyNotConvertible(reading, otherFormat(reading.source.format));
  if (refusal === undefined) showDialog((close) => <SwitchDialog onClose={close} />);
  else notify(refusal, 'error');
}
