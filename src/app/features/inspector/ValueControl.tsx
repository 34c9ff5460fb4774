import type { ReactElement } from 'react';
import { parseLiteral, parseTypedNumber, printNumber } from '@core/model/condition';
import { asList } from '@core/model/entries';
import type { EntryValue } from '@core/model/model';
import type { FieldRow } from '@core/model/rows';
import { ChipsInput } from '../../ui/ChipsInput';
import { LONGEST_MENU } from '../../workspace/NameSelect';
import { TextInput } from '../../ui/TextInput';
import { SettledSelect } from '../../workspace/SettledSelect';
import { isClosedChoice } from './choices';

/** Each change returns the reason if it was refused. */
interface ValueControlProps {
  readonly id: string;
  readonly row: FieldRow;
  readonly choices: readonly string[];
  readonly value: EntryValue | undefined;
  readonly isSet: boolean;
  /** It stands for several nodes, whose values differ. */
  readonly isMixed?: boolean;
  readonly onText: (text: string | undefined, gesture?: string) => string | undefined;
  readonly onItems: (items: readonly string[]) => string | undefined;
  readonly onFlag: (isOn: boolean) => void;
}

const MIXED = 'Mixed';

/** The control that a short field of the vocabulary calls for. Emptying it removes the field. */
export function ValueControl(props: ValueControlProps): ReactElement {
  const { id, row, choices, value, isSet, isMixed = false, onText, onItems, onFlag } = props;
  const text = typeof value === 'string' ? value : '';
  if (row.type === 'flag') {
    const showMixed = (box: HTMLInputElement | null): void => {
      if (box) box.indeterminate = isMixed;
    };
    return <input id={id} ref={showMixed} type="checkbox" checked={isSet} onChange={() => onFlag(!isSet)} />;
  }
  if (row.type === 'list' || typeof value === 'object')
    return <ChipsInput id={id} items={asList(value)} suggestions={choices} onChange={onItems} />;
  if (isClosedChoice(row) && choices.length <= LONGEST_MENU) {
    return (
      <SettledSelect
        id={id}
        className={`input ${text ? '' : 'unset'}`}
        value={isMixed ? MIXED : text}
        onChoose={(choice) => onText(choice || undefined)}
      >
        {isMixed && <option disabled>{MIXED}</option>}
        <option value="">{row.default ? `Default (${row.default})` : 'Not set'}</option>
        {[...new Set([...choices, text])].filter(Boolean).map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </SettledSelect>
    );
  }

  function typeText(typed: string, gesture: string): string | undefined {
    const text = typed.trim() || undefined;
    if (text === undefined || (row.type !== 'integer' && row.type !== 'number')) return onText(text, gesture);
    if (row.type === 'integer') return /^-?\d+$/.test(text) ? onText(text, gesture) : 'Enter a whole number.';
    const number = parseTypedNumber(text);
    if (number === undefined) return 'Enter a number, such as 0.5.';
    // A spelling that the DSL reads, such as 1.0, stays as it was typed.
    return onText(parseLiteral(text) === number ? text : printNumber(number), gesture);
  }

  const isProse = row.type === 'string' && choices.length === 0;
  const example = row.default ?? (row.type === 'duration' ? '30s, 5m, 2h' : undefined);
  return (
    <TextInput
      id={id}
      live
      value={text}
      shape={isProse ? 'wrap' : undefined}
      placeholder={isMixed ? MIXED : example}
      suggestions={choices.length > 0 ? choices : undefined}
      onCommit={typeText}
    />
  );
}
