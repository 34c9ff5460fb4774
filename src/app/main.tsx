import './ui/styles.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenToKeys } from './shell/keyboard';
import { startFiles } from './features/files/start';
import { startFeatures } from './shell/features';
import { closeDialog } from './ui/dialogs';
import { keepFocusNearby } from './ui/focus';
import { guardInput } from './ui/input-guards';
import { App } from './shell/App';
import { startPreferences } from './ui/preferences';
import { legacyWorkspace } from './workspace/legacy';
import { warmUpElk } from './workspace/workers/elk';

const workspace = legacyWorkspace;
startPreferences();
startFeatures(workspace);
guardInput();
keepFocusNearby();
listenToKeys(workspace);
// A dialog is about the document that it was opened over.
workspace.opening.listen((doc) => doc.events.closing.listen(closeDialog));

function render(): void {
  const root = document.getElementById('root');
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App workspace={workspace} />
    </StrictMode>,
  );
  // While the user chooses a file. The editor reports a failure to load when it is needed.
  if (!workspace.active())
    warmUpElk()
      .then(() => import('./features/editor/MonacoEditor'))
      .catch(() => undefined);
}

// Drawn only afterwards, so that the start screen does not flash up before the document that was open.
startFiles().then(render, reportError);
