import { useState, type ReactElement } from 'react';
import { counted } from '@core/base/text/wording';
import { meaningHash } from '@core/review/discussion';
import type { VerdictKind } from '@core/review/records';
import { isOpenThread } from '@core/review/threads';
import { Dialog } from '../../ui/Dialog';
import { notify } from '../../ui/notices';
import { useDocument } from '../../workspace/hooks';
import { Composer } from './comments/Composer';
import { VERDICT_DRAFT } from './comments/drafts';
import { addRecord } from './comments/keeping';
import type { Reviewing } from './use-reviewing';

const CHOICES: readonly (readonly [VerdictKind, string])[] = [
  ['approve', 'Approve'],
  ['request-changes', 'Ask for changes'],
  ['comment', 'Only comment'],
];

export function VerdictDialog({
  reviewing,
  onClose,
}: {
  readonly reviewing: Reviewing;
  readonly onClose: () => void;
}): ReactElement {
  const doc = useDocument();
  const { comparison, discussion, seen } = reviewing;
  const [verdict, setVerdict] = useState<VerdictKind>('comment');
  const unseen = comparison.changes.filter((change) => !seen.has(change));
  const risky = unseen.filter(({ risk }) => risk !== null).length;
  const openCount = discussion.threads.filter(isOpenThread).length;
  const description = [
    `It is about ${comparison.now.label} as it stands now.`,
    unseen.length > 0 &&
      `Not ticked as seen: ${counted(unseen.length, 'change')}${risky > 0 ? `, ${risky} risky` : ''}.`,
    openCount > 0 && `Still open: ${counted(openCount, 'thread')}.`,
  ];

  function give(text: string): boolean {
    const isTaken = addRecord(doc, {
      type: 'verdict',
      verdict,
      text,
      of: meaningHash(comparison.now.reading.topology),
    });
    if (isTaken && doc.state().isReadOnly) notify('The author sees your verdict once you send the link back.');
    return isTaken;
  }
  return (
    <Dialog title="Give a verdict" description={description.filter(Boolean).join(' ')} onClose={onClose}>
      <div className="review-verdicts" role="radiogroup" aria-label="Verdict">
        {CHOICES.map(([kind, label]) => (
          <label key={kind} className="row">
            <input type="radio" name="verdict" checked={verdict === kind} onChange={() => setVerdict(kind)} />
            {label}
          </label>
        ))}
      </div>
      <Composer
        draftKey={VERDICT_DRAFT}
        label="Summary"
        sendLabel="Give verdict"
        mayBeEmpty
        onSend={give}
        onDone={onClose}
      />
    </Dialog>
  );
}
