import { ChevronDown, ChevronRight, CircleCheck } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { EFFECTS, type Effect, type ReportLine } from '@core/document/convert/report';
import { groupBy } from '@core/model/lookup';
import { DOCUMENT } from '@core/model/model';
import { useDocument } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { select } from '../../workspace/selection';
import { showPane } from '../../workspace/panes';
import { LongList } from '../../ui/LongList';
import './report.css';

type GroupId = 'consequences' | Effect;

const GROUPS: Record<GroupId, { title: string; meaning: string; severity?: string }> = {
  consequences: { title: 'Runs differently', meaning: 'Read these before you run it', severity: 'error' },
  lost: { title: 'Lost', meaning: 'Not in the result', severity: 'warning' },
  weakened: { title: 'Weakened', meaning: 'Smaller differences', severity: 'warning' },
  changed: { title: 'Changed', meaning: 'Decided by the conversion', severity: 'info' },
  carried: { title: 'Carried', meaning: 'Returns when you convert back' },
};

function goTo(doc: OpenDocument, { key, span }: ReportLine): void {
  showPane(doc, 'text');
  select(doc, key === DOCUMENT ? [] : [key]);
  doc.events.revealInText.emit({ span: span ?? doc.state().reading.locate({ key }) });
}

/** A sentence that this many lines share is shown once. */
const FOLDED_FROM = 3;

interface Fold {
  readonly message: string;
  readonly lines: readonly ReportLine[];
}

/** Shared sentences come first, where a long list cannot hide them. */
function rowsOf(all: readonly ReportLine[]): (Fold | ReportLine)[] {
  const folds = [...groupBy(all, ({ message }) => message)]
    .filter(([, lines]) => lines.length >= FOLDED_FROM)
    .map(([message, lines]) => ({ message, lines }));
  const folded = new Set(folds.map(({ message }) => message));
  return [...folds, ...all.filter(({ message }) => !folded.has(message))];
}

interface FoldRowProps extends Fold {
  readonly isOpen: boolean;
  readonly onToggle: () => void;
  readonly onFollow: (line: ReportLine) => void;
}

function FoldRow({ message, lines, isOpen, onToggle, onFollow }: FoldRowProps): ReactElement {
  return (
    <li className="report-fold">
      <button type="button" className="report-line" aria-expanded={isOpen} onClick={onToggle}>
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        <span>
          <span className="report-element">{lines.length} elements</span>: {message}
        </span>
      </button>
      {isOpen && (
        <LongList className="boxed" aria-label={message} items={lines} rowHeight={25}>
          {(line) => (
            <li>
              <button type="button" className="report-line" onClick={() => onFollow(line)}>
                <span className="report-element">{line.element}</span>
              </button>
            </li>
          )}
        </LongList>
      )}
    </li>
  );
}

/** Its first sentence says what will happen, and the rest why. */
function Consequence({ line: { message } }: { readonly line: ReportLine }): ReactElement {
  const end = message.search(/\. [A-Z]|$/) + 1;
  return (
    <>
      <strong>{message.slice(0, end)}</strong> <span className="muted">{message.slice(end)}</span>
    </>
  );
}

interface GroupProps {
  readonly id: GroupId;
  readonly lines: readonly ReportLine[];
  readonly onLeave: () => void;
}

function Group({ id, lines, onLeave }: GroupProps): ReactElement {
  const doc = useDocument();
  const { title, meaning, severity } = GROUPS[id];
  const rows = useMemo(() => (id === 'consequences' ? lines : rowsOf(lines)), [id, lines]);
  const [isShown, setIsShown] = useState(id !== 'carried');
  // Kept here, since a row that is scrolled away is not drawn.
  const [open, setOpen] = useState<readonly string[]>([]);
  const toggle = (message: string): void =>
    setOpen(open.includes(message) ? open.filter((other) => other !== message) : [...open, message]);
  function follow(line: ReportLine): void {
    onLeave();
    goTo(doc, line);
  }
  return (
    <section className="report-group" aria-label={title}>
      <h3>
        <button type="button" className="row" aria-expanded={isShown} onClick={() => setIsShown(!isShown)}>
          {isShown ? <ChevronDown /> : <ChevronRight />}
          {title}
          <span className="tag" data-severity={severity}>
            {lines.length}
          </span>
          <span className="hint ellipsis">{meaning}</span>
        </button>
      </h3>
      {isShown && (
        <LongList items={rows} rowHeight={44}>
          {(row) =>
            'lines' in row ? (
              <FoldRow
                {...row}
                isOpen={open.includes(row.message)}
                onToggle={() => toggle(row.message)}
                onFollow={follow}
              />
            ) : (
              <li>
                <button type="button" className="report-line" onClick={() => follow(row)}>
                  {row.altersRun ? (
                    <Consequence line={row} />
                  ) : (
                    <>
                      <span className="report-element">{row.element}</span>: {row.message}
                    </>
                  )}
                </button>
              </li>
            )
          }
        </LongList>
      )}
    </section>
  );
}

interface ReportListProps {
  readonly report: readonly ReportLine[];
  /** Closes whatever hides the element that a line leads to. */
  readonly onLeave: () => void;
}

export function ReportList({ report, onLeave }: ReportListProps): ReactElement {
  const groups = useMemo(
    () => groupBy(report, ({ altersRun, effect }): GroupId => (altersRun ? 'consequences' : effect)),
    [report],
  );
  return (
    <section className="report" aria-label="Conversion report">
      {report.length === 0 && (
        <p className="report-clear row">
          <CircleCheck /> Nothing is weakened, carried or lost.
        </p>
      )}
      {(['consequences', ...EFFECTS] as const).map((id) => {
        const lines = groups.get(id);
        return lines && <Group key={id} id={id} lines={lines} onLeave={onLeave} />;
      })}
    </section>
  );
}
