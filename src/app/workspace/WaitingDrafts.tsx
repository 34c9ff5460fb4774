import { PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, listed } from '@core/base/text/wording';
import { Button } from '../ui/Button';
import { useWaitingDrafts } from './waiting-drafts';
import './waiting-drafts.css';

/** For a dialog that hands the document on. `onLeave` closes it, to show a draft. */
export function DraftsLeftOut({ onLeave }: { readonly onLeave: () => void }): ReactNode {
  return useWaitingDrafts().map(({ subject, show }) => (
    <div className="callout draft-left-out" data-severity="warning" key={subject}>
      <PencilLine />
      <span className="spacer">Your draft of {subject} is not in the document yet, and is left out.</span>
      <Button
        className="small"
        onClick={() => {
          onLeave();
          show();
        }}
      >
        Show the draft
      </Button>
    </div>
  ));
}

/** Stands beside the word on saving, which does not hold for a draft. */
export function DraftCount(): ReactNode {
  const drafts = useWaitingDrafts();
  const subjects = drafts.map(({ subject }) => subject);
  return (
    drafts.length > 0 && (
      <button
        type="button"
        className="tag"
        data-severity="warning"
        data-tip={`Not in the document yet: ${listed(subjects, 'and')}`}
        onClick={drafts[0]?.show}
      >
        {counted(drafts.length, 'draft')}
      </button>
    )
  );
}
