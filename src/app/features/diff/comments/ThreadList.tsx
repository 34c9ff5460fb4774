import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { listed } from '@core/base/text/wording';
import { sideFileName } from '@core/model/side-files';
import { plainTitle, type PlacedThread } from '@core/review/discussion';
import { LATER_REVIEW } from '@core/review/file';
import type { Anchor } from '@core/review/records';
import { LongList } from '../../../ui/LongList';
import { useDocumentState } from '../../../workspace/hooks';
import { NewComment } from './Composer';
import { anchorOfDraft, draftKeyFor, useDrafts } from './drafts';
import { useReviewFile } from './keeping';
import { ThreadView, withArrow } from './ThreadView';

export function FaultsInFile(): ReactElement | null {
  const { unread, isOfLaterVersion } = useReviewFile();
  const file = useDocumentState((state) => sideFileName('review', state.fileName));
  if (unread.length === 0 && !isOfLaterVersion) return null;
  const lines = `line${unread.length > 1 ? 's' : ''} ${listed(unread.map(({ line }) => String(line)))}`;
  return (
    <p className="callout" data-severity="warning">
      <TriangleAlert />{' '}
      {isOfLaterVersion ? LATER_REVIEW : `${file}: ${lines} cannot be read, and will be kept as written.`}
    </p>
  );
}

/** The comments that were begun somewhere else, where the user may not come by again. */
export function OtherDrafts({ shown }: { readonly shown: Anchor }): ReactElement[] {
  const keys = useDrafts(useShallow((drafts) => Object.keys(drafts)));
  return keys.flatMap((key) => {
    const on = anchorOfDraft(key);
    if (!on || key === draftKeyFor(shown)) return [];
    const title = withArrow([plainTitle(on), on.field].filter(Boolean).join(': '));
    return (
      <div key={key} className="comment-on">
        <h4>Not added yet: {title}</h4>
        <NewComment on={on} title={title} onDone={() => undefined} />
      </div>
    );
  });
}

const idOf = ({ id }: PlacedThread): string => id;

interface Props {
  readonly threads: readonly PlacedThread[];
  readonly onShow: (thread: PlacedThread) => void;
}

/** In the order of writing, so that resolving a thread does not move it from under the pointer. */
export function ThreadList({ threads, onShow }: Props): ReactElement {
  return (
    <LongList className="threads" aria-label="Threads" items={threads} keyOf={idOf} rowHeight={120}>
      {(thread) => (
        <li>
          <div className="thread-card">
            <button type="button" className="thread-title" disabled={!thread.key} onClick={() => onShow(thread)}>
              <strong>{withArrow(thread.title)}</strong>
              {!thread.key && <span className="tag">no longer there</span>}
            </button>
            <ThreadView thread={thread} />
          </div>
        </li>
      )}
    </LongList>
  );
}
