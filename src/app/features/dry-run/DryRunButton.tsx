import type { ReactElement } from 'react';
import { useAction } from '../../workspace/actions/use-action';
import { usePreferences } from '../../ui/preferences';
import { Button } from '../../ui/Button';
import { useReplayed } from './scenarios';
import { useSession } from './session';
// Here, so that the styles of the canvas's marks are not in the first download.
import './marks.css';

/** It also shows, while the panel is closed, that an edit has broken a scenario. */
export default function DryRunButton(): ReactElement {
  const { icon, label, run } = useAction('run.toggle');
  const isOpen = useSession((session) => session.isOpen);
  const hasPane = usePreferences((preferences) => preferences.showInspector);
  const failing = useReplayed(({ results }) => results?.mismatches.filter(Boolean).length ?? 0);
  return (
    <Button className="run-toggle" icon={icon} aria-pressed={isOpen && hasPane} onClick={run}>
      {label}
      {failing > 0 && (
        <span className="tag" data-severity="error">
          {failing} failing
        </span>
      )}
    </Button>
  );
}
