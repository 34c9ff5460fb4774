import type { ReactElement } from 'react';
import { useAction } from '../../workspace/actions/use-action';
import { usePanes } from '../../workspace/panes';
import { Button } from '../../ui/Button';
import { useReplayed } from './scenarios';
import { useSession } from './session';

/** It also shows, while the panel is closed, that an edit has broken a scenario. */
export function DryRunButton(): ReactElement {
  const { icon, label, run } = useAction('run.toggle');
  const isOpen = useSession((session) => session.isOpen);
  const hasPane = usePanes((panes) => panes.isSideOpen);
  const failing = useReplayed().results?.mismatches.filter(Boolean).length ?? 0;
  return (
    <Button className="run-toggle" icon={icon} aria-pressed={isOpen && hasPane} onClick={run}>
      <span className="button-label">{label}</span>
      {failing > 0 && (
        <span className="tag" data-severity="error">
          {failing} failing
        </span>
      )}
    </Button>
  );
}
