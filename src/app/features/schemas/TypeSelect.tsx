import { useState, type ReactElement } from 'react';
import { kindOf } from '@core/model/schema/kinds';
import { schemaIn, type SchemaTarget } from '@core/model/schema/targets';
import { REFERENCE_PREFIX } from '@core/model/fields';
import { asObject, member, type JsonObject, type JsonSchema } from '@core/model/json';
import { useDocumentState } from '../../workspace/hooks';
import { LONGEST_MENU } from '../../workspace/NameSelect';
import { SettledSelect } from '../../workspace/SettledSelect';

const BLANKS: Record<string, JsonObject> = {
  string: { type: 'string' },
  number: { type: 'number' },
  integer: { type: 'integer' },
  boolean: { type: 'boolean' },
  enum: { type: 'string', enum: ['yes', 'no'] },
  list: { type: 'array' },
  object: { type: 'object' },
  any: {},
};

interface TypeSelectProps {
  readonly label: string;
  readonly target: SchemaTarget;
  readonly schema: JsonSchema | undefined;
  /** Gets the plainest schema of the chosen type. */
  readonly onChange: (blank: JsonObject) => void;
}

export function TypeSelect({ label, target, schema, onChange }: TypeSelectProps): ReactElement {
  const topology = useDocumentState((state) => state.topology);
  const local = Object.keys(asObject(member(schemaIn(topology, target), '$defs')));
  const references = new Map(
    [...local, ...topology.schemas.map(({ name }) => name)].map((name) => [REFERENCE_PREFIX + name, name]),
  );
  const kind = kindOf(schema);
  const reference = member(schema, '$ref');
  const value = typeof reference === 'string' ? reference : kind;
  // Each field has this menu, so a long one is filled only while it is in use.
  const [hasFocus, setHasFocus] = useState(false);
  const offered = [...references].filter(
    ([address]) => hasFocus || references.size <= LONGEST_MENU || address === value,
  );
  return (
    <SettledSelect
      className="input type-select"
      aria-label={label}
      value={value}
      onFocus={() => setHasFocus(true)}
      onBlur={() => setHasFocus(false)}
      onChoose={(chosen) => onChange(references.has(chosen) ? { $ref: chosen } : (BLANKS[chosen] ?? {}))}
    >
      {Object.keys(BLANKS).map((name) => (
        <option key={name}>{name}</option>
      ))}
      {(kind === 'custom' || (kind === 'reference' && !references.has(value))) && <option disabled>{value}</option>}
      {offered.length > 0 && (
        <optgroup label="Schemas">
          {offered.map(([address, name]) => (
            <option key={address} value={address}>
              {name}
            </option>
          ))}
        </optgroup>
      )}
    </SettledSelect>
  );
}
