import { MessageSquare, TriangleAlert, Undo2 } from 'lucide-react';
import { createElement, Fragment, useMemo, useRef, useState, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import type { Change } from '@core/diff';
import { SIGNS } from '@core/diff/picture';
import { piecesOf } from '@core/diff/pieces';
import { tagFor } from '@core/diff/report/pieces-markup';
import { subjectOf } from '@core/diff/report/report';
import { isOpenThread } from '@core/review/threads';
import { Button } from '../../ui/Button';
import { NewComment } from './comments/Composer';
import { draftKeyFor, useDrafts } from './comments/drafts';
import { ThreadView, withArrow } from './comments/ThreadView';
import type { Reviewing } from './use-reviewing';

interface Props {
  readonly change: Change;
  readonly reviewing: Reviewing;
}

/** Stepping to another change takes the focus along, if it is in the list. */
function takeFocus(row: HTMLButtonElement | null): void {
  if (document.activeElement?.matches('.review-row')) row?.focus({ preventScroll: true });
}

function ChangeTools({ change, reviewing }: Props): ReactElement {
  const on = reviewing.anchorTo(change);
  const hasDraft = useDrafts((drafts) => draftKeyFor(on) in drafts);
  const [isAsked, setIsAsked] = useState(false);
  const commentButton = useRef<HTMLButtonElement>(null);
  return (
    <div className="review-change-tools">
      {(isAsked || hasDraft) && (
        <NewComment
          on={on}
          title="this change"
          autoFocus={isAsked}
          onDone={() => {
            setIsAsked(false);
            commentButton.current?.focus();
          }}
        />
      )}
      <div className="row thread-tools">
        <Button
          ref={commentButton}
          tone="quiet"
          className="small"
          icon={MessageSquare}
          onClick={() => setIsAsked(true)}
        >
          Comment
        </Button>
        {reviewing.takeBack && (
          <Button tone="quiet" className="small" icon={Undo2} onClick={() => reviewing.takeBack?.(change)}>
            Take back
          </Button>
        )}
      </div>
    </div>
  );
}

export function ChangeRow({ change, reviewing }: Props): ReactElement {
  const pieces = useMemo(() => piecesOf(change), [change]);
  const [isCurrent, isSeen] = [change === reviewing.subject?.change, reviewing.seen.has(change)];
  const threads = reviewing.threadsOn(change);
  const openCount = threads.filter(isOpenThread).length;
  const title = withArrow(subjectOf(change));
  return (
    <li>
      <div className="review-change" data-current={isCurrent || undefined} data-seen={isSeen || undefined}>
        <input
          type="checkbox"
          aria-label={`Seen: ${title}`}
          data-tip="Seen"
          data-tip-keys="S"
          checked={isSeen}
          onChange={() => reviewing.toggleSeen(change)}
        />
        <button
          type="button"
          className="review-row"
          ref={isCurrent ? takeFocus : undefined}
          aria-current={isCurrent}
          onClick={() => reviewing.choose({ change })}
        >
          <span className="review-row-head">
            <strong className="spacer">{title}</strong>
            {openCount > 0 && (
              <span className="comment-count" role="img" aria-label={counted(openCount, 'open comment')}>
                <MessageSquare /> {openCount}
              </span>
            )}
            <span className="tag" data-change={change.change}>
              {SIGNS[change.change]} {change.change}
            </span>
          </span>
          {change.risk && (
            <span className="callout" data-severity="warning">
              <TriangleAlert /> {change.risk}
            </span>
          )}
          {pieces.length > 0 && (
            <span className="review-detail" data-shape={change.shape}>
              {pieces.map((piece, key) => createElement(tagFor(change, piece) ?? Fragment, { key }, piece.text))}
            </span>
          )}
        </button>
        {isCurrent && threads.map((thread) => <ThreadView key={thread.id} thread={thread} />)}
        {isCurrent && <ChangeTools change={change} reviewing={reviewing} />}
      </div>
    </li>
  );
}
