import { Braces, FilePlus, FileUp, FolderOpen, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { RecentDocuments } from '../features/files/RecentDocuments';
import { EXAMPLES } from '../features/examples';
import { openBlank, openText, pickFiles, pickFolder } from '../features/files/open';
import { useWorkspace } from '../workspace/hooks';
import type { Workspace } from '../workspace/workspace';
import './welcome.css';

const STARTS: readonly { icon: LucideIcon; title: string; about: string; run: (workspace: Workspace) => void }[] = [
  {
    icon: FilePlus,
    title: 'Start blank',
    about: 'An AgenTopology .at file',
    run: (workspace) => openBlank(workspace, 'at'),
  },
  {
    icon: Braces,
    title: 'New Barnum config',
    about: 'An empty JSON workflow',
    run: (workspace) => openBlank(workspace, 'barnum'),
  },
  { icon: FileUp, title: 'Open a file', about: 'Or drop or paste it here', run: pickFiles },
  { icon: FolderOpen, title: 'Open a folder', about: 'With all its documents', run: pickFolder },
];

export function Welcome(): ReactElement {
  const workspace = useWorkspace();
  return (
    <div className="welcome">
      <div>
        <p className="welcome-title">Design a multi-agent workflow</p>
        <p className="welcome-lead">
          Draw it or write it. Canvas and text stay in step, and your comments and layout stay as you wrote them.
        </p>
      </div>
      <div className="welcome-grid">
        {STARTS.map(({ icon: Icon, title, about, run }) => (
          <button type="button" key={title} className="tile start" data-kind="agent" onClick={() => run(workspace)}>
            <span className="kind-icon">
              <Icon />
            </span>
            <span>
              <strong>{title}</strong>
              <span className="hint">{about}</span>
            </span>
          </button>
        ))}
      </div>

      <RecentDocuments />

      <section aria-label="Examples">
        <h2>Examples</h2>
        <div className="welcome-grid">
          {EXAMPLES.map(({ title, about, fileName, text, sketch }) => (
            <button
              type="button"
              key={title}
              className="tile example"
              onClick={() => openText(workspace, text, fileName)}
            >
              <svg viewBox="0 0 160 72" aria-hidden>
                <path d={sketch.lines} />
                {sketch.nodes.map(([x, y]) => (
                  <rect key={`${x} ${y}`} x={x - 14} y={y - 7} width={28} height={14} rx={4} />
                ))}
              </svg>
              <strong>{title}</strong>
              <span className="hint">{about}</span>
            </button>
          ))}
        </div>
      </section>
    </div>
  );
}
