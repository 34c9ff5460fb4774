import type { ReactElement } from 'react';
import { MAIN_FILE, nameOnDisk, type DiskFile } from '@core/document/served';
import { useDesigner } from '../../workspace/legacy';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { useAutosave } from './autosave';
import { settleConflict, useDisk } from './disk';
import { reopen } from './library';
import { notifyError } from './open';
import { diskDocument } from './origin';
import type { StoredDocument } from './storage';
import { TextPair } from './TextPair';
import { textIn, textsOf, unsavedPaths } from './texts';

export function DiskConflict({ conflict }: { readonly conflict: DiskFile }): ReactElement {
  const mine = useDesigner((state) => textIn(state.reading.source, conflict.path));
  const footer = (
    <>
      <Button onClick={() => settleConflict(conflict, 'disk')}>Take the text on disk</Button>
      <Button tone="primary" onClick={() => settleConflict(conflict, 'page')}>
        Keep my text
      </Button>
    </>
  );
  return (
    <Dialog
      title={`${nameOnDisk(conflict.path, diskDocument()?.document.name ?? '')} changed on disk`}
      description="You changed it here too, so nothing was overwritten. If you keep your text, the next save replaces the file. The text that you do not choose stays among the snapshots."
      size="large"
      onClose={() => useDisk.setState({ isPutOff: true })}
      footer={footer}
    >
      <TextPair label="On disk" theirs={conflict.text ?? ''} mine={mine ?? ''} />
    </Dialog>
  );
}

export function TabConflict({ otherTabVersion }: { readonly otherTabVersion: StoredDocument }): ReactElement {
  const source = useDesigner((state) => state.reading.source);
  const ownName = useDesigner((state) => state.document?.fileName);
  const path = unsavedPaths(source, textsOf(otherTabVersion.source)).at(-1) ?? MAIN_FILE;
  const close = (): void => useAutosave.setState({ otherTabVersion: undefined });
  const footer = (
    <>
      <Button onClick={() => reopen(otherTabVersion.id).then(close, notifyError)}>Open the other text</Button>
      <Button tone="primary" onClick={close}>
        Go on with mine
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Conflict: ${nameOnDisk(path, otherTabVersion.fileName)} was changed in another tab`}
      description={`Both texts are kept among the recent documents: the other tab's as ${otherTabVersion.fileName}, and this one as ${ownName}.`}
      size="large"
      onClose={close}
      footer={footer}
    >
      <TextPair
        label="In the other tab"
        theirs={textIn(otherTabVersion.source, path) ?? ''}
        mine={textIn(source, path) ?? ''}
      />
    </Dialog>
  );
}
