import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { LONGEST_NAME, LONGEST_TEXT, type Anchor } from '@core/review/records';
import { Button } from '../../../ui/Button';
import { usePreferences } from '../../../ui/preferences';
import { useDocument } from '../../../workspace/hooks';
import { draftKeyFor, setDraft, useDrafts } from './drafts';
import { addRecord, useReviewerName } from './keeping';

interface Props {
  readonly draftKey: string;
  readonly label: string;
  readonly sendLabel: string;
  readonly mayBeEmpty?: boolean;
  readonly autoFocus?: boolean;
  /** Returns whether the text was taken. */
  readonly onSend: (text: string) => boolean;
  /** After sending or discarding. Without it the form stays. */
  readonly onDone?: () => void;
}

export function Composer({ draftKey, label, sendLabel, mayBeEmpty, autoFocus, onSend, onDone }: Props): ReactElement {
  const doc = useDocument();
  const text = useDrafts((drafts) => drafts[draftKey] ?? '');
  const knownName = useReviewerName();
  const [typedName, setTypedName] = useState<string>();
  const name = typedName ?? knownName;
  const [isNameMissed, setIsNameMissed] = useState(false);
  const nameField = useRef<HTMLInputElement>(null);
  const sendButton = useRef<HTMLButtonElement>(null);
  const isTooLong = text.length > LONGEST_TEXT;
  const canSend = !isTooLong && (mayBeEmpty || text.trim() !== '');

  function finish(): void {
    setDraft(doc, draftKey, '');
    onDone?.();
  }
  function send(): void {
    if (!canSend) return;
    setIsNameMissed(name.trim() === '');
    if (name.trim() === '') return nameField.current?.focus();
    usePreferences.setState({ reviewerName: name.trim() });
    setTypedName(undefined);
    if (onSend(text.trim())) finish();
  }
  function onKeyDown(event: KeyboardEvent): void {
    const isSending = event.ctrlKey || event.metaKey || event.target === nameField.current;
    if (event.key === 'Enter' && isSending) {
      event.preventDefault();
      send();
    } else if (event.key === 'Escape' && text === '') onDone?.();
    else if (event.key === 'Escape') sendButton.current?.focus();
  }

  // While the form can be left by Escape, or holds a text, Escape does not close the dialog around it.
  const pending = (onDone !== undefined && !mayBeEmpty) || text !== '' || undefined;
  return (
    <div className="composer" data-own-undo onKeyDown={onKeyDown}>
      <textarea
        className="input"
        aria-label={label}
        placeholder={`${label}…`}
        autoFocus={autoFocus}
        data-pending={pending}
        value={text}
        onChange={({ target }) => setDraft(doc, draftKey, target.value)}
      />
      <div className="row">
        <input
          ref={nameField}
          className="input"
          aria-label="Your name"
          placeholder="Your name"
          autoComplete="name"
          maxLength={LONGEST_NAME}
          aria-invalid={isNameMissed && name.trim() === ''}
          value={name}
          onChange={({ target }) => setTypedName(target.value)}
        />
        {onDone && (
          <Button tone="quiet" onClick={finish}>
            {text === '' ? 'Cancel' : 'Discard'}
          </Button>
        )}
        <Button ref={sendButton} tone="primary" disabled={!canSend} onClick={send}>
          {sendLabel}
        </Button>
      </div>
      {(isTooLong || (isNameMissed && name.trim() === '')) && (
        <p className="field-error" role="alert">
          {isTooLong ? 'This is longer than the limit of 10,000 characters.' : 'Give a name. No account is needed.'}
        </p>
      )}
    </div>
  );
}

interface NewCommentProps extends Pick<Props, 'autoFocus' | 'onDone'> {
  readonly on: Anchor;
  readonly title: string;
}

export function NewComment({ on, title, ...rest }: NewCommentProps): ReactElement {
  const doc = useDocument();
  return (
    <Composer
      draftKey={draftKeyFor(on)}
      label={`Comment on ${title}`}
      sendLabel="Add comment"
      onSend={(text) => addRecord(doc, { type: 'comment', on, text })}
      {...rest}
    />
  );
}
