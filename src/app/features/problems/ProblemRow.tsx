import { Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { isFoundBy, messageWithFile } from '@core/model/finding';
import { DOCUMENT, type ElementKey } from '@core/model/model';
import { showLinkedFiles } from '../links/LinkedFilesDialog';
import { SupplyFile } from '../links/SupplyFile';
import { select } from '../../workspace/selection';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { showPane } from '../../workspace/panes';
import type { Problem } from '../../workspace/state';
import { SEVERITY_ICONS } from '../../ui/icons';
import { LongList } from '../../ui/LongList';
import { applyFixOf } from './fixing';
import './problems.css';

function goTo(doc: OpenDocument, { key, span, elsewhere }: Problem): void {
  const element = key ?? doc.state().reading.elementAt(span.from);
  select(doc, element === undefined || element === DOCUMENT ? [] : [element]);
  if (elsewhere) return showLinkedFiles(elsewhere.file, elsewhere.span);
  showPane(doc, 'text');
  doc.events.revealInText.emit({ span, focus: true });
}

interface ProblemRowProps {
  readonly problem: Problem;
  /** Its line and column. */
  readonly place?: string;
}

export function ProblemRow({ problem, place }: ProblemRowProps): ReactElement {
  const doc = useDocument();
  const Icon = SEVERITY_ICONS[problem.severity];
  return (
    <li className="problem" data-severity={problem.severity}>
      <button
        type="button"
        className="problem-text"
        title={problem.code ?? problem.rule}
        onClick={() => goTo(doc, problem)}
      >
        <Icon role="img" aria-hidden={false} aria-label={problem.severity} />
        <span>{place ? problem.message : messageWithFile(problem)}</span>
        {place && <span className="problem-place">{place}</span>}
      </button>
      {isFoundBy(problem, 'missing-link', 'missing-import') && <SupplyFile problem={problem} />}
      {problem.fixes.length > 0 && (
        <div className="problem-fixes">
          {problem.fixes.map((title, choice) => (
            <button
              type="button"
              className="problem-fix"
              key={title}
              onClick={() => void applyFixOf(doc, problem, choice)}
            >
              <Wrench />
              {title}
            </button>
          ))}
        </div>
      )}
    </li>
  );
}

export function ProblemList({ elementKey }: { readonly elementKey: ElementKey }): ReactElement | null {
  const problems = useDocumentState((state) => state.report.byKey.get(elementKey))?.filter(
    ({ portability, severity }) => !portability || severity === 'error',
  );
  if (!problems?.length) return null;
  return (
    <LongList className="problem-list boxed" items={problems} rowHeight={48}>
      {(problem) => <ProblemRow problem={problem} />}
    </LongList>
  );
}
