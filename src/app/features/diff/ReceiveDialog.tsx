import { CircleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { messageOf } from '../../ui/notices';
import { useDocument } from '../../workspace/hooks';
import { documentIn, isShareLink } from '../files/share-link';
import { receiveComments } from './review-links';

export function ReceiveDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const [text, setText] = useState('');
  const [failure, setFailure] = useState<string>();

  async function receive(): Promise<void> {
    // Mail programs break long lines.
    const link = text.replace(/\s/g, '');
    if (!isShareLink(link)) throw new Error('This is not a link to a review.');
    const { source, review } = await documentIn(link);
    if (!review) throw new Error('This link holds a document, but no review.');
    receiveComments(doc, source, review);
    onClose();
  }
  const submit = (): void => void receive().catch((error: unknown) => setFailure(messageOf(error)));
  return (
    <Dialog
      title="Add comments from a link"
      description="Paste the link that a reader sent back. Only comments and verdicts are taken from it, and none twice."
      onClose={onClose}
      footer={
        <Button tone="primary" disabled={text.trim() === ''} onClick={submit}>
          Add comments
        </Button>
      }
    >
      <input
        className="input code"
        aria-label="Link"
        data-own-undo
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && submit()}
      />
      {failure && (
        <p className="callout" data-severity="error" role="alert">
          <CircleAlert /> {failure}
        </p>
      )}
    </Dialog>
  );
}
