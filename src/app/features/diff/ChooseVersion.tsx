import { CircleAlert, FolderOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Version } from '@core/diff';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { FileChooser } from '../../ui/FileChooser';
import { messageOf } from '../../ui/notices';
import { versionAt, type GitVersion } from './repository';
import type { Sides } from './session';
import { Choices, EarlierVersions, GitVersions, shortId } from './VersionLists';
import { faultOf, versionOf, versionOfText, versionsInFiles, type Candidate } from './versions';
import './choose-version.css';

interface Props {
  readonly last: Sides | undefined;
  readonly onChoose: (sides: Sides) => void;
  readonly onClose: () => void;
}

const PASTED = 'Pasted text';

/** What only the user can say, once something has been picked. */
type Question = { readonly among: readonly Candidate[] } | { readonly sideOf: GitVersion };

function Answer({ title, children, onClick }: { title: string; children: string; onClick: () => void }): ReactElement {
  return (
    <button type="button" className="review-answer" onClick={onClick}>
      <strong>{title}</strong> <span className="hint">{children}</span>
    </button>
  );
}

export function ChooseVersion({ last, onChoose, onClose }: Props): ReactElement {
  const doc = useDocument();
  const ownFault = useDocumentState((state) => faultOf(state.reading));
  const fileName = useDocumentState((state) => state.fileName);
  const [pasted, setPasted] = useState('');
  const [question, setQuestion] = useState<Question>();
  const [failure, setFailure] = useState<string>();

  function attempt<T>(name: string, load: () => T | Promise<T>, then: (loaded: T) => void): void {
    setFailure(undefined);
    Promise.resolve()
      .then(load)
      .then(then, (error: unknown) => setFailure(`${name} cannot be compared. ${messageOf(error)}`));
  }
  const takeAsOld = (other: Version): void => onChoose({ other, ownSide: 'now' });
  const askSide = (sideOf: GitVersion): void => setQuestion({ sideOf });
  const take = ({ path, load }: Candidate): void => attempt(path, load, askSide);
  const takeFiles = (files: [File, ...File[]]): void =>
    attempt(
      files.length > 1 ? 'The selection' : files[0].name,
      () => versionsInFiles(files),
      (among) => (among[0] && among.length === 1 ? take(among[0]) : setQuestion({ among })),
    );

  const alert = failure && (
    <p className="callout" data-severity="error" role="alert">
      <CircleAlert /> {failure}
    </p>
  );
  const back = <Button onClick={() => [setQuestion(undefined), setFailure(undefined)]}>Back</Button>;
  if (ownFault !== undefined) {
    const description = `${fileName} cannot be compared until it can be read. ${ownFault}`;
    return <Dialog title="Compare with" description={description} onClose={onClose} />;
  }
  if (question && 'among' in question) {
    const items = question.among.map((one) => ({ key: one.path, label: one.path, choose: () => take(one) }));
    const description = `There are ${items.length} in what you chose.`;
    return (
      <Dialog key="among" title="Which document?" description={description} footer={back} onClose={onClose}>
        <div className="review-choice">
          <Choices title="Documents" items={items} />
        </div>
        {alert}
      </Dialog>
    );
  }
  if (question) {
    const { sideOf: other } = question;
    const { label, forkPoint } = other;
    const description = 'What counts as risky depends on the direction.';
    return (
      <Dialog key="side" title={`Which version is ${label}?`} description={description} footer={back} onClose={onClose}>
        <Answer title="The old version" onClick={() => takeAsOld(other)}>
          See what the open document changes in it.
        </Answer>
        <Answer title="The new version" onClick={() => onChoose({ other, ownSide: 'old' })}>
          See what it would change in the open document, as for a colleague's proposal.
        </Answer>
        {forkPoint !== undefined && (
          <Answer
            title="The base of this branch"
            onClick={() => attempt(label, () => versionAt(doc, forkPoint, `${label} (at the fork)`), takeAsOld)}
          >
            Both have gone on since they parted. See only what has changed here, as a pull request would show it.
          </Answer>
        )}
        {alert}
      </Dialog>
    );
  }
  return (
    <Dialog title="Compare with" description="See what differs in meaning, in either format." onClose={onClose}>
      {alert}
      {last && (
        <div className="review-choice">
          <Choices
            title="Last compared"
            items={[{ key: '', label: `Go on with ${last.other.label}`, choose: () => onChoose(last) }]}
          />
        </div>
      )}
      <GitVersions
        onBranch={({ id, name, isCurrent }) =>
          attempt(name, () => versionAt(doc, id, name), isCurrent ? takeAsOld : askSide)
        }
        onCommit={(commit) => {
          const label = `${shortId(commit)} ${commit.subject}`;
          attempt(shortId(commit), () => versionAt(doc, commit.id, label), takeAsOld);
        }}
      />
      <div className="review-choice">
        <h3>Another file</h3>
        <div className="row">
          <FileChooser multiple onChoose={takeFiles}>
            {(open) => (
              <Button icon={FolderOpen} onClick={open}>
                Choose a file…
              </Button>
            )}
          </FileChooser>
          <span className="hint">Pick its linked files with it, or a zip.</span>
        </div>
      </div>
      <EarlierVersions onChoose={({ label, source }) => attempt(label, () => versionOf(label, source), takeAsOld)} />
      <div className="review-choice" data-own-undo>
        <h3>{PASTED}</h3>
        <textarea
          className="input code"
          aria-label={PASTED}
          placeholder="A topology or a Barnum config"
          spellCheck={false}
          value={pasted}
          onChange={(event) => setPasted(event.target.value)}
        />
        <Button
          disabled={pasted.trim() === ''}
          onClick={() => attempt('The text', () => versionOfText(PASTED, pasted), askSide)}
        >
          Compare with this text
        </Button>
      </div>
    </Dialog>
  );
}
