import { Plus, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { printPath, valueAt, withValueAt, type JsonPath } from '@core/model/schema/json-path';
import { kindOf, type Kind } from '@core/model/schema/kinds';
import type { ValueError } from '@core/model/schema/plain-words';
import { fieldsOf } from '@core/model/fields';
import { asArray, asObject, isJsonArray, isJsonObject, member, type Json, type JsonSchema } from '@core/model/json';
import { emptyTopology } from '@core/model/model';
import { resolveSchema } from '@core/model/outputs';
import { useValueErrors } from '../schemas/service';
import { Button, IconButton } from '../../ui/Button';
import { DEFAULT_LANGUAGE } from '@core/document/languages';
import { JsonInput } from './JsonInput';
import './value-form.css';

interface ValueFormProps {
  /** Self-contained. */
  readonly schema?: JsonSchema;
  /** Where a part that is switched on or added gets its first value. */
  readonly sample: Json;
  readonly value: Json;
  readonly onChange: (value: Json) => void;
}

interface PartProps {
  readonly form: ValueFormProps & { readonly errors: readonly ValueError[] };
  readonly path: JsonPath;
  readonly schema: JsonSchema | undefined;
  readonly label?: ReactNode;
  readonly tools?: ReactNode;
}

const NO_NAMED_SCHEMAS = emptyTopology(DEFAULT_LANGUAGE);
const EMPTY: Partial<Record<Kind, Json>> = { string: '', number: 0, integer: 0, boolean: false, list: [] };

const resolved = ({ form, schema }: Pick<PartProps, 'form' | 'schema'>): JsonSchema =>
  resolveSchema(NO_NAMED_SCHEMAS, schema, form.schema) ?? true;

function freshValue(part: Pick<PartProps, 'form' | 'path' | 'schema'>): Json {
  const schema = resolved(part);
  const sampled = valueAt(
    part.form.sample,
    part.path.map((step) => (typeof step === 'number' ? 0 : step)),
  );
  return sampled ?? asArray(member(schema, 'enum'))[0] ?? EMPTY[kindOf(schema)] ?? {};
}

const set = ({ form, path }: Pick<PartProps, 'form' | 'path'>, value: Json | undefined): void =>
  form.onChange(withValueAt(form.value, path, value));

/** One control for a value with no parts. Whatever has no better one is typed as JSON. */
function Control(part: PartProps): ReactElement {
  const schema = resolved(part);
  const value = valueAt(part.form.value, part.path);
  const kind = kindOf(schema);
  const name = printPath(part.path) || 'Value';
  const options = kind === 'boolean' ? [true, false] : asArray(member(schema, 'enum'));
  if (value !== undefined && options.includes(value)) {
    return (
      <select
        className="input"
        aria-label={name}
        value={options.indexOf(value)}
        onChange={({ target }) => set(part, options[Number(target.value)])}
      >
        {options.map((option, index) => (
          <option key={index} value={index}>
            {typeof option === 'string' ? option : JSON.stringify(option)}
          </option>
        ))}
      </select>
    );
  }
  if (kind === 'string' && typeof value === 'string') {
    return (
      <textarea
        className="input"
        rows={1}
        aria-label={name}
        spellCheck={false}
        data-own-undo
        value={value}
        onChange={({ target }) => set(part, target.value)}
      />
    );
  }
  return <JsonInput label={name} value={value ?? null} onChange={(next) => set(part, next)} />;
}

function Fields(part: PartProps): ReactElement {
  const value = asObject(valueAt(part.form.value, part.path));
  const declared = fieldsOf(resolved(part));
  const others = Object.keys(value).filter((name) => !declared.some((field) => field.name === name));
  return (
    <>
      {[...declared, ...others.map((name) => ({ name, schema: true, required: false }))].map(
        ({ name, schema, required }) => {
          const field = { form: part.form, path: [...part.path, name], schema };
          const isGiven = Object.hasOwn(value, name);
          const box = (
            <input
              type="checkbox"
              aria-label={`Include ${name}`}
              checked={isGiven}
              onChange={() => set(field, isGiven ? undefined : freshValue(field))}
            />
          );
          const description = member(schema, 'description');
          const label = (
            <span className="value-label" title={typeof description === 'string' ? description : name}>
              {(!required || !isGiven) && box}
              <span className="ellipsis">{name}</span>
            </span>
          );
          return <Part key={name} {...field} label={label} />;
        },
      )}
    </>
  );
}

function Items(part: PartProps): ReactElement {
  const items = asArray(valueAt(part.form.value, part.path));
  const itemAt = (index: number): PartProps => ({
    form: part.form,
    path: [...part.path, index],
    schema: member(resolved(part), 'items'),
  });
  return (
    <>
      {items.map((_, index) => {
        const remove = (
          <IconButton
            className="small"
            icon={X}
            label={`Remove ${printPath(itemAt(index).path)}`}
            onClick={() => set(itemAt(index), undefined)}
          />
        );
        return (
          <Part
            key={index}
            {...itemAt(index)}
            label={<span className="value-label index">{index}</span>}
            tools={remove}
          />
        );
      })}
      <Button
        tone="quiet"
        className="small"
        icon={Plus}
        aria-label={`Add item to ${printPath(part.path) || 'the list'}`}
        onClick={() => set(itemAt(items.length), freshValue(itemAt(items.length)))}
      >
        Add item
      </Button>
    </>
  );
}

function Part(part: PartProps): ReactElement {
  const { form, path, label, tools } = part;
  const schema = resolved(part);
  const value = valueAt(form.value, path);
  const hasFields = fieldsOf(schema).length > 0 && isJsonObject(value);
  const hasItems = kindOf(schema) === 'list' && isJsonObject(member(schema, 'items')) && isJsonArray(value);
  const isLeaf = !hasFields && !hasItems;
  // A value typed as JSON has no rows for the errors inside it.
  const errors = form.errors.filter(
    (error) => (isLeaf || error.path.length === path.length) && path.every((step, index) => error.path[index] === step),
  );
  return (
    <div className="value-part">
      {(label !== undefined || isLeaf) && (
        <div className="value-line">
          {label}
          <div className="value-control">{isLeaf && value !== undefined && <Control {...part} />}</div>
          {tools}
        </div>
      )}
      {errors.map(({ message }) => (
        <p className="field-error" role="alert" key={message}>
          {message}
        </p>
      ))}
      {!isLeaf && (
        <div className={label === undefined ? 'value-parts' : 'value-parts nested'}>
          {hasFields ? <Fields {...part} /> : <Items {...part} />}
        </div>
      )}
    </div>
  );
}

/** A form for a value, built from its schema, with each error at its place. It also lets a wrong value be given. */
export function ValueForm(props: ValueFormProps): ReactElement {
  const errors = useValueErrors(props.schema, props.value) ?? [];
  return <Part form={{ ...props, errors }} path={[]} schema={props.schema} />;
}
