import { useState, type FormEvent, type ReactElement } from 'react';
import { addTestedField } from '@core/commands/conditions';
import type { Edge } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import { useDocument } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { Field } from '../../ui/Field';

const TYPES = {
  enum: 'One of a few values',
  string: 'Text',
  number: 'Number',
  integer: 'Whole number',
  boolean: 'Yes or no',
};

interface NewOutputFormProps {
  readonly edge: Edge;
  /** With the field's name, if one was added. */
  readonly onDone: (name?: string) => void;
}

export function NewOutputForm({ edge, onDone }: NewOutputFormProps): ReactElement {
  const doc = useDocument();
  const [name, setName] = useState('');
  const [type, setType] = useState('enum');
  const [values, setValues] = useState('');
  const [error, setError] = useState<string>();

  function submit(event: FormEvent): void {
    event.preventDefault();
    const words = [
      ...new Set(
        values
          .split(/[,|]/)
          .map((word) => word.trim())
          .filter(Boolean),
      ),
    ];
    if (type === 'enum' && words.length === 0) return setError('List the values, such as: approve, revise');
    const refusal = dispatch(
      doc,
      addTestedField(edge.key, name.trim(), type === 'enum' ? { type: 'string', enum: words } : { type }),
      { quiet: true },
    );
    setError(refusal);
    if (refusal === undefined) onDone(name.trim());
  }

  return (
    <form className="subform" aria-label="New output" data-own-undo onSubmit={submit}>
      <Field label={edge.chosen ? `New field of ${edge.to}` : `New output of ${edge.from}`}>
        {(id) => (
          <input
            id={id}
            className="input"
            autoFocus
            placeholder="verdict"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        )}
      </Field>
      <Field label="Type">
        {(id) => (
          <select id={id} className="input" value={type} onChange={({ target }) => setType(target.value)}>
            {Object.entries(TYPES).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      {type === 'enum' && (
        <Field label="Values">
          {(id) => (
            <input
              id={id}
              className="input"
              placeholder="approve, revise"
              value={values}
              onChange={({ target }) => setValues(target.value)}
            />
          )}
        </Field>
      )}
      {error && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
      <div className="row">
        <span className="spacer" />
        <Button onClick={() => onDone()}>Cancel</Button>
        <Button tone="primary" type="submit">
          Create
        </Button>
      </div>
    </form>
  );
}
