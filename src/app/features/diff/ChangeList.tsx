import { CircleCheck, TriangleAlert } from 'lucide-react';
import { createElement, Fragment, memo, useState, type ReactElement } from 'react';
import type { Change, Comparison } from '@core/diff';
import type { FindingsCompared } from '@core/diff/findings';
import { NOTE_CHANGES } from '@core/diff/notes';
import { SIGNS } from '@core/diff/picture';
import { piecesOf } from '@core/diff/pieces';
import { tagFor } from '@core/diff/report/pieces-markup';
import { changeGroups, findingGroups, subjectOf, type FindingGroup } from '@core/diff/report/report';
import { SEVERITY_ICONS } from '../../ui/icons';
import { LongList } from '../../ui/LongList';
import type { Subject } from './text-pair';
import type { Outcome } from './use-review';
import './change-list.css';

interface Choosing {
  readonly subject: Subject | undefined;
  readonly onChoose: (subject: Subject) => void;
}

/** Stepping to another change takes the focus along, if it is in the list. */
function takeFocus(row: HTMLButtonElement | null): void {
  if (document.activeElement?.matches('.review-row')) row?.focus({ preventScroll: true });
}

const ChangeRow = memo(function ChangeRow({
  change,
  isCurrent,
  onChoose,
}: { readonly change: Change; readonly isCurrent: boolean } & Pick<Choosing, 'onChoose'>): ReactElement {
  const pieces = piecesOf(change);
  return (
    <li>
      <button
        type="button"
        className="review-row"
        ref={isCurrent ? takeFocus : undefined}
        aria-current={isCurrent}
        onClick={() => onChoose({ change })}
      >
        <span className="review-row-head">
          <strong>{subjectOf(change).replace(' -> ', ' → ')}</strong>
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
    </li>
  );
});

function Findings({
  group: { title, items, side, isNew },
  subject,
  onChoose,
}: { readonly group: FindingGroup } & Choosing): ReactElement {
  const [isOpen, setIsOpen] = useState(isNew);
  return (
    <details open={isNew} aria-label={title} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        {title} ({items.length})
      </summary>
      {isOpen && (
        <LongList items={items} rowHeight={60}>
          {(finding) => (
            <li>
              <button
                type="button"
                className="review-row review-finding"
                data-severity={finding.severity}
                aria-current={finding === subject?.finding}
                onClick={() => onChoose({ finding, side })}
              >
                {createElement(SEVERITY_ICONS[finding.severity], { 'aria-label': finding.severity })}
                {finding.message}
              </button>
            </li>
          )}
        </LongList>
      )}
    </details>
  );
}

function Changes({
  title,
  items,
  subject,
  onChoose,
}: { readonly title: string; readonly items: readonly Change[] } & Choosing): ReactElement {
  return (
    <div>
      <h4>{title}</h4>
      <LongList
        aria-label={title}
        items={items}
        rowHeight={72}
        current={subject?.change && items.indexOf(subject.change)}
      >
        {(change) => <ChangeRow change={change} isCurrent={change === subject?.change} onChoose={onChoose} />}
      </LongList>
    </div>
  );
}

interface Props extends Choosing {
  readonly comparison: Comparison;
  readonly findings: Outcome<FindingsCompared>;
}

export function ChangeList({
  comparison: { changes, caveats, noteChanges },
  findings,
  ...choosing
}: Props): ReactElement {
  const notes = [...caveats, ...(findings.failure ? [`Findings are not compared. ${findings.failure}`] : [])];
  return (
    <div className="pane-body review-list" aria-busy={!findings.value && !findings.failure}>
      {notes.map((note) => (
        <p key={note} className="callout" data-severity="warning">
          <TriangleAlert /> {note}
        </p>
      ))}
      {changes.length === 0 && notes.length === 0 && (
        <p className="callout">
          <CircleCheck /> The two say the same. Order, spelling, comments and positions do not count.
        </p>
      )}
      {changeGroups(changes).map((group) => (
        <Changes key={group.title} {...group} {...choosing} />
      ))}
      {noteChanges.length > 0 && (
        <div>
          <h4>{NOTE_CHANGES}</h4>
          <LongList aria-label={NOTE_CHANGES} items={noteChanges} rowHeight={48}>
            {(sentence) => <li className="review-note">{sentence}</li>}
          </LongList>
        </div>
      )}
      {findings.value &&
        findingGroups(findings.value).map((group) => <Findings key={group.title} group={group} {...choosing} />)}
    </div>
  );
}
