import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import type { Severity } from '@core/checks/finding';
import { counted } from '@core/schema/plain-words';
import type { ElementKey } from '@core/topology/model';
import { useDesigner, type DesignerState } from '../store/state';
import { SEVERITY_ICONS } from '../ui/icons';
import { ProblemRow } from './ProblemRow';

/** Notes do not mark the canvas. */
export function worstSeverity({ report }: DesignerState, key: ElementKey): Severity | undefined {
  const problems = report.byKey.get(key);
  return (['error', 'warning'] as const).find((severity) => problems?.some((problem) => problem.severity === severity));
}

export function ProblemList({ elementKey }: { readonly elementKey: ElementKey }): ReactElement | null {
  const problems = useDesigner((state) => state.report.byKey.get(elementKey))?.filter(
    ({ portability, severity }) => !portability || severity === 'error',
  );
  if (!problems?.length) return null;
  return (
    <ul className="problem-list">
      {problems.slice(0, 20).map((problem) => (
        <ProblemRow key={problem.index} problem={problem} />
      ))}
    </ul>
  );
}

export function ProblemBadge({ elementKey }: { readonly elementKey: ElementKey }): ReactElement | null {
  const severity = useDesigner((state) => worstSeverity(state, elementKey));
  const count = useDesigner(
    (state) => state.report.byKey.get(elementKey)?.filter((problem) => problem.severity !== 'info').length ?? 0,
  );
  if (!severity) return null;
  const Icon = SEVERITY_ICONS[severity];
  return (
    <Popover.Root>
      <Popover.Trigger className="problem-badge nodrag" data-severity={severity} aria-label={counted(count, 'problem')}>
        <Icon />
        {count}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu nokey"
          aria-label="Findings"
          sideOffset={6}
          collisionPadding={8}
          onClick={(event) => event.stopPropagation()}
        >
          <ProblemList elementKey={elementKey} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
