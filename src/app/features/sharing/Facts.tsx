import type { ReactElement, ReactNode } from 'react';
import { asList } from '@core/model/entries';
import { fieldsOf } from '@core/model/fields';
import { member, type JsonSchema } from '@core/model/json';
import type { Entry } from '@core/model/model';
import { LongList } from '../../ui/LongList';

export function Facts({ entries }: { readonly entries: readonly Entry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <LongList className="facts" items={entries} rowHeight={25}>
      {({ key, name, value, entries: inner }) => (
        <li data-wide={inner !== undefined || (value?.length ?? 0) > 60 || undefined}>
          <div className="muted">{name === undefined ? key : `${key} ${name}`}</div>
          <div className="fact-value">
            {asList(value).join(', ')}
            {inner && <Facts entries={inner} />}
          </div>
        </li>
      )}
    </LongList>
  );
}

/** A field with nothing but a type is given by that, any other as JSON. */
export function SchemaFacts({ schema }: { readonly schema: JsonSchema }): ReactElement {
  const entries = fieldsOf(schema).map(({ name, schema: field, required }) => {
    const type = member(field, 'type');
    const value = typeof type === 'string' && Object.keys(field ?? {}).length === 1 ? type : JSON.stringify(field);
    return { key: required ? name : `${name}?`, value };
  });
  return entries.length > 0 ? <Facts entries={entries} /> : <pre className="shared-text">{JSON.stringify(schema)}</pre>;
}
