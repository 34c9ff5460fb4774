import { ArrowLeftRight, Copy, Download, Inbox, Link2 } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import type { Comparison } from '@core/diff';
import type { Side } from '@core/review/discussion';
import { Button, IconButton } from '../../ui/Button';
import { useAction } from '../../workspace/actions/use-action';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { Summary } from '../../workspace/saving/needs';
import { notifyError } from '../files/open';
import { SaveStatus } from '../files/SaveStatus';
import { deliverHome, ownDocumentLackingComments } from './review-links';
import { opposite, sessionOf, showReview, type Sides } from './session';

interface Props {
  readonly comparison: Comparison;
  readonly sides: Sides;
  /** Each is absent until the report can be made. */
  readonly onCopy?: () => void;
  readonly onDownload?: () => void;
}

const SIDE_NAMES: Readonly<Record<Side, string>> = { old: 'Old', now: 'New' };

export function ReviewBar({ comparison, sides, onCopy, onDownload }: Props): ReactElement {
  const doc = useDocument();
  const isFromLink = useDocumentState((state) => state.isReadOnly);
  const [share, receive] = [useAction('review.share'), useAction('review.receive')];
  function version(side: Side): ReactElement {
    const { label } = comparison[side];
    const content = (
      <>
        <span className="tag" data-side={side}>
          {SIDE_NAMES[side]}
        </span>{' '}
        <span className="ellipsis" title={label}>
          {label}
        </span>
      </>
    );
    if (side === sides.ownSide || isFromLink) return <span className="review-version">{content}</span>;
    const chooseAnother = (): void => sessionOf(doc).setState({ view: 'choosing' });
    return (
      <Button tone="quiet" className="review-version" data-tip="Compare with another version" onClick={chooseAnother}>
        {content}
      </Button>
    );
  }
  return (
    <div className="review-bar">
      <div className="review-versions" role="group" aria-label="Versions">
        {version('old')}
        <IconButton
          icon={ArrowLeftRight}
          label="Swap old and new"
          onClick={() => showReview(doc, { ...sides, ownSide: opposite(sides.ownSide) })}
        />
        {version('now')}
      </div>
      {!isFromLink && <SaveStatus />}
      <IconButton icon={Copy} label="Copy as Markdown" disabled={!onCopy} onClick={onCopy} />
      <IconButton icon={Download} label="Download as a page" disabled={!onDownload} onClick={onDownload} />
      {!isFromLink && <IconButton icon={Inbox} label={receive.label} onClick={receive.run} />}
      <Button icon={Link2} tone={isFromLink ? 'primary' : undefined} onClick={share.run}>
        {isFromLink ? 'Send back…' : 'Share review…'}
      </Button>
    </div>
  );
}

/** For the author, when a link that comes back opens in a tab of its own. */
export function HomecomingOffer(): ReactElement | null {
  const doc = useDocument();
  const [own, setOwn] = useState<Summary>();
  const review = useDocumentState((state) => state.reading.source.review);
  useEffect(() => void ownDocumentLackingComments(doc, review).then(setOwn), [doc, review]);
  if (!own) return null;
  return (
    <div className="review-offer" role="status">
      <Inbox />
      <span className="spacer">
        This review is of your own {own.fileName}, which does not have all of its comments.
      </span>
      <Button tone="primary" onClick={() => deliverHome(doc, own).then(() => setOwn(undefined), notifyError)}>
        Add them to my document
      </Button>
    </div>
  );
}
