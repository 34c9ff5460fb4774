import { lazy, Suspense, type ReactElement } from 'react';
import { useAutosave } from './autosave';
import { useDisk } from './disk';
import { diskDocument } from './origin';

const DiskConflict = lazy(async () => ({ default: (await import('./conflicts')).DiskConflict }));
const TabConflict = lazy(async () => ({ default: (await import('./conflicts')).TabConflict }));

export function ConflictDialog(): ReactElement {
  const conflict = useDisk(({ conflicts, isPutOff }) => (isPutOff ? undefined : conflicts[0]));
  const rival = useAutosave((autosave) => autosave.rival);
  return (
    <Suspense>
      {rival ? <TabConflict rival={rival} /> : conflict && diskDocument() && <DiskConflict conflict={conflict} />}
    </Suspense>
  );
}
