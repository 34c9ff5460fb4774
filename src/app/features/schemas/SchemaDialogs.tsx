import { lazy, Suspense, type ReactElement } from 'react';
import { useStudio } from './studio-state';
// From the start, so that a kept draft follows a rename made before the studio is first opened.
import './draft-store';

const Confirm = lazy(() => import('./Confirm'));
const Studio = lazy(() => import('./Studio'));

/** A host of their own, since the question may be asked over the studio. */
export function SchemaDialogs(): ReactElement {
  const { target, confirmation } = useStudio();
  return (
    <>
      <Suspense>{target && <Studio target={target} />}</Suspense>
      <Suspense>{confirmation && <Confirm {...confirmation} />}</Suspense>
    </>
  );
}
