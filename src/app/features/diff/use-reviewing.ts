import { useMemo, useState } from 'react';
import type { Change, Comparison } from '@core/diff';
import { subjectOf } from '@core/diff/report/report';
import { takeBack } from '@core/diff/take-back';
import { whyNotTakenBack } from '@core/document/taking-back';
import { groupBy } from '@core/model/lookup';
import { DOCUMENT } from '@core/model/model';
import { anchorToChange, discussionOfComparison, seenChanges, ticksOf, valuesHash } from '@core/review/discussion';
import type { Discussion, PlacedThread, Side } from '@core/review/discussion';
import type { Anchor } from '@core/review/records';
import { notify } from '../../ui/notices';
import { keysLabel } from '../../workspace/actions/action';
import { dispatch } from '../../workspace/dispatch';
import { useDocument } from '../../workspace/hooks';
import { addRecord, useReviewerName, useReviewFile } from './comments/keeping';
import type { Subject } from './text-pair';

/** Where the reviewer stands in a comparison, what has been said about it, and what they can do. */
export interface Reviewing {
  readonly comparison: Comparison;
  readonly ownSide: Side;
  readonly subject: Subject | undefined;
  readonly discussion: Discussion;
  readonly seen: ReadonlySet<Change>;
  readonly choose: (subject: Subject) => void;
  readonly anchorTo: (change: Change) => Anchor;
  /** Those on the change, and those on its element that belong to no other change. */
  readonly threadsOn: (change: Change) => readonly PlacedThread[];
  readonly toggleSeen: (change: Change) => void;
  /** Absent unless the new version is the user's own document. */
  readonly takeBack?: (change: Change) => void;
}

/** When the document changes under the review, this is the same change, or else the one that is now in its place. */
function subjectAfter(subject: Subject | undefined, from: Comparison, { changes }: Comparison): Subject | undefined {
  const old = subject?.change;
  const place = Math.min(old ? from.changes.indexOf(old) : 0, changes.length - 1);
  const change = (old && changes.find((other) => subjectOf(other) === subjectOf(old))) ?? changes[place];
  return change && { change };
}

export function useReviewing(comparison: Comparison, ownSide: Side): Reviewing {
  const doc = useDocument();
  const { records } = useReviewFile();
  const name = useReviewerName();
  const [chosen, setChosen] = useState<{ subject?: Subject; comparison: Comparison }>({ comparison });
  const subject = useMemo(
    () =>
      (chosen.comparison === comparison && chosen.subject) ||
      subjectAfter(chosen.subject, chosen.comparison, comparison),
    [chosen, comparison],
  );
  const discussion = useMemo(() => discussionOfComparison(records, comparison), [records, comparison]);
  const seen = useMemo(() => seenChanges(ticksOf(records, name), comparison), [records, name, comparison]);
  const byKey = useMemo(() => groupBy(discussion.threads, ({ key }) => key), [discussion]);
  const anchorTo = (change: Change): Anchor => anchorToChange(comparison, ownSide, change);

  function takeChangeBack(change: Change): void {
    setChosen({ subject: { change }, comparison });
    const refusal = whyNotTakenBack(comparison, change);
    if (refusal !== undefined) notify(refusal, 'error');
    else if (dispatch(doc, takeBack(comparison, change)) === undefined)
      notify(`Took back the change to ${subjectOf(change)}. ${keysLabel('Mod+Z')} undoes that.`);
  }
  return {
    comparison,
    ownSide,
    subject,
    discussion,
    seen,
    choose: (next) => setChosen({ subject: next, comparison }),
    anchorTo,
    threadsOn: (change) =>
      byKey
        .get(change.key)
        ?.filter((thread) => thread.change === change || (!thread.change && thread.key !== DOCUMENT)) ?? [],
    toggleSeen: (change) =>
      void addRecord(doc, { type: seen.has(change) ? 'unseen' : 'seen', on: anchorTo(change), of: valuesHash(change) }),
    takeBack: ownSide === 'now' && !doc.state().isReadOnly ? takeChangeBack : undefined,
  };
}
