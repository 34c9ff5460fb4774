import { CircleAlert, Copy, Download, FileArchive, LoaderCircle } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { FOLDER, ownTarget, type Target } from '@core/document/convert/targets';
import { fileNameFor } from '@core/document/file-names';
import { CONFIG_FILE } from '@core/document/folder/overwrite';
import { hasSyntaxError, type Source } from '@core/model/reading';
import { counted, listed } from '@core/base/text/wording';
import { CodeEditor } from '../editor/CodeEditor';
import { download } from '../files/download';
import { useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { ExportPanes } from './ExportPanes';
import { BarnumAdvice, FolderButtons, SaveResult } from './FolderExport';
import { NextCommands } from './NextCommands';
import { ReportList } from './ReportList';
import { copyText, downloadZip, fitsInZip } from './take';
import type { SaveOutcome } from './take-folder';
import { TargetChoice } from './TargetChoice';
import { useExport, type ExportRequest } from './use-export';
import { DraftsLeftOut } from '../../workspace/WaitingDrafts';
import './export.css';

function Preview({ source, fileName }: { readonly source: Source; readonly fileName: string }): ReactElement {
  const [path, setPath] = useState('');
  const linked = source.files.get(path);
  const language =
    linked === undefined || source.format === 'at' ? source.format : /\.json$/i.test(path) ? 'json' : 'plaintext';
  return (
    <section className="export-panel" aria-label="Preview">
      <div className="pane-bar">
        {source.files.size === 0 ? (
          <span className="code ellipsis">{fileName}</span>
        ) : (
          <select
            className="input code"
            aria-label="File"
            value={linked === undefined ? '' : path}
            onChange={({ target }) => setPath(target.value)}
          >
            <option value="">{fileName}</option>
            {[...source.files.keys()].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </div>
      <CodeEditor path={`export.${language}`} language={language} label="Exported text" text={linked ?? source.text} />
    </section>
  );
}

function Caution({ children }: { readonly children: string }): ReactElement {
  return (
    <p className="callout" data-severity="warning">
      <CircleAlert /> {children}
    </p>
  );
}

function FileButtons({ result, fileName }: { readonly result?: Source; readonly fileName: string }): ReactElement {
  const hasLinks = result !== undefined && [...result.files.keys()].some(fitsInZip);
  return (
    <>
      <Button icon={Copy} disabled={!result} onClick={() => result && copyText(result.text, fileName)}>
        Copy
      </Button>
      <Button
        icon={Download}
        tone={hasLinks ? undefined : 'primary'}
        disabled={!result}
        onClick={() => result && download(fileName, result.text)}
      >
        Download
      </Button>
      {hasLinks && (
        <Button icon={FileArchive} tone="primary" onClick={() => downloadZip(result, fileName)}>
          Zip with linked files
        </Button>
      )}
    </>
  );
}

function ExportDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const reading = useDocumentState((state) => state.reading);
  const documentName = useDocumentState((state) => state.fileName);
  const errors = useDocumentState(
    (state) => state.report.problems.filter(({ severity }) => severity === 'error').length,
  );
  const { source } = reading;
  const isBroken = reading.unreadable || hasSyntaxError(reading);
  const isPossible = (target: Target): boolean => !isBroken || target === ownTarget(source.format);
  const [target, setTarget] = useState(() => (reading.runsAsDesigned && !isBroken ? FOLDER : ownTarget(source.format)));
  const [plain, setPlain] = useState(false);
  const fileName = target.isFolder ? CONFIG_FILE : fileNameFor(documentName, target.format);
  const request = useMemo(() => ({ source, target, plain, fileName }), [source, target, plain, fileName]);
  const answer = useExport(request);
  const result = answer.request === request ? answer.exported?.source : undefined;
  const { exported } = answer;
  const [saved, setSaved] = useState<{ request: ExportRequest; outcome: SaveOutcome }>();
  const linked = target.isFolder ? [] : [...(result?.files.keys() ?? [])];
  const inside = linked.filter(fitsInZip);
  const outside = linked.filter((path) => !fitsInZip(path));

  const footer = (
    <>
      <label className="row" title="Smaller and easier to read, but it no longer converts back in full.">
        <input
          type="checkbox"
          checked={plain}
          disabled={isBroken}
          onChange={({ target: box }) => setPlain(box.checked)}
        />
        Plain: leave out the carried data
      </label>
      <span className="spacer" />
      {target.isFolder ? (
        <FolderButtons
          source={result}
          documentName={documentName}
          onSaved={(outcome) => setSaved(outcome && { request, outcome })}
        />
      ) : (
        <FileButtons result={result} fileName={fileName} />
      )}
    </>
  );

  return (
    <Dialog title="Export" size="large" onClose={onClose} footer={footer}>
      <TargetChoice chosen={target} isPossible={isPossible} onChoose={setTarget} />
      {target.format === 'barnum' && !isBroken && <BarnumAdvice target={target} />}
      {saved?.request === request && <SaveResult {...saved.outcome} />}
      <DraftsLeftOut onLeave={onClose} />
      {isBroken && <Caution>The text has a syntax error, so it can only be exported as it is.</Caution>}
      {!isBroken && errors > 0 && (
        <Caution>{`The document has ${counted(errors, 'error')}, which the export may have too. See Problems.`}</Caution>
      )}
      {inside.length > 0 && (
        <Caution>{`It does not load without ${listed(inside, 'and', 3)}. Only the zip includes linked files.`}</Caution>
      )}
      {outside.length > 0 && (
        <Caution>{`Not included, as they lie outside the folder: ${outside.join(', ')}.`}</Caution>
      )}
      {exported ? (
        <div className="export-columns" aria-busy={!result}>
          <ExportPanes
            preview={<Preview source={exported.source} fileName={answer.request?.fileName ?? fileName} />}
            report={<ReportList report={exported.report} onLeave={onClose} />}
            commands={exported.commands.length > 0 && <NextCommands commands={exported.commands} />}
          />
        </div>
      ) : (
        <div className="empty" role="status">
          {answer.failure === undefined ? <LoaderCircle className="spin" /> : <CircleAlert />}
          {answer.failure === undefined ? 'Converting…' : `The conversion did not finish. ${answer.failure}`}
        </div>
      )}
    </Dialog>
  );
}

export const showExport = (): void => showDialog((close) => <ExportDialog onClose={close} />);
