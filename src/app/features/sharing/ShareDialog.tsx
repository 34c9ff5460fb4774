import { CircleAlert, Copy, Eye, Info, KeyRound } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import type { Secret } from '@core/document/archive/secrets';
import { copyText } from '../convert/take';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { messageOf } from '../../ui/notices';
import { DraftsLeftOut } from '../../workspace/WaitingDrafts';
import { linkTo } from '../files/share-link';
import type { Sides } from '../diff/session';
import { secretsIn, whatIsShared } from './what-is-shared';
import './sharing.css';

const SECRETS_LISTED = 5;
/** Chat and mail programs begin to cut links at about this length. */
const LONG_LINK = 4000;

function SecretWarning({ secrets }: { readonly secrets: readonly Secret[] }): ReactElement {
  return (
    <div className="callout" data-severity="error" role="alert">
      <KeyRound />
      <div>
        <strong>A secret seems to be written out.</strong> Name an environment variable in its place before you share.
        <ul className="secrets">
          {secrets.slice(0, SECRETS_LISTED).map(({ file, line, kind }, index) => (
            <li key={index}>
              {file}, line {line}: {kind}
            </li>
          ))}
          {secrets.length > SECRETS_LISTED && <li>and {secrets.length - SECRETS_LISTED} more</li>}
        </ul>
      </div>
    </div>
  );
}

const REVIEW_CONTENT = 'Both versions are in the link, with their prompts and linked files, and so are all comments.';
const WORDING = {
  document: {
    title: 'Share a link',
    description: 'It opens read-only, and does not follow later changes.',
    content: 'The whole document is in the link, with its prompts, comments, linked files and scenarios.',
  },
  review: {
    title: 'Share the review',
    description: 'Its reader can comment, give a verdict and send a link back. Open that link to add what they wrote.',
    content: REVIEW_CONTENT,
  },
  answer: {
    title: 'Send the review back',
    description: 'Send this link to the author. What you have written is added to their comments when they open it.',
    content: REVIEW_CONTENT,
  },
};

interface Props {
  /** Given for a link to a review. */
  readonly sides?: Sides;
  readonly onClose: () => void;
}

export function ShareDialog({ sides, onClose }: Props): ReactElement {
  const doc = useDocument();
  const reading = useDocumentState((state) => state.reading);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- The link is made anew when the text changes on disk.
  const shared = useMemo(() => whatIsShared(doc, sides), [doc, sides, reading]);
  const secrets = useMemo(() => secretsIn(shared), [shared]);
  const wording = WORDING[!sides ? 'document' : doc.state().isReadOnly ? 'answer' : 'review'];
  const [{ link, refusal }, setResult] = useState<{ link?: string; refusal?: string }>({});
  useEffect(() => {
    // Without the fragment, which holds the token of a served file.
    linkTo(shared, location.origin + location.pathname).then(
      (made) => setResult({ link: made }),
      (error: unknown) => setResult({ refusal: messageOf(error) }),
    );
  }, [shared]);

  const footer = (
    <>
      <span className="hint spacer">{link && `${link.length.toLocaleString('en')} characters`}</span>
      <Button
        tone={secrets.length > 0 ? 'danger' : 'primary'}
        icon={Copy}
        disabled={!link}
        onClick={() => copyText(link ?? '', 'the link')}
      >
        {secrets.length > 0 ? 'Copy link anyway' : 'Copy link'}
      </Button>
    </>
  );
  return (
    <Dialog title={wording.title} description={wording.description} onClose={onClose} footer={footer}>
      {refusal === undefined ? (
        <input
          className="input code"
          aria-label="Link"
          readOnly
          value={link ?? ''}
          onClick={({ currentTarget }) => currentTarget.select()}
        />
      ) : (
        <p className="callout" data-severity="error" role="alert">
          <CircleAlert /> {refusal} Send the file instead.
        </p>
      )}
      <DraftsLeftOut onLeave={onClose} />
      {secrets.length > 0 && <SecretWarning secrets={secrets} />}
      <p className="callout" data-severity="info">
        <Eye /> {wording.content} Nothing is uploaded, but anyone who gets the link can read all of it, and it cannot be
        taken back.
      </p>
      {link && link.length > LONG_LINK && (
        <p className="callout" data-severity="warning">
          <Info /> Some mail and chat programs cut off a link this long. The reader is told if that happens.
        </p>
      )}
      {/^(?:localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname) && (
        <p className="callout">
          <Info /> This address is on your own machine. A reader elsewhere can paste the link into the start screen of
          their own designer.
        </p>
      )}
    </Dialog>
  );
}
