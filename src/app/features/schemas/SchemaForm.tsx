import { GripVertical, Plus, X } from 'lucide-react';
import {
  createContext,
  useContext,
  useState,
  type DragEvent,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { renameField } from '@core/commands/schema-renames';
import { addField, removeField, requireField, updateSchemaAt } from '@core/commands/schemas-fields';
import { withFieldMoved } from '@core/model/schema/edit';
import { valueAt } from '@core/model/schema/json-path';
import { kindOf } from '@core/model/schema/kinds';
import { pathAlong, pointerSteps } from '@core/model/schema/pointer';
import { below, schemaIn, type SchemaTarget } from '@core/model/schema/targets';
import { objectSchema } from '@core/model/fields';
import { isJsonArray, member } from '@core/model/json';
import { dispatch } from '../../workspace/dispatch';
import { renameInAllFiles } from '../../workspace/renaming/rename';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button, IconButton } from '../../ui/Button';
import { LongList } from '../../ui/LongList';
import { TextInput } from '../../ui/TextInput';
import { EnumValues } from './EnumValues';
import { OtherFieldsSwitch, OtherKeywords, RuleTags } from './Rules';
import { SchemaLine, type SchemaPart } from './SchemaLine';
import { dispatchWithCare } from './studio-state';
import { useRows, type Row } from './use-rows';
import './schema-form.css';

const idOf = ({ id }: Row): string => id;

const contentsOf = (typed: SchemaPart): ReactNode => <Contents {...typed} />;

function Contents(part: SchemaPart): ReactNode {
  const { address, schema, subject } = part;
  const kind = kindOf(schema);
  const items = member(schema, 'items') ?? {};
  if (kind === 'enum') return <EnumValues {...part} />;
  if (kind === 'object') return <FieldList {...part} />;
  if (kind === 'reference') return <Definition {...part} />;
  if (kind !== 'list' || isJsonArray(items)) return null;
  const head = <span className="schema-label">each item</span>;
  return (
    <SchemaLine address={below(address, 'items')} schema={items} subject={`items of ${subject}`} head={head}>
      {contentsOf}
    </SchemaLine>
  );
}

/** Definitions may refer to each other without end, so one inside another waits to be opened. */
const InsideDefinition = createContext(false);

/** What a `$ref` points at in the same schema, as under `$defs`. */
function Definition({ address, schema }: SchemaPart): ReactNode {
  const root = useDocumentState((state) => schemaIn(state.topology, address));
  const reference = member(schema, '$ref');
  const steps = typeof reference === 'string' ? pointerSteps(reference) : undefined;
  const path = steps?.length ? pathAlong(root, steps) : undefined;
  const [isOpen, setOpen] = useState(!useContext(InsideDefinition));
  if (!path) return null;
  const name = String(path.at(-1));
  if (!isOpen) {
    return (
      <Button tone="quiet" className="small schema-unfold" onClick={() => setOpen(true)}>
        Show {name}
      </Button>
    );
  }
  const head = (
    <span className="schema-label ellipsis" title="An edit here changes it wherever it is used.">
      each {name}
    </span>
  );
  return (
    <InsideDefinition value>
      <SchemaLine address={{ ...address, path }} schema={valueAt(root, path) ?? {}} subject={name} head={head}>
        {contentsOf}
      </SchemaLine>
    </InsideDefinition>
  );
}

interface FieldListProps extends SchemaPart {
  /** Shows only these fields, and no way to add one. */
  readonly only?: ReadonlySet<string>;
  /** Stands at the end of the line of the button that adds a field. */
  readonly foot?: ReactNode;
}

function FieldList({ address, schema, subject, only, foot }: FieldListProps): ReactElement {
  const doc = useDocument();
  const { rows: all, addUnnamed, changeUnnamed, named } = useRows(schema);
  const rows = only ? all.filter(({ name }) => only.has(name)) : all;
  const [drag, setDrag] = useState<{ name: string; over?: number }>();
  const isRoot = address.path.length === 0;
  const move = (name: string, index: number): void =>
    void dispatch(
      doc,
      updateSchemaAt(address, (object) => withFieldMoved(object, name, Math.max(0, index))),
    );

  function commitName(row: Row, text: string): string | undefined {
    const name = text.trim();
    if (row.isUnnamed && name === '') return undefined;
    const refusal = row.isUnnamed
      ? dispatch(doc, addField(address, { ...row, name }, row.index), { quiet: true })
      : renameInAllFiles(doc, {
          old: row.name,
          name,
          command: renameField(below(address, 'properties', row.name), name),
        });
    if (refusal === undefined) named(row, name);
    return refusal;
  }

  function moveByKey({ name, index }: Row, event: KeyboardEvent): void {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    move(name, index + (event.key === 'ArrowUp' ? -1 : 1));
  }

  function dragOver(event: DragEvent, over: number): void {
    if (!drag) return;
    event.preventDefault();
    if (drag.over !== over) setDrag({ ...drag, over });
  }

  function renderRow(row: Row): ReactElement {
    const { name, required, isUnnamed, index } = row;
    const title = isUnnamed ? 'the new field' : name;
    const field = below(address, 'properties', name);
    const toggleRequired = (): unknown =>
      isUnnamed ? changeUnnamed(row, { required: !required }) : dispatch(doc, requireField(field, !required));
    const remove = (): void =>
      isUnnamed
        ? changeUnnamed(row, undefined)
        : dispatchWithCare(doc, removeField(field), `Remove ${name}?`, 'Remove');
    const head = (
      <>
        <button
          type="button"
          className="schema-grip"
          aria-label={`Move ${title}`}
          title="Drag, or press the up and down keys"
          disabled={isUnnamed}
          draggable={!isUnnamed}
          onDragStart={({ dataTransfer }) => {
            dataTransfer.setData('application/x-schema-field', name);
            setDrag({ name });
          }}
          onDragEnd={() => setDrag(undefined)}
          onKeyDown={(event) => moveByKey(row, event)}
        >
          <GripVertical />
        </button>
        <TextInput
          className="schema-name"
          aria-label={`Name of ${title}`}
          placeholder="name"
          autoFocus={isUnnamed}
          value={name}
          onCommit={(text) => commitName(row, text)}
        />
      </>
    );
    return (
      <li
        data-drop={drag?.over === index || undefined}
        onDragOver={(event) => dragOver(event, index)}
        onDrop={() => drag && move(drag.name, index)}
      >
        <SchemaLine
          address={field}
          schema={row.schema}
          subject={title}
          head={head}
          tools={
            <button
              type="button"
              className="schema-required"
              aria-label={`Require ${title}`}
              aria-pressed={required}
              onClick={toggleRequired}
            >
              {required ? 'required' : 'optional'}
            </button>
          }
          tail={<IconButton className="small" icon={X} label={`Remove ${title}`} onClick={remove} />}
          onUnsavedType={isUnnamed ? (blank) => changeUnnamed(row, { schema: blank }) : undefined}
        >
          {contentsOf}
        </SchemaLine>
      </li>
    );
  }

  return (
    <div className="schema-fields">
      {rows.length > 0 && (
        <LongList items={rows} keyOf={idOf} rowHeight={29} current={rows.findLastIndex(({ isUnnamed }) => isUnnamed)}>
          {renderRow}
        </LongList>
      )}
      {!only && (
        <div className="schema-foot">
          <Button
            tone="quiet"
            className="small"
            icon={Plus}
            aria-label={isRoot ? undefined : `New field in ${subject}`}
            onClick={addUnnamed}
          >
            New field
          </Button>
          {foot}
        </div>
      )}
    </div>
  );
}

interface SchemaFormProps extends Pick<FieldListProps, 'only'> {
  readonly target: SchemaTarget;
  /** Also shows the type and rules of the value as a whole, when that is just an object. */
  readonly showRoot?: boolean;
}

export function SchemaForm({ target, showRoot = false, only }: SchemaFormProps): ReactElement {
  const kept = useDocumentState((state) => schemaIn(state.topology, target));
  const schema = kept ?? objectSchema([]);
  const part = { address: { ...target, path: [] }, schema, subject: 'the value' };
  return (
    <div className="schema-form">
      {showRoot || kindOf(schema) !== 'object' ? (
        <SchemaLine {...part} head={<span className="schema-label">The value</span>}>
          {contentsOf}
        </SchemaLine>
      ) : (
        <>
          <div className="schema-tags">
            <OtherKeywords {...part} />
            <RuleTags {...part} hasSwitch />
          </div>
          <FieldList {...part} only={only} foot={kept !== undefined && <OtherFieldsSwitch {...part} />} />
        </>
      )}
    </div>
  );
}
