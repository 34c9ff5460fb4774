import { ChevronRight, Trash2, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { addEntry, removeEntry, renameEntry } from '@core/commands/entries';
import { entriesById, entryFor, type EntryPath } from '@core/model/entries';
import { DOCUMENT, type ElementKey, type Entry } from '@core/model/model';
import { rowAmong } from '@core/model/vocabulary';
import type { FieldRow, Row } from '@core/model/rows';
import { linkPath } from '@core/model/reading';
import { dispatch } from '../../workspace/dispatch';
import { renameInAllFiles } from '../../workspace/renaming/rename';
import { FileLink } from '../links/FileLink';
import { useDocument } from '../../workspace/hooks';
import { IconButton } from '../../ui/Button';
import { Field } from '../../ui/Field';
import { LongList } from '../../ui/LongList';
import { TextInput } from '../../ui/TextInput';
import { AddFieldMenu } from './AddFieldMenu';
import { labelFor } from './choices';
import { FieldControl } from './FieldControl';

interface EntriesFormProps {
  readonly owner: ElementKey;
  readonly path?: EntryPath;
  readonly rows: readonly Row[];
  readonly entries: readonly Entry[];
  readonly noun?: string;
}

const ADDED_CONTROL = ':is(:scope, :scope > ul) > [data-added] :is(input, select, textarea)';

const needsName = (row: Row): boolean => row.key === '*' || (row.type === 'block' && row.named === true);
const nameProblem = (name: string): string | undefined =>
  /^(?:[\w.@-]+|(?:\d+ )?"[^"]+")$/.test(name) ? undefined : 'Use letters, digits, - and _.';

/** The row for an entry that the vocabulary has none for, or whose row is for a block. */
function looseRow({ key, value }: Entry): FieldRow {
  const type = value === undefined ? 'flag' : typeof value === 'string' ? 'word' : 'list';
  return { key, type, help: 'The language does not list this field. It is kept as it is.' };
}

interface BlockProps {
  readonly owner: ElementKey;
  readonly path: EntryPath;
  readonly row: Row | undefined;
  readonly entry: Entry | undefined;
  readonly startsOpen: boolean;
  readonly onRename: (id: string) => void;
  readonly onRemove: () => void;
}

function Block({ owner, path, row, entry, startsOpen, onRename, onRemove }: BlockProps): ReactElement {
  const doc = useDocument();
  const [isOpen, setIsOpen] = useState(startsOpen);
  const { key, name } = entry ?? entryFor(path.at(-1) ?? '');
  const isFreelyNamed = row?.key === '*';
  const title = isFreelyNamed || !row ? key : (row.label ?? labelFor(key));

  const count = owner === DOCUMENT && path.length === 1 ? (entry?.entries?.length ?? 0) : 0;

  function rename(typed: string): string | undefined {
    const id = isFreelyNamed ? typed.trim() : `${key} ${typed.trim()}`;
    const renaming = { old: name ?? key, name: typed.trim(), command: renameEntry(owner, path, id) };
    const refusal = nameProblem(typed.trim()) ?? renameInAllFiles(doc, renaming);
    if (refusal === undefined) onRename(id);
    return refusal;
  }

  return (
    <div className="block" role="group" aria-label={[title, name].join(' ').trim()}>
      <div className="block-head">
        <button type="button" aria-expanded={isOpen} title={row?.help} onClick={() => setIsOpen(!isOpen)}>
          <ChevronRight />
          <span className="ellipsis">
            {title} {name && <span className="muted">{name}</span>}
          </span>
          {count > 0 && (
            <span className="block-count" aria-hidden>
              {count}
            </span>
          )}
          {entry?.file && <span className="tag">{entry.file}</span>}
        </button>
        {entry && (
          <IconButton
            className="small on-hover"
            icon={Trash2}
            label={`Remove ${[key, name].join(' ').trim()}`}
            onClick={onRemove}
          />
        )}
      </div>
      {isOpen && (
        <div className="block-body">
          {entry && (name !== undefined || isFreelyNamed) && key !== 'include' && (
            <Field label="Name">{(id) => <TextInput id={id} value={name ?? key} onCommit={rename} />}</Field>
          )}
          {entry?.value !== undefined && row && row.type !== 'block' && (
            <FieldControl owner={owner} path={path} row={row} label={title} entry={entry} />
          )}
          {key === 'include' ? (
            <p className="hint">
              What <FileLink file={linkPath(name ?? '', entry?.file)} /> declares is drawn on the canvas.
            </p>
          ) : (
            <EntriesForm owner={owner} path={path} rows={row?.rows ?? []} entries={entry?.entries ?? []} />
          )}
        </div>
      )}
    </div>
  );
}

/** The common rows, the fields that are set, and a menu of the rest. */
export function EntriesForm({ owner, path = [], rows, entries, noun = 'field' }: EntriesFormProps): ReactElement {
  const doc = useDocument();
  const byId = entriesById(entries);
  /** Each id that has been shown stays, so that a field does not vanish or jump while it is empty. */
  const [shown, setShown] = useState<readonly string[]>([]);
  const [added, setAdded] = useState<string>();
  const [naming, setNaming] = useState<Row>();
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>(ADDED_CONTROL)?.focus(), [added]);

  const common = rows
    .filter((row) => !needsName(row) && (row.common || (rows.length <= 3 && row.type !== 'block')))
    .map(({ key }) => key);
  const ids = [...new Set([...common, ...shown, ...byId.keys()])];
  const isBlock = (id: string): boolean => {
    const entry = byId.get(id);
    return entry ? entry.entries !== undefined || entry.name !== undefined : rowAmong(rows, id)?.type === 'block';
  };

  function show(id: string, row: Row): string | undefined {
    const refusal =
      row.type === 'block' || row.type === 'flag'
        ? dispatch(doc, addEntry(owner, [...path, id], row.type === 'flag' || row.key === 'include' ? {} : undefined))
        : undefined;
    if (row.type !== 'block') setShown([...ids.filter((other) => !isBlock(other)), id]);
    setAdded(id);
    setNaming(undefined);
    return refusal;
  }

  function remove(id: string): void {
    if (dispatch(doc, removeEntry(owner, [...path, id])) === undefined) setShown(shown.filter((other) => other !== id));
  }

  function fieldFor(id: string): ReactElement {
    const [entry, row] = [byId.get(id), rowAmong(rows, id)];
    const key = entry?.key ?? id;
    const fieldRow = row && row.type !== 'block' ? row : looseRow(entry ?? { key, value: '' });
    const label = (row && row.key !== '*' ? (row.label ?? labelFor(key)) : key) + (id === key ? '' : ' (repeated)');
    const tools = !common.includes(id) && (
      <IconButton className="small on-hover" icon={X} label={`Remove ${key}`} onClick={() => remove(id)} />
    );
    return <FieldControl owner={owner} path={[...path, id]} row={fieldRow} label={label} entry={entry} tools={tools} />;
  }

  const blocks = ids.filter(isBlock);
  const addable = rows.filter((row) => needsName(row) || !ids.includes(row.key));
  return (
    <div className="entries" ref={form}>
      {ids
        .filter((id) => !isBlock(id))
        .map((id) => (
          <div
            key={id}
            data-added={id === added || undefined}
            onFocus={() => setShown(ids.filter((other) => !isBlock(other)))}
          >
            {fieldFor(id)}
          </div>
        ))}
      {blocks.length > 0 && (
        <LongList items={blocks} keyOf={String} rowHeight={28} current={blocks.indexOf(added ?? '')}>
          {(id) => (
            <li data-added={id === added || undefined}>
              <Block
                owner={owner}
                path={[...path, id]}
                row={rowAmong(rows, id)}
                entry={byId.get(id)}
                startsOpen={id === added}
                onRename={setAdded}
                onRemove={() => remove(id)}
              />
            </li>
          )}
        </LongList>
      )}
      {naming && (
        <Field
          label={
            naming.key === '*'
              ? 'New name'
              : naming.key === 'include'
                ? 'Path of the file'
                : `Name of the new ${naming.key}`
          }
          tools={<IconButton className="small" icon={X} label="Cancel" onClick={() => setNaming(undefined)} />}
        >
          {(id) => (
            <TextInput
              id={id}
              autoFocus
              value=""
              onCommit={(name) =>
                (naming.key === 'include' ? undefined : nameProblem(name.trim())) ??
                show(naming.key === '*' ? name.trim() : `${naming.key} ${name.trim()}`, naming)
              }
            />
          )}
        </Field>
      )}
      {addable.length > 0 && (
        <AddFieldMenu
          noun={noun}
          rows={addable}
          onChoose={(row) => (needsName(row) ? setNaming(row) : show(row.key, row))}
        />
      )}
    </div>
  );
}
