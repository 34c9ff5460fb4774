import { LoaderCircle } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import { endingOf } from '@core/document/file-names';
import { read } from '@core/document/read';
import type { GivenFile } from '@core/imports/source';
import { isRefusal, refuse, type Refusal } from '@core/model/command';
import type { Source } from '@core/model/reading';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { messageOf } from '../../ui/notices';
import { useWorkspace } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { workerClient, type WorkerCall } from '../../workspace/workers/client';
import { addFragmentAt } from '../canvas/adding';
import { openNew } from '../files/open';
import type { Importer, ImportResult } from './import.worker';
import { ImportReport, ReportGroup } from './ImportReport';
import './importing.css';

const createImporter = (): WorkerCall<Importer> =>
  workerClient(() => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' }));

const TIME_ALLOWED = 120_000;

interface ImportDialogProps {
  readonly files: readonly GivenFile[];
  /** The open document, if it can be added to. */
  readonly doc: OpenDocument | undefined;
  readonly onClose: () => void;
}

function useImport({ files, doc }: ImportDialogProps): ImportResult | Refusal | undefined {
  const callImporter = useWorkspace().part(createImporter);
  const [result, setResult] = useState<ImportResult | Refusal>();
  useEffect(() => {
    void callImporter(async (importer) => importer.import(files, doc?.state().reading.source.format), TIME_ALLOWED)
      .catch((error: unknown) => refuse(messageOf(error)))
      .then(setResult);
  }, [files, doc, callImporter]);
  return result;
}

const takeFocus = (button: HTMLButtonElement | null): void => button?.focus();

/** Nothing changes until the user has seen what would be left out. */
export function ImportDialog(props: ImportDialogProps): ReactElement {
  const { doc, onClose } = props;
  const [workspace, result] = [useWorkspace(), useImport(props)];
  if (!result) {
    return (
      <Dialog title="Import" onClose={onClose}>
        <p className="row" role="status">
          <LoaderCircle className="spin" /> Reading…
        </p>
      </Dialog>
    );
  }
  if (isRefusal(result)) {
    const footer = (
      <Button ref={takeFocus} onClick={onClose}>
        OK
      </Button>
    );
    return <Dialog title="This cannot be imported" description={result.refusal} onClose={onClose} footer={footer} />;
  }
  const { source, report, name, nodeCount, edgeCount, toAdd } = result;
  const fileName = doc?.state().fileName;
  const ifAdded = toAdd?.report.filter(({ effect }) => effect !== 'carried') ?? [];

  function open(): void {
    onClose();
    openNew(workspace, { fileName: name + endingOf(source.format), source });
  }
  function add(into: OpenDocument, fragment: Source): void {
    onClose();
    addFragmentAt(into, read(fragment).topology, {});
  }

  return (
    <Dialog
      title={`Import ${counted(nodeCount, 'node')}${edgeCount > 0 ? ` and ${counted(edgeCount, 'edge')}` : ''}`}
      description={edgeCount > 0 ? undefined : 'They arrive unwired. Draw the flow between them on the canvas.'}
      onClose={onClose}
      footer={
        <>
          <Button ref={toAdd ? undefined : takeFocus} tone={toAdd ? undefined : 'primary'} onClick={open}>
            Open as a new document
          </Button>
          {doc && toAdd && (
            <Button ref={takeFocus} tone="primary" className="import-add" onClick={() => add(doc, toAdd.source)}>
              <span className="ellipsis">Add to {fileName}</span>
            </Button>
          )}
        </>
      }
    >
      <div className="import-report" role="region" aria-label="Import report" tabIndex={0}>
        <ImportReport report={report} />
        {ifAdded.length > 0 && <ReportGroup title={`If added to ${fileName}`} severity="warning" lines={ifAdded} />}
      </div>
    </Dialog>
  );
}
