import { CircleAlert, Copy, Eye, Info, KeyRound } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { findSecrets, type Secret } from '@core/document/archive/secrets';
import { nameOnDisk, withoutUnlinkedFiles } from '@core/document/texts';
import { copyText } from '../convert/take';
import { keptArrangement } from '../../workspace/saving/positions';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { messageOf } from '../../ui/notices';
import { DraftsLeftOut } from '../../workspace/WaitingDrafts';
import { linkTo } from '../files/share-link';
import './sharing.css';

const SECRETS_LISTED = 5;
/** Chat and mail programs begin to cut links at about this length. */
const LONG_LINK = 4000;

function SecretWarning({
  secrets,
  fileName,
}: {
  readonly secrets: readonly Secret[];
  readonly fileName: string;
}): ReactElement {
  return (
    <div className="callout" data-severity="error" role="alert">
      <KeyRound />
      <div>
        <strong>A secret seems to be written out.</strong> Name an environment variable in its place before you share.
        <ul className="secrets">
          {secrets.slice(0, SECRETS_LISTED).map(({ file, line, kind }) => (
            <li key={`${file} ${line}`}>
              {file === undefined ? fileName : nameOnDisk(file, fileName)}, line {line}: {kind}
            </li>
          ))}
          {secrets.length > SECRETS_LISTED && <li>and {secrets.length - SECRETS_LISTED} more</li>}
        </ul>
      </div>
    </div>
  );
}

export function ShareDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  const source = useDocumentState((state) => withoutUnlinkedFiles(state.reading));
  const fileName = useDocumentState((state) => state.fileName);
  const secrets = useMemo(() => findSecrets(source), [source]);
  const [{ link, refusal }, setResult] = useState<{ link?: string; refusal?: string }>({});
  useEffect(() => {
    // Without the fragment, which holds the token of a served file.
    linkTo({ fileName, source, arrangement: keptArrangement(doc.state()) }, location.origin + location.pathname).then(
      (made) => setResult({ link: made }),
      (error: unknown) => setResult({ refusal: messageOf(error) }),
    );
  }, [doc, fileName, source]);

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
    <Dialog
      title="Share a link"
      description="It opens read-only, and does not follow later changes."
      onClose={onClose}
      footer={footer}
    >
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
      {secrets.length > 0 && <SecretWarning secrets={secrets} fileName={fileName} />}
      <p className="callout" data-severity="info">
        <Eye /> The whole document is in the link, with its prompts, comments, linked files and scenarios. Nothing is
        uploaded, but anyone who gets the link can read all of it, and it cannot be taken back.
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
