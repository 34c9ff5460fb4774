import { lazy, Suspense, type ReactElement } from 'react';
import { useAutosave } from './autosave';
import { useDisk } from './disk';
import { diskDocument } from './origin';

const DiskConflict = lazy(async () => ({ default: (await import('./conflicts')).DiskConflict }));
const TabConflict = lazy(async () => ({ default: (await import('./conflicts')).TabConflict }));

export function ConflictDialog(): ReactElement {
  const conflict = useDisk(({ conflicts, isPutOff }) => (isPutOff ? undefined : conflicts[0]));
  const otherTabVersion = useAutosave((autosave) => autosave.otherTabVersion);
  return (
    <Suspense>
      {otherTabVersion ? (
        <TabConflict otherTabVersion={otherTabVersion} />
      ) : (
        conflict && diskDocument() && <DiskConflict conflict={conflict} />
      )}
    </Suspense>
  );
}
