import { useId, useState, type ReactElement } from 'react';
import { setHeader } from '@core/commands/entries';
import { DOCUMENT_ENDING, documentNameFor } from '@core/document/file-names';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { dispatch } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import { setDocumentName } from '../../workspace/saving/autosave';
import { faultInName, withEndingOf } from '../../workspace/saving/names';
import { nameInPlace } from '../../workspace/saving/state';
import { editCopy } from './open';

interface RenameDialogProps {
  readonly fileName: string;
  /** Its file on disk cannot be renamed from here, so the new name goes to a copy. */
  readonly isInPlace?: boolean;
  readonly onRename: (fileName: string) => void;
  readonly onClose: () => void;
}

export function RenameDialog({ fileName, isInPlace, onRename, onClose }: RenameDialogProps): ReactElement {
  const [name, setName] = useState(fileName);
  const form = useId();
  const fault = faultInName(name.trim());
  function submit(): void {
    const newName = withEndingOf(fileName, name.trim());
    onClose();
    if (newName !== fileName) onRename(newName);
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button tone="primary" type="submit" form={form} disabled={fault !== undefined}>
        {isInPlace ? 'Rename a copy' : 'Rename'}
      </Button>
    </>
  );
  const description = isInPlace
    ? `${fileName} is a file on disk, and keeps its name. You go on with a copy in this browser, which Save downloads.`
    : 'Save downloads it under this name.';
  return (
    <Dialog title="Rename the document" description={description} onClose={onClose} footer={footer}>
      <form id={form} className="field" action={submit}>
        <input
          className="input"
          aria-label="Document name"
          aria-invalid={fault !== undefined}
          spellCheck={false}
          data-own-undo
          autoFocus
          value={name}
          onFocus={({ target }) => target.setSelectionRange(0, name.replace(DOCUMENT_ENDING, '').length)}
          onChange={({ target }) => setName(target.value)}
        />
        {fault && <p className="field-error">{fault}</p>}
      </form>
    </Dialog>
  );
}

/** A topology that has no name of its own yet takes that of its file. */
function renameFile(doc: OpenDocument, fileName: string): void {
  setDocumentName(doc, fileName);
  if (doc.state().topology.name === documentNameFor(''))
    dispatch(doc, setHeader({ name: documentNameFor(fileName) }), { quiet: true });
}

export function showRename(doc: OpenDocument): void {
  const isInPlace = nameInPlace(doc) !== undefined;
  const rename = (fileName: string): void => (isInPlace ? editCopy(doc, fileName) : renameFile(doc, fileName));
  showDialog((close) => (
    <RenameDialog fileName={doc.state().fileName} isInPlace={isInPlace} onRename={rename} onClose={close} />
  ));
}
