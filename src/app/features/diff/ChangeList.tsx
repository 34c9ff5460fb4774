import { CircleCheck, TriangleAlert } from 'lucide-react';
import { createElement, useState, type ReactElement } from 'react';
import type { Change } from '@core/diff';
import type { FindingsCompared } from '@core/diff/findings';
import { NOTE_CHANGES } from '@core/diff/notes';
import { changeGroups, findingGroups, type FindingGroup } from '@core/diff/report/report';
import { SEVERITY_ICONS } from '../../ui/icons';
import { LongList } from '../../ui/LongList';
import { ChangeRow } from './ChangeRow';
import { Verdicts } from './comments/ThreadView';
import type { Outcome } from './use-review';
import type { Reviewing } from './use-reviewing';
import './change-list.css';

function Findings({
  group: { title, items, side, isNew },
  reviewing: { subject, choose },
}: {
  readonly group: FindingGroup;
  readonly reviewing: Reviewing;
}): ReactElement {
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
                onClick={() => choose({ finding, side })}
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
  reviewing,
}: {
  readonly title: string;
  readonly items: readonly Change[];
  readonly reviewing: Reviewing;
}): ReactElement {
  const { subject } = reviewing;
  return (
    <div>
      <h4>{title}</h4>
      <LongList
        aria-label={title}
        items={items}
        rowHeight={72}
        current={subject?.change && items.indexOf(subject.change)}
      >
        {(change) => <ChangeRow change={change} reviewing={reviewing} />}
      </LongList>
    </div>
  );
}

interface Props {
  readonly reviewing: Reviewing;
  readonly findings: Outcome<FindingsCompared>;
}

export function ChangeList({ reviewing, findings }: Props): ReactElement {
  const { changes, caveats, noteChanges } = reviewing.comparison;
  const notes = [...caveats, ...(findings.failure ? [`Findings are not compared. ${findings.failure}`] : [])];
  return (
    <>
      <Verdicts verdicts={reviewing.discussion.verdicts} />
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
        <Changes key={group.title} {...group} reviewing={reviewing} />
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
        findingGroups(findings.value).map((group) => (
          <Findings key={group.title} group={group} reviewing={reviewing} />
        ))}
    </>
  );
}
