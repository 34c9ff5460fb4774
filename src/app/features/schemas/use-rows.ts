import { useState } from 'react';
import { fieldsOf, type SchemaField } from '@core/model/fields';
import type { JsonSchema } from '@core/model/json';
import { newId } from '../../workspace/ids';

export interface Row extends SchemaField {
  /** Stays the same when the row gets a name or a new one, so that it keeps the focus. */
  readonly id: string;
  /** Its place among the fields that the document has. */
  readonly index: number;
  readonly isUnnamed: boolean;
}

export interface Rows {
  readonly rows: readonly Row[];
  readonly addUnnamed: () => void;
  /** Undefined removes the row. */
  readonly changeUnnamed: (row: Row, change: Partial<SchemaField> | undefined) => void;
  /** Says that the document now has the row under this name. */
  readonly named: (row: Row, name: string) => void;
}

/** The fields of an object schema, and among them the rows that wait for a name. */
export function useRows(schema: JsonSchema): Rows {
  const [ids, setIds] = useState<ReadonlyMap<string, string>>(new Map());
  const [unnamed, setUnnamed] = useState<readonly Row[]>([]);
  const fields = fieldsOf(schema);
  const rows: Row[] = fields.map((field, index) => ({
    ...field,
    index,
    id: ids.get(field.name) ?? `field ${field.name}`,
    isUnnamed: false,
  }));
  for (const row of unnamed.toReversed()) rows.splice(Math.min(row.index, fields.length), 0, row);

  return {
    rows,
    addUnnamed() {
      const row = {
        id: newId(),
        name: '',
        schema: { type: 'string' },
        required: true,
        index: fields.length,
        isUnnamed: true,
      };
      setUnnamed([...unnamed, row]);
    },
    changeUnnamed({ id }, change) {
      setUnnamed((old) => old.flatMap((row) => (row.id !== id ? [row] : change ? [{ ...row, ...change }] : [])));
    },
    named({ id, name: oldName, isUnnamed }, name) {
      if (name === oldName) return;
      setIds((old) => new Map([...old, [oldName, newId()], [name, id]]));
      if (!isUnnamed) return;
      setUnnamed((old) => {
        const place = old.findIndex((row) => row.id === id);
        return old.map((row, at) => (at > place ? { ...row, index: row.index + 1 } : row)).toSpliced(place, 1);
      });
    },
  };
}
