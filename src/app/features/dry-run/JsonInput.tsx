import { useState, type ReactElement } from 'react';
import { readJson } from '@core/model/schema/json-text';
import type { Json } from '@core/model/json';

interface JsonInputProps {
  readonly label: string;
  readonly value: Json;
  readonly onChange: (value: Json) => void;
}

/** Text that is not JSON counts as a string, so the form never shows one thing and gives another. */
function meaningOf(text: string): Json {
  const parsed = readJson(text, 'json5');
  return 'value' in parsed ? parsed.value : text;
}

export function JsonInput({ label, value, onChange }: JsonInputProps): ReactElement {
  const [typed, setTyped] = useState('');
  const printed = JSON.stringify(value);
  return (
    <textarea
      className="input code"
      rows={1}
      aria-label={label}
      spellCheck={false}
      data-own-undo
      value={JSON.stringify(meaningOf(typed)) === printed ? typed : printed}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(meaningOf(target.value));
      }}
    />
  );
}
