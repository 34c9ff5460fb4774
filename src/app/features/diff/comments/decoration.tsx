import { MessageSquare } from 'lucide-react';
import type { ReactElement } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import { counted } from '@core/base/text/wording';
import { edgeAt, groupBy } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { keyIn } from '@core/review/anchors';
import { parseReview } from '@core/review/file';
import { isOpenThread, threadsIn } from '@core/review/threads';
import { showDialog } from '../../../ui/dialogs';
import { useDocument } from '../../../workspace/hooks';
import type { OpenDocument } from '../../../workspace/open-document';
import type { DocumentState } from '../../../workspace/state';
import type { Decoration, Marks } from '../../canvas/decoration';
import { CommentsDialog } from './CommentsDialog';

type Counts = ReadonlyMap<ElementKey, number>;

function openThreadCounts({ reading, topology }: DocumentState): Counts {
  const open = threadsIn(parseReview(reading.source.review).records).filter(isOpenThread);
  return new Map([...groupBy(open, ({ on }) => keyIn(topology, on) ?? '')].map(([key, own]) => [key, own.length]));
}

function createCounts(doc: OpenDocument): StoreApi<Counts> {
  const store = createStore(() => openThreadCounts(doc.state()));
  doc.store.subscribe((state, old) => {
    if (state.reading !== old.reading && (state.reading.source.review ?? old.reading.source.review) !== undefined)
      store.setState(openThreadCounts(state), true);
  });
  return store;
}

/** A line has no room for a button, so it gets words under its label. */
function createEdgeMarks(doc: OpenDocument): StoreApi<Marks> {
  const marksOf = (counts: Counts): Marks =>
    new Map(
      [...counts]
        .filter(([key]) => edgeAt(doc.state().topology, key))
        .map(([key, count]) => [key, { state: 'commented', text: counted(count, 'comment') }]),
    );
  const store = createStore(() => marksOf(doc.part(createCounts).getState()));
  doc.part(createCounts).subscribe((counts) => store.setState(marksOf(counts), true));
  return store;
}

export const showComments = (elementKey?: ElementKey): void =>
  showDialog((close) => <CommentsDialog key={elementKey} elementKey={elementKey} onClose={close} />);

function CommentBadge({ elementKey }: { readonly elementKey: ElementKey }): ReactElement | null {
  const count = useStore(useDocument().part(createCounts), (counts) => counts.get(elementKey));
  if (count === undefined) return null;
  return (
    <button
      type="button"
      className="comment-count comment-badge nodrag"
      aria-haspopup="dialog"
      aria-label={counted(count, 'open comment')}
      onClick={() => showComments(elementKey)}
    >
      <MessageSquare />
      {count}
    </button>
  );
}

export const COMMENTS_DECORATION: Decoration = {
  marks: (doc) => doc.part(createEdgeMarks),
  markIcons: { commented: MessageSquare },
  CardBadge: CommentBadge,
};
