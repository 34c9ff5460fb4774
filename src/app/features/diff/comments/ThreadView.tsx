import { Check, CircleCheck, CircleX, MessageSquare, Reply, RotateCcw, Trash2 } from 'lucide-react';
import { createElement, useRef, useState, type ReactElement } from 'react';
import type { PlacedThread, PlacedVerdict } from '@core/review/discussion';
import { verdictWords } from '@core/review/report';
import { isOpenThread, resolvedWords } from '@core/review/threads';
import { Button, IconButton } from '../../../ui/Button';
import { useDocument } from '../../../workspace/hooks';
import { printTime } from '../../../workspace/saving/names';
import { Composer } from './Composer';
import { replyDraftKey, useDrafts } from './drafts';
import { addRecord, putRecord, useReviewerName } from './keeping';
import './comments.css';

export const withArrow = (title: string): string => title.replace(' -> ', ' → ');

const Time = ({ at }: { readonly at: string }): ReactElement => (
  <time className="hint ellipsis" dateTime={at}>
    {printTime(Date.parse(at))}
  </time>
);

/** It asks first, since the reader of a link has no undo. */
function Delete({ onDelete }: { readonly onDelete: () => void }): ReactElement {
  const [isAsking, setIsAsking] = useState(false);
  if (!isAsking)
    return <IconButton className="small" icon={Trash2} label="Delete this comment" onClick={() => setIsAsking(true)} />;
  return (
    <Button
      tone="danger"
      className="small"
      icon={Trash2}
      autoFocus
      onBlur={() => setIsAsking(false)}
      onClick={onDelete}
    >
      Delete it
    </Button>
  );
}

export function ThreadView({ thread }: { readonly thread: PlacedThread }): ReactElement {
  const [doc, name] = [useDocument(), useReviewerName()];
  const [isAsked, setIsAsked] = useState(false);
  const hasDraft = useDrafts((drafts) => replyDraftKey(thread.id) in drafts);
  const replyButton = useRef<HTMLButtonElement>(null);
  const isOpen = isOpenThread(thread);
  return (
    <article className="thread" aria-label={`Thread on ${thread.title}`} data-resolved={!isOpen || undefined}>
      {thread.messages.map((message) => (
        <div key={message.id} className="message">
          <div className="row">
            <b className="ellipsis">{message.by}</b>
            <Time at={message.at} />
            {message.by === name && <Delete onDelete={() => putRecord(doc, { ...message, text: '' })} />}
          </div>
          <p>{message.text}</p>
        </div>
      ))}
      {(isAsked || hasDraft) && (
        <Composer
          draftKey={replyDraftKey(thread.id)}
          label="Reply"
          sendLabel="Add reply"
          autoFocus={isAsked}
          onSend={(text) => addRecord(doc, { type: 'reply', to: thread.id, text })}
          onDone={() => {
            setIsAsked(false);
            replyButton.current?.focus();
          }}
        />
      )}
      <div className="row thread-tools">
        <Button ref={replyButton} tone="quiet" className="small" icon={Reply} onClick={() => setIsAsked(true)}>
          Reply
        </Button>
        <Button
          tone="quiet"
          className="small"
          icon={isOpen ? Check : RotateCcw}
          onClick={() => addRecord(doc, { type: isOpen ? 'resolve' : 'reopen', to: thread.id })}
        >
          {isOpen ? 'Resolve' : 'Reopen'}
        </Button>
        {!isOpen && (
          <span className="tag ellipsis" data-tone="success">
            {resolvedWords(thread)}
          </span>
        )}
      </div>
    </article>
  );
}

const VERDICT_ICONS = { approve: CircleCheck, 'request-changes': CircleX, comment: MessageSquare };

export function Verdicts({ verdicts }: { readonly verdicts: readonly PlacedVerdict[] }): ReactElement | null {
  if (verdicts.length === 0) return null;
  return (
    <ul className="verdicts" aria-label="Verdicts">
      {verdicts.map((one) => (
        <li
          key={one.id}
          className="callout"
          data-tone={!one.isOutdated && one.verdict === 'approve' ? 'success' : undefined}
          data-severity={!one.isOutdated && one.verdict === 'request-changes' ? 'error' : undefined}
        >
          {createElement(VERDICT_ICONS[one.verdict])}
          <div className="message">
            <span>
              <b>{one.by}</b> {verdictWords(one)}
            </span>
            {one.text !== '' && <p>{one.text}</p>}
          </div>
        </li>
      ))}
    </ul>
  );
}
