import { useMemo, useState, type ReactElement } from 'react';
import { DOCUMENT, type ElementKey } from '@core/model/model';
import { anchorTo, titleOf, WHOLE_TOPOLOGY } from '@core/review/anchors';
import { discussionOfTopology, type PlacedThread } from '@core/review/discussion';
import { Button } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { useDocument, useDocumentState } from '../../../workspace/hooks';
import { select } from '../../../workspace/selection';
import { NewComment } from './Composer';
import { useReviewFile } from './keeping';
import { FaultsInFile, OtherDrafts, ThreadList } from './ThreadList';
import { Verdicts, withArrow } from './ThreadView';

interface Props {
  /** Without it, the dialog is about the whole document. */
  readonly elementKey?: ElementKey;
  readonly onClose: () => void;
}

/** The comments outside a review, where the document is edited. */
export function CommentsDialog({ elementKey = DOCUMENT, onClose }: Props): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const { records } = useReviewFile();
  const { threads, verdicts } = useMemo(() => discussionOfTopology(records, topology), [records, topology]);
  const [key, setKey] = useState(elementKey);
  const title = titleOf(topology, key);
  const shown = title === undefined ? threads : threads.filter((thread) => thread.key === key);
  const on = anchorTo(topology, key) ?? WHOLE_TOPOLOGY;

  function show(thread: PlacedThread): void {
    if (thread.key !== undefined && thread.key !== DOCUMENT) select(doc, [thread.key]);
    onClose();
  }
  const footer = shown.length < threads.length && (
    <Button onClick={() => setKey(DOCUMENT)}>Show all {threads.length} threads</Button>
  );
  return (
    <Dialog
      title={title ? `Comments on ${withArrow(title)}` : 'Comments'}
      editsDocument
      footer={footer}
      onClose={onClose}
    >
      <FaultsInFile />
      {title === undefined && <Verdicts verdicts={verdicts} />}
      {shown.length > 0 && <ThreadList threads={shown} onShow={show} />}
      {title === undefined && <OtherDrafts shown={on} />}
      <NewComment on={on} title={withArrow(title ?? 'the whole document')} autoFocus />
    </Dialog>
  );
}
