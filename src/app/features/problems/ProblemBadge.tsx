import type { ReactElement } from 'react';
import type { Severity } from '@core/model/finding';
import { counted } from '@core/base/text/wording';
import type { ElementKey } from '@core/model/model';
import { useDesigner, type DesignerState } from '../../workspace/legacy';
import { showDialogFrom } from '../../ui/dialogs';
import { SEVERITY_ICONS } from '../../ui/icons';
import './problems.css';

/** Notes do not mark the canvas. */
export function worstSeverity({ report }: DesignerState, key: ElementKey): Severity | undefined {
  const problems = report.byKey.get(key);
  return (['error', 'warning'] as const).find((severity) => problems?.some((problem) => problem.severity === severity));
}

export function ProblemBadge({ elementKey }: { readonly elementKey: ElementKey }): ReactElement | null {
  const severity = useDesigner((state) => worstSeverity(state, elementKey));
  const count = useDesigner(
    (state) => state.report.byKey.get(elementKey)?.filter((problem) => problem.severity !== 'info').length ?? 0,
  );
  if (!severity) return null;
  const Icon = SEVERITY_ICONS[severity];
  const open = (badge: HTMLElement): void =>
    showDialogFrom(import('./ProblemPopover'), ({ ProblemPopover }, close) => (
      <ProblemPopover key={elementKey} elementKey={elementKey} badge={badge} onClose={close} />
    ));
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
