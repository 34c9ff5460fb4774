import { useEffect, useState, type ReactElement } from 'react';
import type { Branch, Commit, DocumentHistory } from '@core/document/history';
import { isSameSource } from '@core/document/source-patch';
import { messageOf } from '../../ui/notices';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { autosaved } from '../../workspace/saving/autosave';
import { earlierVersions, type EarlierVersion } from '../../workspace/saving/snapshots';
import { historyOf } from './repository';
import { withoutSideFiles } from './session';
import type { Outcome } from './use-review';

export interface Choice {
  readonly key: string;
  readonly label: string;
  readonly note?: string;
  readonly choose: () => unknown;
}

export function Choices({ title, items }: { readonly title: string; readonly items: readonly Choice[] }): ReactElement {
  return (
    <ul aria-label={title}>
      {items.map(({ key, label, note, choose }) => (
        <li key={key}>
          <button type="button" title={label} onClick={choose}>
            <span className="ellipsis">{label}</span>
            <span className="hint ellipsis">{note}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function EarlierVersions({ onChoose }: { readonly onChoose: (version: EarlierVersion) => void }): ReactElement {
  const doc = useDocument();
  const source = useDocumentState((state) => state.reading.source);
  const [earlier, setEarlier] = useState<readonly EarlierVersion[]>();
  useEffect(
    () =>
      void autosaved(doc.workspace)
        .then(() => earlierVersions(doc))
        .then(setEarlier),
    [doc],
  );
  const items = earlier?.map((version) => ({
    key: version.id,
    label: version.label,
    note: isSameSource(withoutSideFiles(version.source), withoutSideFiles(source)) ? 'The same as now' : version.reason,
    choose: () => onChoose(version),
  }));
  return (
    <div className="review-choice">
      <h3>An earlier version</h3>
      {items?.length === 0 && <p className="hint">This document has no saved version or snapshot yet.</p>}
      <Choices title="Earlier versions" items={items ?? []} />
    </div>
  );
}

export const shortId = ({ id }: Commit): string => id.slice(0, 7);
const dayOf = ({ time }: Commit): string => new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });

interface GitProps {
  readonly onBranch: (branch: Branch) => void;
  readonly onCommit: (commit: Commit) => void;
}

/** Nothing, unless the document is served from a repository. */
export function GitVersions({ onBranch, onCommit }: GitProps): ReactElement {
  const doc = useDocument();
  const [{ value, failure }, setHistory] = useState<Outcome<DocumentHistory>>({});
  useEffect(() => {
    historyOf(doc).then(
      (history) => setHistory({ value: history }),
      (error: unknown) => setHistory({ failure: messageOf(error) }),
    );
  }, [doc]);
  const branches = value?.branches.map((branch) => ({
    key: `${branch.name} ${branch.id}`,
    label: branch.name,
    note: branch.isCurrent ? 'This branch, as committed' : `${branch.author}, ${dayOf(branch)}`,
    choose: () => onBranch(branch),
  }));
  const commits = value?.commits.map((commit) => ({
    key: commit.id,
    label: commit.subject,
    note: `${shortId(commit)} · ${commit.author}, ${dayOf(commit)}`,
    choose: () => onCommit(commit),
  }));
  const lists = [['Branches', 'A branch', branches] as const, ['Commits', 'A commit of this file', commits] as const];
  return (
    <>
      {failure && <p className="hint">Branches and commits cannot be listed. {failure}</p>}
      {lists.map(([title, heading, items = []]) =>
        items.length === 0 ? null : (
          <div key={title} className="review-choice">
            <h3>{heading}</h3>
            <Choices title={title} items={items} />
          </div>
        ),
      )}
    </>
  );
}
