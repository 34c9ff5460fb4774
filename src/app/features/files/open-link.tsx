import type { SharedDocument } from '@core/document/archive/packed-review';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { showDialog } from '../../ui/dialogs';
import { messageOf } from '../../ui/notices';
import { createChannel, type Channel } from '../../workspace/events';
import { openFrom } from '../../workspace/saving/opening';
import type { Workspace } from '../../workspace/workspace';
import { documentIn } from './share-link';

const createReviewLinks = (): Channel<SharedDocument> => createChannel();

/** Tells of each link to a review that is opened, for the feature that shows reviews. */
export const reviewLinksOf = (workspace: Workspace): Channel<SharedDocument> => workspace.part(createReviewLinks);

/** Shows the document read-only. It is not stored, so the reader's own documents stay as they are. */
export async function openSharedLink(workspace: Workspace, link: string): Promise<void> {
  try {
    const shared = await documentIn(link);
    if (shared.review) reviewLinksOf(workspace).emit(shared);
    else openFrom(workspace, { ...shared, readOnly: true });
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
