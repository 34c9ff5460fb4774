import { CircleAlert, FilePlus, FileQuestionMark, FileText, FolderOpen } from 'lucide-react';
import { useMemo, useRef, useState, type ReactElement } from 'react';
import { linkersOf } from '@core/commands/links';
import { linkedSchemaFault } from '@core/formats/barnum/links';
import { linkPath, type Reading } from '@core/formats/format';
import { listed } from '@core/schema/plain-words';
import { CodeEditor } from '../editor/CodeEditor';
import { useDesigner } from '../store/state';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { showDialog } from '../ui/dialogs';
import { LongList } from '../ui/LongList';
import { setLinkedFiles, supplyFiles } from './supply';
import './links.css';

const ROLES = {
  schema: { language: 'json', blank: '{\n  "type": "object",\n  "properties": {}\n}\n' },
  instructions: { language: 'plaintext', blank: '' },
  include: { language: 'at', blank: 'fragment included {\n}\n' },
};

function roleOf({ topology }: Reading, path: string): keyof typeof ROLES {
  if (topology.format === 'at') return 'include';
  return topology.nodes.some(({ inputLink }) => inputLink !== undefined && linkPath(inputLink) === path)
    ? 'schema'
    : 'instructions';
}

function MissingFile({ path, blank }: { readonly path: string; readonly blank: string }): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className="empty linked-missing">
      <FileQuestionMark />
      <p>
        <code>{path}</code> is missing. Its link is kept.
      </p>
      <div className="row">
        <Button tone="primary" icon={FolderOpen} onClick={() => picker.current?.click()}>
          Choose the file…
        </Button>
        <Button icon={FilePlus} onClick={() => setLinkedFiles([[path, blank]])}>
          Create it
        </Button>
      </div>
      <p className="hint">Choose several at once to match them by name.</p>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => void supplyFiles([...(target.files ?? [])], path)}
      />
    </div>
  );
}

function LinkedFile({ path }: { readonly path: string }): ReactElement {
  const reading = useDesigner((state) => state.reading);
  const problems = useDesigner((state) => state.report.problems);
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
        onChange={(typed, gesture) => setLinkedFiles([[path, typed]], { gesture })}
      />
      {problem && (
        <p className="callout linked-problem" role="status" data-severity={problem.severity}>
          <CircleAlert /> {problem.message}
        </p>
      )}
    </>
  );
}

function LinkedFilesDialog({
  first,
  onClose,
}: {
  readonly first?: string;
  readonly onClose: () => void;
}): ReactElement {
  const { links, source } = useDesigner((state) => state.reading);
  const [chosen, setChosen] = useState(() => first ?? links.find((link) => !source.files.has(link)));
  const path = links.find((link) => link === chosen) ?? links[0];
  const footer = (
    <Button tone="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title="Linked files" size="large" onClose={onClose} footer={footer}>
      <div className="linked-files">
        <LongList aria-label="Files" items={links} rowHeight={28} current={links.indexOf(path ?? '')}>
          {(link) => (
            <li>
              <button
                type="button"
                className="row"
                aria-current={link === path}
                title={link}
                onClick={() => setChosen(link)}
              >
                <FileText />
                <span className="ellipsis spacer">{link}</span>
                {!source.files.has(link) && (
                  <span className="tag" data-severity="error">
                    missing
                  </span>
                )}
              </button>
            </li>
          )}
        </LongList>
        <div className="linked-file">
          {path === undefined ? (
            <p className="empty">The document links no files.</p>
          ) : (
            <LinkedFile key={path} path={path} />
          )}
        </div>
      </div>
    </Dialog>
  );
}

/** Opens at the file with this link, else at the first that is missing. */
export function showLinkedFiles(link?: string): void {
  showDialog((close) => <LinkedFilesDialog first={link && linkPath(link)} onClose={close} />);
}
