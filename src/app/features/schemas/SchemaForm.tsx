import { Asterisk, GripVertical, Plus, SlidersHorizontal, Trash2 } from 'lucide-react';
import { useState, type DragEvent, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import type { Command } from '@core/model/command';
import { renameField } from '@core/commands/schema-renames';
import { addField, retypeAt, updateSchemaAt } from '@core/commands/schemas-fields';
import { withFieldMoved, withoutField, withRequired } from '@core/model/schema/edit';
import { kindOf } from '@core/model/schema/kinds';
import { below, schemaIn, type SchemaAddress, type SchemaTarget } from '@core/model/schema/targets';
import { conditionsOn } from '@core/model/schema/usage';
import { counted } from '@core/base/text/wording';
import { fieldsOf, objectSchema } from '@core/model/fields';
import { isJsonArray, member, type JsonObject, type JsonSchema } from '@core/model/json';
import { dispatch } from '../../workspace/dispatch';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button, IconButton } from '../../ui/Button';
import { LongList } from '../../ui/LongList';
import { TextInput } from '../../ui/TextInput';
import { EnumValues } from './EnumValues';
import { OtherKeywords, Rules, RuleTags } from './Rules';
import { dispatchWithCare } from './studio-state';
import { TypeSelect } from './TypeSelect';
import { useRows, type Row } from './use-rows';
import { Uses } from './Uses';
import './schema-form.css';

const idOf = ({ id }: Row): string => id;

interface PartProps {
  readonly address: SchemaAddress;
  readonly schema: JsonSchema;
  /** What labels call it: a field's name, or `items of lines`. */
  readonly subject: string;
}

interface LineProps extends PartProps {
  readonly head: ReactNode;
  readonly tools?: ReactNode;
  readonly tail?: ReactNode;
  /** Set for a row with no name yet, which is not in the document. */
  readonly onUnsavedType?: (blank: JsonObject) => void;
}

/** The fields of an object, or of the objects in a list, which no other type has room for. */
function fieldsLost(schema: JsonSchema): string | undefined {
  const items = member(schema, 'items');
  if (items !== undefined) return fieldsLost(items);
  const count = fieldsOf(schema).length;
  return count > 0 ? `${counted(count, 'field')} inside it would be removed.` : undefined;
}

/** A type, its rules, and whatever lies inside it. */
function Line({ address, schema, subject, head, tools, tail, onUnsavedType }: LineProps): ReactElement {
  const doc = useDocument();
  const [isOpen, setOpen] = useState(false);
  const topology = useDocumentState((state) => state.topology);
  const isSaved = !onUnsavedType;
  const uses = isSaved && address.path.at(-2) === 'properties' ? conditionsOn(topology, address) : [];
  const retype = (blank: JsonObject): void =>
    dispatchWithCare(
      doc,
      retypeAt(address, blank),
      `Change the type of ${subject}?`,
      'Change type',
      fieldsLost(schema),
    );
  return (
    <>
      <div className="schema-line">
        {head}
        <TypeSelect label={`Type of ${subject}`} target={address} schema={schema} onChange={onUnsavedType ?? retype} />
        {tools}
        <IconButton
          className="small"
          icon={SlidersHorizontal}
          label={`Details of ${subject}`}
          disabled={!isSaved}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
        {tail}
      </div>
      {isSaved && (
        <div className="schema-inside">
          <div className="schema-tags">
            <OtherKeywords address={address} schema={schema} />
            {!isOpen && uses.length > 0 && (
              <button type="button" className="tag" data-severity="info" onClick={() => setOpen(true)}>
                {counted(uses.length, 'condition')}
              </button>
            )}
            {!isOpen && <RuleTags schema={schema} />}
          </div>
          {isOpen && (
            <div className="schema-details" role="group" aria-label={`Rules of ${subject}`}>
              <Rules address={address} schema={schema} />
              {uses.length > 0 && <Uses uses={uses} label={`Conditions on ${subject}`} />}
            </div>
          )}
          <Contents address={address} schema={schema} subject={subject} />
        </div>
      )}
    </>
  );
}

function Contents({ address, schema, subject }: PartProps): ReactNode {
  const kind = kindOf(schema);
  const items = member(schema, 'items') ?? {};
  if (kind === 'enum') return <EnumValues address={address} schema={schema} subject={subject} />;
  if (kind === 'object') return <FieldList address={address} schema={schema} subject={subject} />;
  if (kind !== 'list' || isJsonArray(items)) return null;
  const head = <span className="schema-label">each item</span>;
  return <Line address={below(address, 'items')} schema={items} subject={`items of ${subject}`} head={head} />;
}

function FieldList({ address, schema, subject }: PartProps): ReactElement {
  const doc = useDocument();
  const { rows, addUnnamed, changeUnnamed, named } = useRows(schema);
  const [drag, setDrag] = useState<{ name: string; over?: number }>();
  const isRoot = address.path.length === 0;
  const update = (change: (object: JsonSchema) => JsonSchema): Command => updateSchemaAt(address, change);
  const move = (name: string, index: number): void =>
    void dispatch(
      doc,
      update((object) => withFieldMoved(object, name, Math.max(0, index))),
    );

  function commitName(row: Row, text: string): string | undefined {
    const name = text.trim();
    if (row.isUnnamed && name === '') return undefined;
    const refusal = row.isUnnamed
      ? dispatch(doc, addField(address, { ...row, name }, row.index), { quiet: true })
      : dispatch(doc, renameField(below(address, 'properties', row.name), name), { quiet: true });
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
    const toggleRequired = (): unknown =>
      isUnnamed
        ? changeUnnamed(row, { required: !required })
        : dispatch(
            doc,
            update((object) => withRequired(object, name, !required)),
          );
    const remove = (): void =>
      isUnnamed
        ? changeUnnamed(row, undefined)
        : dispatchWithCare(
            doc,
            update((object) => withoutField(object, name)),
            `Remove ${name}?`,
            'Remove',
          );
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
        <Line
          address={below(address, 'properties', name)}
          schema={row.schema}
          subject={title}
          head={head}
          tools={
            <IconButton
              className="small"
              icon={Asterisk}
              label={`Require ${title}`}
              aria-pressed={required}
              onClick={toggleRequired}
            />
          }
          tail={<IconButton className="small" icon={Trash2} label={`Remove ${title}`} onClick={remove} />}
          onUnsavedType={isUnnamed ? (blank) => changeUnnamed(row, { schema: blank }) : undefined}
        />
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
      <Button
        tone="quiet"
        className="small"
        icon={Plus}
        aria-label={isRoot ? undefined : `New field in ${subject}`}
        onClick={addUnnamed}
      >
        New field
      </Button>
    </div>
  );
}

interface SchemaFormProps {
  readonly target: SchemaTarget;
  /** Also shows the type and rules of the value as a whole, when that is just an object. */
  readonly showRoot?: boolean;
}

export function SchemaForm({ target, showRoot = false }: SchemaFormProps): ReactElement {
  const schema = useDocumentState((state) => schemaIn(state.topology, target)) ?? objectSchema([]);
  const part = { address: { ...target, path: [] }, schema, subject: 'the value' };
  return (
    <div className="schema-form">
      {showRoot || kindOf(schema) !== 'object' ? (
        <Line {...part} head={<span className="schema-label">The value</span>} />
      ) : (
        <>
          <div className="schema-tags">
            <OtherKeywords {...part} />
            <RuleTags schema={schema} />
          </div>
          <FieldList {...part} />
        </>
      )}
    </div>
  );
}
