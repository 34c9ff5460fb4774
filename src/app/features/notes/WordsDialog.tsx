import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';

interface WordsDialogProps {
  readonly title: string;
  readonly description: string;
  readonly label: string;
  readonly text: string;
  /** It takes line breaks, with Shift+Enter. */
  readonly isNote?: boolean;
  /** Returns the reason if it was refused. */
  readonly onSave: (text: string) => string | undefined;
  readonly onClose: () => void;
}

/** Asks for a note, or the name of a frame. A note that was typed is kept however the dialog is left, except by Cancel. */
export function WordsDialog(props: WordsDialogProps): ReactElement {
  const { title, description, label, text: initial, isNote, onSave, onClose } = props;
  const [text, setText] = useState(initial);
  const [error, setError] = useState<string>();

  function save(): void {
    const refusal = onSave(text);
    setError(refusal);
    if (refusal === undefined) onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || (isNote && event.shiftKey)) return;
    event.preventDefault();
    save();
  }

  return (
    <Dialog
      title={title}
      description={description}
      onClose={isNote && text !== initial && error === undefined ? save : onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button tone="primary" onClick={save}>
            Save
          </Button>
        </>
      }
    >
      <textarea
        className="input"
        aria-label={label}
        aria-invalid={error !== undefined}
        data-own-undo
        style={{ minHeight: isNote ? 96 : undefined }}
        rows={isNote ? 4 : 1}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onFocus={({ target }) => target.setSelectionRange(isNote ? text.length : 0, text.length)}
        onKeyDown={onKeyDown}
      />
      {error && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
    </Dialog>
  );
}
