import { useId, useState, type ReactElement } from 'react';
import { DOCUMENT_ENDING } from '@core/document/file-names';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { faultInName, renameDocument } from './library';
import { notifyError } from './open';

interface RenameDialogProps {
  readonly id: string;
  readonly fileName: string;
  readonly onClose: () => void;
}

export default function RenameDialog({ id, fileName, onClose }: RenameDialogProps): ReactElement {
  const [name, setName] = useState(fileName);
  const form = useId();
  const fault = faultInName(name.trim());
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button tone="primary" type="submit" form={form} disabled={fault !== undefined}>
        Rename
      </Button>
    </>
  );
  return (
    <Dialog title="Rename the document" description="Files on disk keep their names." onClose={onClose} footer={footer}>
      <form
        id={form}
        className="field"
        action={() => renameDocument(id, fileName, name.trim()).then(onClose, notifyError)}
      >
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
