import { TriangleAlert } from 'lucide-react';
import { lazy, Suspense, type ReactElement } from 'react';
import { dispatch } from '../store/dispatch';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { useStudio, type Confirmation } from './studio-state';
// From the start, so that a kept draft follows a rename made before the studio is first opened.
import './draft-store';
import './schemas.css';

const Studio = lazy(() => import('./Studio'));

function Confirm({ title, verb, breaks, command }: Confirmation): ReactElement {
  const close = (): void => useStudio.setState({ confirmation: undefined });
  function confirm(): void {
    close();
    dispatch(command);
  }
  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button tone="danger" onClick={confirm}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description="This would break:" onClose={close} footer={footer}>
      <ul className="schema-breaks">
        {breaks.map(({ label }, index) => (
          <li className="callout" data-severity="warning" key={index}>
            <TriangleAlert /> {label}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

/** A host of their own, since the question may be asked over the studio. */
export function SchemaDialogs(): ReactElement {
  const { target, confirmation } = useStudio();
  return (
    <>
      <Suspense>{target && <Studio target={target} />}</Suspense>
      {confirmation && <Confirm {...confirmation} />}
    </>
  );
}
