import { CircleCheck } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import type { Severity } from '@core/checks/finding';
import { counted } from '@core/schema/plain-words';
import { lineColumnFinder } from '@core/text/lines';
import { useDesigner } from '../store/state';
import { Button } from '../ui/Button';
import { ProblemRow } from './ProblemRow';

const SEVERITIES: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };
const PAGE = 100;

export function ProblemsPane(): ReactElement {
  const { source, problems } = useDesigner((state) => state.report);
  const isCurrent = useDesigner((state) => state.report.source === state.reading.source);
  const [shown, setShown] = useState(PAGE);
  const placeOf = useMemo(() => lineColumnFinder(source?.text ?? ''), [source]);
  const groups = Object.entries(SEVERITIES).map(([severity, noun]) => ({
    severity,
    noun,
    own: problems.filter((problem) => problem.severity === severity),
  }));
  const sorted = groups.flatMap(({ own }) => own);
  return (
    <section className="pane" aria-label="Problems" aria-busy={!isCurrent}>
      <div className="pane-bar">
        <h2>Problems</h2>
        {groups.map(
          ({ severity, noun, own }) =>
            own.length > 0 && (
              <span key={severity} className="tag" data-severity={severity}>
                {counted(own.length, noun)}
              </span>
            ),
        )}
      </div>
      <div className="pane-body">
        {source && problems.length === 0 && (
          <p className="empty all-clear">
            <CircleCheck /> No problems found
          </p>
        )}
        <ul>
          {sorted.slice(0, shown).map((problem) => {
            const { line, column } = placeOf(problem.span.from);
            return <ProblemRow key={problem.index} problem={problem} place={`${line}:${column}`} />;
          })}
        </ul>
        {sorted.length > shown && (
          <Button tone="quiet" onClick={() => setShown(shown + PAGE)}>
            Show more ({sorted.length - shown} left)
          </Button>
        )}
      </div>
    </section>
  );
}
