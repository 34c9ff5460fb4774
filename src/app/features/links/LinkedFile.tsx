import { CircleAlert, FilePlus, FileQuestionMark, FolderOpen } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { linkersOf } from '@core/commands/links';
import { linkedSchemaFault } from '@core/languages/barnum/document/links';
import { linkPath, type Reading } from '@core/model/reading';
import { listed } from '@core/base/text/wording';
import { CodeEditor } from '../editor/CodeEditor';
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

export function LinkedFile({ path }: { readonly path: string }): ReactElement {
  const doc = useDocument();
  const reading = useDocumentState((state) => state.reading);
  const problems = useDocumentState((state) => state.report.problems);
  const { files } = reading.source;
  const text = files.get(path);
  const role = roleOf(reading, path);
  const markers = useMemo(() => {
    const fault = role === 'schema' && text !== undefined ? linkedSchemaFault(files, text) : undefined;
    return fault ? [{ ...fault, severity: 'error' as const }] : [];
  }, [files, role, text]);
  if (text === undefined) return <MissingFile path={path} blank={ROLES[role].blank} />;

  // A fault in a linked file is reported at its link.
  const [first, ...others] = linkersOf(reading.topology, path);
  const link = first && reading.locate({ key: first.key, path: [role === 'schema' ? 'input-schema' : 'prompt'] });
  const problem = problems.find(({ span, message }) =>
    link ? span.from === link.from : message.startsWith(`In "${path}"`),
  );
  const users = [first, ...others].flatMap((node) => node?.name ?? []);
  return (
    <>
      <div className="pane-bar">
        <span className="hint ellipsis">
          {role === 'include' ? 'Included in the topology' : `The ${role} of ${listed(users, 'and')}`}
        </span>
      </div>
      <CodeEditor
        path={`linked/${encodeURIComponent(path)}`}
        language={ROLES[role].language}
        label="Linked file"
        text={text}
        markers={markers}
        onChange={(typed, gesture) => setLinkedFiles(doc, [[path, typed]], { gesture })}
      />
      {problem && (
        <p className="callout linked-problem" role="status" data-severity={problem.severity}>
          <CircleAlert /> {problem.message}
        </p>
      )}
    </>
  );
}
