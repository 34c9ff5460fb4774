import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { EFFECTS, type Effect, type ReportLine } from '@core/convert/report';
import { DOCUMENT } from '@core/topology/model';
import { revealInText } from '../store/events';
import { usePreferences } from '../store/preferences';
import { select } from '../store/selection';
import { designer } from '../store/state';
import { LongList } from '../ui/LongList';
import './report.css';

const GROUPS: Record<Effect, { title: string; meaning: string; severity?: string }> = {
  lost: { title: 'Lost', meaning: 'Not in the result', severity: 'error' },
  weakened: { title: 'Weakened', meaning: 'Works differently there', severity: 'warning' },
  changed: { title: 'Changed', meaning: 'Decided by the conversion', severity: 'info' },
  carried: { title: 'Carried', meaning: 'Returns when you convert back' },
};

function goTo({ key, span }: ReportLine): void {
  usePreferences.setState({ showText: true });
  select(key === DOCUMENT ? [] : [key]);
  revealInText.emit({ span: span ?? designer().reading.locate({ key }) });
}

interface GroupProps {
  readonly effect: Effect;
  readonly lines: readonly ReportLine[];
  readonly onLeave: () => void;
}

function Group({ effect, lines, onLeave }: GroupProps): ReactElement {
  const { title, meaning, severity } = GROUPS[effect];
  function follow(line: ReportLine): void {
    onLeave();
    goTo(line);
  }
  return (
    <section className="report-group" aria-label={title}>
      <h3 className="row">
        <span className="tag" data-severity={severity}>
          {lines.length} {effect}
        </span>
        <span className="hint">{meaning}</span>
      </h3>
      <LongList items={lines} rowHeight={44}>
        {(line) => (
          <li>
            <button type="button" className="report-line" onClick={() => follow(line)}>
              <span className="report-element">{line.element}</span>: {line.message}
            </button>
          </li>
        )}
      </LongList>
    </section>
  );
}

interface ReportListProps {
  readonly report: readonly ReportLine[];
  /** Closes whatever hides the element that a line leads to. */
  readonly onLeave: () => void;
}

export function ReportList({ report, onLeave }: ReportListProps): ReactElement {
  return (
    <section className="report" aria-label="Conversion report">
      {report.length === 0 && (
        <p className="report-clear row">
          <CircleCheck /> Nothing is weakened, carried or lost.
        </p>
      )}
      {EFFECTS.map((effect) => {
        const lines = report.filter((line) => line.effect === effect);
        return lines.length > 0 && <Group key={effect} effect={effect} lines={lines} onLeave={onLeave} />;
      })}
    </section>
  );
}
