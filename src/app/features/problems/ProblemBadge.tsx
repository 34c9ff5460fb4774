import type { ReactElement } from 'react';
import type { Severity } from '@core/model/finding';
import { counted } from '@core/base/text/wording';
import type { ElementKey } from '@core/model/model';
import { useDocumentState } from '../../workspace/hooks';
import type { DocumentState } from '../../workspace/state';
import { showDialog } from '../../ui/dialogs';
import { ProblemPopover } from './ProblemPopover';
import { SEVERITY_ICONS } from '../../ui/icons';
import './problems.css';

/** Notes do not mark the canvas. */
export function worstSeverity({ report }: DocumentState, key: ElementKey): Severity | undefined {
  const problems = report.byKey.get(key);
  return (['error', 'warning'] as const).find((severity) => problems?.some((problem) => problem.severity === severity));
}

export function ProblemBadge({ elementKey }: { readonly elementKey: ElementKey }): ReactElement | null {
  const severity = useDocumentState((state) => worstSeverity(state, elementKey));
  const count = useDocumentState(
    (state) => state.report.byKey.get(elementKey)?.filter((problem) => problem.severity !== 'info').length ?? 0,
  );
  if (!severity) return null;
  const Icon = SEVERITY_ICONS[severity];
  const open = (badge: HTMLElement): void =>
    showDialog((close) => <ProblemPopover key={elementKey} elementKey={elementKey} badge={badge} onClose={close} />);
  return (
    <button
      type="button"
      className="problem-badge nodrag"
      data-severity={severity}
      aria-haspopup="dialog"
      aria-label={counted(count, 'problem')}
      onClick={({ currentTarget }) => open(currentTarget)}
    >
      <Icon />
      {count}
    </button>
  );
}
