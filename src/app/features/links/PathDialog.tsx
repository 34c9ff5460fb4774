import { useState, type FormEvent, type ReactElement } from 'react';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Field } from '../../ui/Field';

interface PathDialogProps {
  readonly title: string;
  readonly description: string;
  readonly label: string;
  readonly suggestedPath: string;
  readonly verb: string;
  /** Gives the reason if the path is refused, and the dialog then stays open. */
  readonly onSubmit: (path: string) => string | undefined | Promise<string | undefined>;
  readonly onClose: () => void;
}

/** Asks for the path of a new file. */
export function PathDialog({
  title,
  description,
  label,
  suggestedPath,
  verb,
  onSubmit,
  onClose,
}: PathDialogProps): ReactElement {
  const [path, setPath] = useState(suggestedPath);
  const [error, setError] = useState<string>();
  function submit(event: FormEvent): void {
    event.preventDefault();
    void Promise.resolve(onSubmit(path.trim())).then((refusal) =>
      refusal === undefined ? onClose() : setError(refusal),
    );
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button tone="primary" onClick={submit}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} onClose={onClose} footer={footer}>
      <form className="stack" onSubmit={submit}>
        <Field label={label}>
          {(id) => (
            <input
              id={id}
              className="input code"
              value={path}
              spellCheck={false}
              aria-invalid={error !== undefined}
              onChange={({ target }) => setPath(target.value)}
            />
          )}
        </Field>
        {error && (
          <p className="field-error" role="alert">
            {error}
          </p>
        )}
      </form>
    </Dialog>
  );
}
