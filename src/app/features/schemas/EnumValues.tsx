import { X } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import { renameEnumValue } from '@core/commands/schema-renames';
import { updateSchemaAt } from '@core/commands/schemas-fields';
import { withEnumValues, withWordsAdded } from '@core/model/schema/edit';
import type { SchemaAddress } from '@core/model/schema/targets';
import { longDigitsIn, parseLiteral, type Literal } from '@core/model/condition';
import { arrayFrom, asArray, member, membersOf, type Json, type JsonSchema } from '@core/model/json';
import { dispatch } from '../../workspace/dispatch';
import { renameInAllFiles } from '../../workspace/renaming/rename';
import { useDocument } from '../../workspace/hooks';
import { TextInput } from '../../ui/TextInput';
import { dispatchWithCare } from './studio-state';
import './enum-values.css';

interface EnumValuesProps {
  readonly address: SchemaAddress;
  readonly schema: JsonSchema;
  readonly subject: string;
}

/** Only a text that would be read as something else, such as "3", needs its quotes. */
const spelled = (value: Literal): string =>
  value !== '' && parseLiteral(String(value)) === value ? String(value) : `"${value}"`;

/** Of a long enum only the first values are drawn, and the last, among which a new one appears. */
const DRAWN = { first: 30, last: 10, more: 200 };

export function EnumValues({ address, schema, subject }: EnumValuesProps): ReactElement {
  const doc = useDocument();
  const values = membersOf(asArray(member(schema, 'enum'))).flatMap(([, value, digits], place) =>
    typeof value === 'object' ? [] : [{ value, place, text: digits ?? spelled(value) }],
  );
  const [firstCount, setFirstCount] = useState(DRAWN.first);
  const hidden = Math.max(0, values.length - firstCount - DRAWN.last);
  const drawn = [...values.entries()].toSpliced(firstCount, hidden);
  const change = (update: (old: readonly Json[]) => readonly Json[]): ReturnType<typeof updateSchemaAt> =>
    updateSchemaAt(address, (old) => withEnumValues(old, update(asArray(member(old, 'enum')))));

  function add(text: string): string | undefined {
    const words = text
      .split('|')
      .map((word) => word.trim())
      .filter(Boolean);
    return dispatch(
      doc,
      change((old) => withWordsAdded(old, words)),
      { quiet: true },
    );
  }

  function rename(value: Literal, old: string, text: string): string | undefined {
    if (text.trim() === '') return 'A value cannot be blank. Write "" for the empty text.';
    if (longDigitsIn(old) ?? longDigitsIn(text.trim()))
      return 'A rename would round a number this long. Add the new value, and remove the old one.';
    const literal = parseLiteral(text.trim());
    const command = renameEnumValue(address, value, literal);
    return renameInAllFiles(doc, { old: String(value), name: String(literal), command });
  }

  return (
    <div className="enum-values" role="group" aria-label={`Values of ${subject}`}>
      {drawn.map(([index, { value, place, text }]) => (
        <Fragment key={index}>
          {hidden > 0 && index === firstCount + hidden && (
            <button
              type="button"
              className="enum-more"
              data-repeatable
              onClick={() => setFirstCount(firstCount + DRAWN.more)}
            >
              {hidden.toLocaleString('en')} more…
            </button>
          )}
          <span className="enum-value">
            <TextInput
              aria-label={`Value ${index + 1}`}
              value={text}
              onCommit={(typed) => rename(value, text, typed)}
            />
            <button
              type="button"
              aria-label={`Remove ${text}`}
              disabled={values.length < 2}
              onClick={() =>
                dispatchWithCare(
                  doc,
                  change((old) => arrayFrom(membersOf(old).toSpliced(place, 1))),
                  `Remove the value ${text}?`,
                  'Remove',
                )
              }
            >
              <X />
            </button>
          </span>
        </Fragment>
      ))}
      <TextInput className="enum-add" aria-label="Add a value" placeholder="Add…" value="" onCommit={add} />
    </div>
  );
}
