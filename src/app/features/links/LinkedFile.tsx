import { CircleAlert, FilePlus, FileQuestionMark, FolderOpen, Wrench } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { linkersOf } from '@core/commands/links';
import type { Span } from '@core/base/text/edit';
import { linkPath, type Reading } from '@core/model/reading';
import { listed } from '@core/base/text/wording';
import { CodeEditor } from '../editor/CodeEditor';
import { rangeOf } from '../editor/coordinates';
import type { Marker } from '../editor/marker';
import type { OpenDocument } from '../../workspace/open-document';
import type { Problem } from '../../workspace/state';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { FileChooser } from '../../ui/FileChooser';
import { setLinkedFiles, supplyFiles } from './supply';

const ROLES = {
  schema: { language: 'json', blank: '{\n  "type": "object",\n  "properties": {}\n}\n' },
  instructions: { language: 'plaintext', blank: '' },
  include: { language: 'at', blank: 'fragment included {\n}\n' },
};

function roleOf({ topology }: Reading, path: string): keyof typeof ROLES {
  if (topology.language.can.includeFiles) return 'include';
  return topology.nodes.some(({ inputLink }) => inputLink !== undefined && linkPath(inputLink) === path)
    ? 'schema'
    : 'instructions';
}

function MissingFile({ path, blank }: { readonly path: string; readonly blank: string }): ReactElement {
  const doc = useDocument();
  return (
    <div className="empty linked-missing">
      <FileQuestionMark />
      <p>
        <code>{path}</code> is missing. Its link is kept.
      </p>
      <div className="row">
        <FileChooser multiple onChoose={(files) => supplyFiles(doc, files, path)}>
          {(open) => (
            <Button tone="primary" icon={FolderOpen} onClick={open}>
              Choose the file…
            </Button>
          )}
        </FileChooser>
        <Button icon={FilePlus} onClick={() => setLinkedFiles(doc, [[path, blank]])}>
          Create it
        </Button>
      </div>
      <p className="hint">Choose several at once to match them by name.</p>
    </div>
  );
}

/** The problems of a file: those placed in it, and those of it as a whole, which stand at its link. */
function problemsOf(reading: Reading, problems: readonly Problem[], path: string): Problem[] {
  const [linker] = linkersOf(reading.topology, path);
  const field = roleOf(reading, path) === 'schema' ? 'input-schema' : 'prompt';
  const link = linker && reading.locate({ key: linker.key, path: [field] });
  return problems.filter(({ span, elsewhere }) => (elsewhere ? elsewhere.file === path : span.from === link?.from));
}

function markerOf(doc: OpenDocument, problem: Problem): Marker {
  const quickFixes = problem.fixes.map((title, choice) => ({
    title,
    apply: () => doc.events.fixWanted.emit({ problem, choice }),
  }));
  return { ...problem, span: problem.elsewhere?.span ?? { from: 0, to: 0 }, quickFixes };
}

/** `span` is selected when the editor appears. */
export function LinkedFile({ path, span }: { readonly path: string; readonly span?: Span }): ReactElement {
  const doc = useDocument();
  const reading = useDocumentState((state) => state.reading);
  const report = useDocumentState((state) => state.report);
  const text = reading.source.files.get(path);
  const role = roleOf(reading, path);
  const markers = useMemo(
    () => problemsOf(reading, report.problems, path).map((problem) => markerOf(doc, problem)),
    [doc, reading, report, path],
  );
  if (text === undefined) return <MissingFile path={path} blank={ROLES[role].blank} />;

  const problem =
    markers.find((marker) => marker.span.from === span?.from) ??
    markers.find(({ severity }) => severity === 'error') ??
    markers.find(({ severity }) => severity === 'warning');
  const users = linkersOf(reading.topology, path).map(({ name }) => name);
  return (
    <>
      <div className="pane-bar">
        <span className="hint ellipsis">
          {role === 'include'
            ? `${reading.imports?.includes(path) ? 'Imported' : 'Included'} in the topology`
            : `The ${role} of ${listed(users, 'and')}`}
        </span>
      </div>
      <CodeEditor
        path={`linked/${encodeURIComponent(path)}`}
        language={ROLES[role].language}
        label="Linked file"
        file={path}
        text={text}
        markers={report.source === reading.source ? markers : undefined}
        onReady={(instance) => {
          if (!span) return;
          instance.setSelection(rangeOf(text, span));
          instance.revealRangeInCenter(rangeOf(text, span));
          instance.focus();
        }}
        onChange={(typed, gesture) => setLinkedFiles(doc, [[path, typed]], { gesture })}
      />
      {problem && (
        <p className="callout linked-problem" role="status" data-severity={problem.severity}>
          <CircleAlert /> <span className="spacer">{problem.message}</span>
          {problem.quickFixes?.map(({ title, apply }) => (
            <button type="button" className="problem-fix" key={title} onClick={apply}>
              <Wrench />
              {title}
            </button>
          ))}
        </p>
      )}
    </>
  );
}
