import { useId, type ChangeEvent, type ComponentProps, type KeyboardEvent, type ReactElement } from 'react';
import { useFieldText, type CommitText } from './use-field-text';

type Control = HTMLInputElement | HTMLTextAreaElement;

interface TextInputProps extends Pick<
  ComponentProps<'input'>,
  'id' | 'aria-label' | 'placeholder' | 'className' | 'disabled' | 'inputMode' | 'autoFocus'
> {
  readonly value: string;
  readonly onCommit: CommitText;
  /** Commit at each key rather than on Enter or on leaving the field. */
  readonly live?: boolean;
  /** `lines` takes line breaks. `wrap` is one line of text that grows downwards. */
  readonly shape?: 'lines' | 'wrap';
  readonly suggestions?: readonly string[];
}

/** A text field bound to the document. One visit is one undo step, and refused text stays with its reason. */
export function TextInput({
  value,
  onCommit,
  live = false,
  shape,
  suggestions,
  className = '',
  ...rest
}: TextInputProps): ReactElement {
  const field = useFieldText(value, onCommit, live);
  const id = useId();
  const control = {
    ...rest,
    className: `input ${className}`,
    value: field.text,
    spellCheck: false,
    autoComplete: 'off',
    'aria-invalid': field.error !== undefined,
    'aria-describedby': field.error && `${id}-error`,
    'data-pending': field.isPending || undefined,
    'data-own-undo': field.isPending || undefined,
    onChange: ({ target }: ChangeEvent<Control>) =>
      field.type(shape === 'wrap' ? target.value.replaceAll('\n', ' ') : target.value),
    onBlur: () => field.finish(),
    onKeyDown(event: KeyboardEvent<Control>) {
      if (event.key === 'Escape') field.discard();
      if (event.key !== 'Enter' || shape === 'lines') return;
      event.preventDefault();
      field.finish();
    },
  };
  return (
    <>
      {shape ? <textarea rows={1} {...control} /> : <input list={suggestions && id} {...control} />}
      {suggestions && <Suggestions id={id} values={suggestions} text={field.text} />}
      {field.error && (
        <p className="field-error" id={`${id}-error`} role="alert">
          {field.error}
        </p>
      )}
    </>
  );
}

interface SuggestionsProps {
  readonly id: string;
  readonly values: readonly string[];
  /** What has been typed. It picks the few that are drawn out of a long list. */
  readonly text: string;
}

const SUGGESTED_AT_MOST = 50;

export function Suggestions({ id, values, text }: SuggestionsProps): ReactElement {
  const likely = values.length > SUGGESTED_AT_MOST ? values.filter((value) => value.includes(text)) : values;
  return (
    <datalist id={id}>
      {[...new Set(likely.slice(0, SUGGESTED_AT_MOST))].map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}
