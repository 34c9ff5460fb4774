import { X } from 'lucide-react';
import { useId, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { Suggestions } from './TextInput';
import './chips.css';

interface ChipsInputProps {
  readonly id?: string;
  readonly items: readonly string[];
  /** Returns the reason if the change was refused. */
  readonly onChange: (items: readonly string[]) => string | undefined;
  readonly suggestions?: readonly string[];
}

/** A list of short texts. Enter adds what is typed, and so does a comma after a single word. */
export function ChipsInput({ id, items, onChange, suggestions = [] }: ChipsInputProps): ReactElement {
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);

  function change(next: readonly string[]): boolean {
    const refusal = onChange(next);
    setError(refusal);
    return refusal === undefined;
  }

  function add(typed: string): void {
    const words = /^[\w.*-]+(?:\s*,\s*[\w.*-]+)+$/.test(typed.trim()) ? typed.split(',') : [typed];
    if (typed.trim() !== '' && change([...items, ...words.map((word) => word.trim())])) setText('');
  }

  function remove(index: number): void {
    if (change(items.toSpliced(index, 1))) input.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' || (event.key === ',' && /^\s*[\w.*-]+$/.test(text))) {
      event.preventDefault();
      add(text);
    } else if (event.key === 'Backspace' && text === '' && items.length > 0 && !event.repeat) {
      event.preventDefault();
      if (change(items.slice(0, -1))) setText(items.at(-1) ?? '');
    }
  }

  return (
    <>
      <div className="input chips">
        {items.map((item, index) => (
          <span className="chip" key={`${index} ${item}`}>
            <span title={item}>{item}</span>
            <button type="button" aria-label={`Remove ${item}`} onClick={() => remove(index)}>
              <X />
            </button>
          </span>
        ))}
        <input
          ref={input}
          id={id}
          list={listId}
          value={text}
          placeholder="Add…"
          spellCheck={false}
          autoComplete="off"
          data-own-undo={text !== '' || undefined}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={onKeyDown}
          onBlur={() => add(text)}
        />
        <Suggestions id={listId} text={text} values={suggestions.filter((value) => !items.includes(value))} />
      </div>
      {error && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
