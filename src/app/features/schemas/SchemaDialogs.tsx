import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { useDocument } from '../../workspace/hooks';
import { Confirm } from './Confirm';
import { Studio } from './Studio';
import { createStudio } from './studio-state';

/** A host of their own, since the question may be asked over the studio. */
export function SchemaDialogs(): ReactElement {
  const { target, view, confirmation } = useStore(useDocument().part(createStudio));
  return (
    <>
      {target && <Studio target={target} view={view} />}
      {confirmation && <Confirm {...confirmation} />}
    </>
  );
}
