import { Braces, Check, CircleAlert, FileText } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import { counted, naturalOrder } from '@core/base/text/wording';
import { lastPart } from '@core/document/file-names';
import { detectFormat } from '@core/document/read';
import type { ListedDocument } from '@core/document/served';
import { Button } from '../../ui/Button';
import { LongList } from '../../ui/LongList';
import { useIsPhone } from '../../ui/use-is-phone';
import { draftsIn, lookAtFolder, openPath, type OpenFolder } from '../../workspace/folder/open-folder';
import { useWorkspace } from '../../workspace/hooks';
import { hasUnsavedTab, saveAll } from '../../workspace/saving/save-all';
import { notifyError } from '../files/open';
import { surveyorOf } from './survey';
import type { Tally } from './tally';
import './folder.css';

const CHANGES = { added: 'New', changed: 'Changed' };

type Group = 'all' | 'faulty' | 'changed';
/** It outlasts a visit to a document, so that the user can work through one group. */
const createChosenGroup = (): StoreApi<Group> => createStore<Group>(() => 'all');

const keyOf = ({ path }: ListedDocument): string => path;

/** A permission that has lapsed can only be asked for after a press. */
async function tryAgain(folder: OpenFolder): Promise<void> {
  await folder.disk.whyNotWritable([]);
  await lookAtFolder(folder);
}

function Findings({ tally }: { readonly tally: Tally }): ReactElement {
  const { errors, warnings, isUnfinished } = tally;
  if (isUnfinished) return <span className="tag">Checking did not finish</span>;
  if (errors + warnings === 0) return <Check className="folder-fine" role="img" aria-label="No problems" />;
  return (
    <>
      {errors > 0 && (
        <span className="tag" data-severity="error">
          {counted(errors, 'error')}
        </span>
      )}
      {warnings > 0 && (
        <span className="tag" data-severity="warning">
          {counted(warnings, 'warning')}
        </span>
      )}
    </>
  );
}

interface RowProps {
  readonly listed: ListedDocument;
  readonly tally: Tally | undefined;
  readonly isUnsaved: boolean;
}

function Row({ listed: { path, change, withheld }, tally, isUnsaved }: RowProps): ReactElement {
  const workspace = useWorkspace();
  const name = lastPart(path);
  return (
    <li>
      <button type="button" title={withheld ?? path} onClick={() => void openPath(workspace, path).catch(notifyError)}>
        {detectFormat(path, '') === 'at' ? <FileText /> : <Braces />}
        <span className="ellipsis">
          <span className="muted">{path.slice(0, -name.length)}</span>
          <span className="recent-name">{name}</span>
        </span>
        {change && (
          <span className="tag" data-severity="info" title="Compared with the last commit">
            {CHANGES[change]}
          </span>
        )}
        {isUnsaved && <span className="tag">Unsaved</span>}
        <span className="spacer" />
        {tally && tally.usedBy > 0 && <span className="hint recent-facts">Used by {tally.usedBy}</span>}
        {withheld !== undefined && (
          <span className="tag" data-severity="error">
            Cannot be read
          </span>
        )}
        {tally && <Findings tally={tally} />}
      </button>
    </li>
  );
}

/** The documents of the open folder. */
export function FolderList({ folder }: { readonly folder: OpenFolder }): ReactElement {
  const workspace = useWorkspace();
  const { documents, failure } = useStore(folder.store);
  const { tallies, isRunning } = useStore(surveyorOf(workspace, folder).store);
  const [words, setWords] = useState('');
  const chosenGroup = workspace.part(createChosenGroup);
  const only = useStore(chosenGroup);
  const [drafts, setDrafts] = useState<ReadonlySet<string>>(new Set());
  const isPhone = useIsPhone();
  const search = useRef<HTMLInputElement>(null);
  const tabs = useStore(workspace.store, (state) => state.documents);
  useEffect(() => void draftsIn(workspace, folder).then(setDrafts), [workspace, folder, documents, tabs]);

  const groups = useMemo(() => {
    const isFaulty = ({ path, withheld }: ListedDocument): boolean =>
      withheld !== undefined || (tallies.get(path)?.errors ?? 0) + (tallies.get(path)?.warnings ?? 0) > 0;
    const compare = naturalOrder();
    const all = documents.toSorted((a, b) => compare(a.path, b.path));
    return { all, faulty: all.filter(isFaulty), changed: all.filter(({ change }) => change) };
  }, [documents, tallies]);
  const parts = words.toLowerCase().split(/\s+/);
  const shown = groups[only].filter(({ path }) => parts.every((part) => path.toLowerCase().includes(part)));
  const filter = (group: 'faulty' | 'changed', label: string): ReactElement | false =>
    (groups[group].length > 0 || only === group) && (
      <Button aria-pressed={only === group} onClick={() => chosenGroup.setState(only === group ? 'all' : group)}>
        {groups[group].length} {label}
      </Button>
    );

  function saveTabs(): void {
    // The button goes once all is saved.
    if (!isPhone) search.current?.focus();
    void saveAll(workspace);
  }

  return (
    <section className="folder" aria-label="Folder">
      <div>
        <h2 title={folder.disk.path}>{folder.disk.name}</h2>
        <p className="muted" aria-busy={isRunning}>
          {counted(documents.length, 'document')}
          {isRunning && tallies.size < documents.length && `, ${tallies.size} checked so far`}
        </p>
      </div>
      {failure !== undefined && (
        <div className="callout" role="alert" data-severity="error">
          <CircleAlert /> <span className="spacer">The folder could not be listed. {failure}</span>
          <Button onClick={() => void tryAgain(folder).catch(notifyError)}>Try again</Button>
        </div>
      )}
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          if (shown[0]) openPath(workspace, shown[0].path).catch(notifyError);
        }}
      >
        <input
          ref={search}
          className="input"
          type="search"
          aria-label="Find a document"
          placeholder="Find a document"
          autoFocus={!isPhone}
          spellCheck={false}
          value={words}
          onChange={({ target }) => setWords(target.value)}
        />
        {filter('faulty', 'with problems')}
        {filter('changed', 'changed')}
        {hasUnsavedTab(workspace) && <Button onClick={saveTabs}>Save all</Button>}
      </form>
      {shown.length > 0 ? (
        <LongList className="recent" aria-label="Documents" items={shown} rowHeight={39} keyOf={keyOf}>
          {(listed) => <Row listed={listed} tally={tallies.get(listed.path)} isUnsaved={drafts.has(listed.path)} />}
        </LongList>
      ) : (
        failure === undefined && (
          <p className="muted">
            {documents.length > 0 ? 'No document matches.' : 'There is no .at file or Barnum config in this folder.'}
          </p>
        )
      )}
    </section>
  );
}
