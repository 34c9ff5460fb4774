import { useState, type ReactElement } from 'react';
import type { DiskFile } from '@core/document/served';
import { differingPaths, MAIN_FILE, nameOnDisk, textIn, textsOf } from '@core/document/texts';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { isFocusIn, TEXT_CONTROLS } from '../../ui/focus';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { settleConflict } from '../../workspace/saving/follow-disk';
import { reopen } from '../../workspace/saving/library';
import type { StoredDocument } from '../../workspace/saving/needs';
import { savingStore } from '../../workspace/saving/state';
import { notifyError } from './open';
import { TextPair } from './TextPair';
import { useSaving } from './use-saving';
import { WarningBar } from './WarningBar';

export function DiskConflict({ conflict }: { readonly conflict: DiskFile }): ReactElement {
  const doc = useDocument();
  const { isComparing } = useSaving();
  const mine = useDocumentState((state) => textIn(state.reading.source, conflict.path));
  const name = useDocumentState((state) => nameOnDisk(conflict.path, state.fileName));
  const setComparing = (value: boolean): void => savingStore(doc).setState({ isComparing: value });
  const takeTheirs = <Button onClick={() => settleConflict(doc, conflict, 'disk')}>Take the text on disk</Button>;
  const keepMine = (): Promise<void> => settleConflict(doc, conflict, 'page');
  const footer = (
    <>
      {takeTheirs}
      <Button tone="primary" onClick={keepMine}>
        Keep my text
      </Button>
    </>
  );
  return isComparing ? (
    <Dialog
      title={`${name} changed on disk`}
      description="You changed it here too, so nothing was overwritten. If you keep your text, the next save replaces the file. The text that you do not choose stays among the snapshots."
      size="large"
      onClose={() => setComparing(false)}
      footer={footer}
    >
      <TextPair label="On disk" theirs={conflict.text ?? ''} mine={mine ?? ''} />
    </Dialog>
  ) : (
    <WarningBar
      severity="warning"
      message={`${name} changed on disk, and here too. Nothing is saved until you choose.`}
    >
      {takeTheirs}
      <Button onClick={keepMine}>Keep my text</Button>
      <Button tone="primary" onClick={() => setComparing(true)}>
        Compare…
      </Button>
    </WarningBar>
  );
}

export function TabConflict({ otherTabVersion }: { readonly otherTabVersion: StoredDocument }): ReactElement {
  const doc = useDocument();
  const source = useDocumentState((state) => state.reading.source);
  const fileName = useDocumentState((state) => state.fileName);
  const { listedName = fileName } = useSaving();
  // Typing is what usually leads here, and a dialog would take the rest of the sentence.
  const [isComparing, setComparing] = useState(() => !isFocusIn(TEXT_CONTROLS));
  const path = differingPaths(textsOf(source), textsOf(otherTabVersion.source)).at(-1) ?? MAIN_FILE;
  const title = `Conflict: ${nameOnDisk(path, otherTabVersion.fileName)} was changed in another tab`;
  const close = (): void => savingStore(doc).setState({ otherTabVersion: undefined });
  if (!isComparing) {
    return (
      <WarningBar severity="warning" message={`${title}. Both texts are kept, and this one is now ${listedName}.`}>
        <Button onClick={close}>Go on with mine</Button>
        <Button tone="primary" onClick={() => setComparing(true)}>
          Compare…
        </Button>
      </WarningBar>
    );
  }
  const footer = (
    <>
      <Button onClick={() => reopen(doc.workspace, otherTabVersion.id).catch(notifyError)}>Open the other text</Button>
      <Button tone="primary" onClick={close}>
        Go on with mine
      </Button>
    </>
  );
  return (
    <Dialog
      title={title}
      description={`Both texts are kept among the recent documents: the other tab's as ${otherTabVersion.fileName}, and this one as ${listedName}.`}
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
