import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { dispatch } from '../../workspace/dispatch';
import { useDocument } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { LongList } from '../../ui/LongList';
import { createStudio, type Confirmation } from './studio-state';
import './confirm.css';

export function Confirm({ title, verb, breaks, loss, command }: Confirmation): ReactElement {
  const doc = useDocument();
  const close = (): void => doc.part(createStudio).setState({ confirmation: undefined });
  function confirm(): void {
    close();
    dispatch(doc, command);
  }
  const footer = (
    <>
      <Button autoFocus onClick={close}>
        Cancel
      </Button>
      <Button tone="danger" onClick={confirm}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog
      title={title}
      description={[loss, breaks.length > 0 && 'This would break:'].filter(Boolean).join(' ')}
      onClose={close}
      footer={footer}
    >
      {breaks.length > 0 && (
        <LongList className="schema-breaks" aria-label="What would break" tabIndex={0} items={breaks} rowHeight={38}>
          {({ label }) => (
            <li>
              <p className="callout" data-severity="warning">
                <TriangleAlert /> {label}
              </p>
            </li>
          )}
        </LongList>
      )}
    </Dialog>
  );
}
