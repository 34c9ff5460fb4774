import { Code, FlaskConical, PanelRight, Workflow } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useSession } from '../features/dry-run/session';
import { isFault } from '../features/problems/ProblemsPane';
import { useDocument, useDocumentState } from '../workspace/hooks';
import { panesOf, usePanes, type Pane } from '../workspace/panes';

/** On a phone one pane shows at a time. The others stay laid out behind it, so that they keep their place. */
export function StackedPanes(contents: Readonly<Record<Pane, ReactNode>>): ReactElement {
  const doc = useDocument();
  const front = usePanes((panes) => panes.front);
  const isDryRun = useSession((session) => session.isOpen);
  const faults = useDocumentState(({ report }) => report.problems.filter(isFault).length);
  const tabs = [
    { pane: 'canvas', label: 'Canvas', Icon: Workflow },
    { pane: 'text', label: 'Text', Icon: Code },
    { pane: 'side', label: isDryRun ? 'Run' : 'Inspector', Icon: isDryRun ? FlaskConical : PanelRight },
  ] as const;
  return (
    <div className="workspace stacked">
      {tabs.map(({ pane }) => (
        <div key={pane} className="stacked-pane" inert={pane !== front}>
          {contents[pane]}
        </div>
      ))}
      <nav aria-label="Panes">
        {tabs.map(({ pane, label, Icon }) => (
          <button
            key={pane}
            type="button"
            aria-pressed={pane === front}
            onClick={() => panesOf(doc).setState({ front: pane })}
          >
            <Icon />
            {label}
            {pane === 'text' && faults > 0 && (
              <span className="tag" data-severity="warning">
                {faults}
              </span>
            )}
          </button>
        ))}
      </nav>
    </div>
  );
}
