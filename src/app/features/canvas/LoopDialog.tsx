import { useId, useState, type FormEvent, type ReactElement } from 'react';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Field } from '../../ui/Field';

interface LoopDialogProps {
  readonly from: string;
  readonly to: string;
  readonly onChoose: (max: number | undefined) => void;
  readonly onClose: () => void;
}

export function LoopDialog({ from, to, onChoose, onClose }: LoopDialogProps): ReactElement {
  const [max, setMax] = useState('3');
  const formId = useId();

  function choose(bound: number | undefined, event?: FormEvent): void {
    event?.preventDefault();
    onClose();
    onChoose(bound);
  }

  const footer = (
    <>
      <Button tone="quiet" onClick={() => choose(undefined)}>
        Leave unbounded
      </Button>
      <span className="spacer" />
      <Button onClick={onClose}>Cancel</Button>
      <Button tone="primary" type="submit" form={formId}>
        Add loop
      </Button>
    </>
  );
  return (
    <Dialog
      title="This edge closes a loop"
      description={`How often may ${from} send work back to ${to}? Without a bound the loop could run for ever.`}
      onClose={onClose}
      footer={footer}
    >
      <form id={formId} onSubmit={(event) => choose(Number(max), event)}>
        <Field label="Most times round (max)">
          {(id) => (
            <input
              id={id}
              className="input"
              type="number"
              min={1}
              required
              data-own-undo
              value={max}
              onChange={({ target }) => setMax(target.value)}
            />
          )}
        </Field>
      </form>
    </Dialog>
  );
}
