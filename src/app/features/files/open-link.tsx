import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { messageOf } from '../../ui/notices';
import { openFrom } from '../../workspace/saving/opening';
import type { Workspace } from '../../workspace/workspace';
import { documentIn } from './share-link';

/** Shows the document read-only. It is not stored, so the reader's own documents stay as they are. */
export async function openSharedLink(workspace: Workspace, link: string): Promise<void> {
  try {
    openFrom(workspace, { ...(await documentIn(link)), readOnly: true });
  } catch (error) {
    showDialog((close) => (
      <Dialog
        title="This link cannot be opened"
        description={messageOf(error)}
        onClose={close}
        footer={<Button onClick={close}>OK</Button>}
      />
    ));
  }
}
