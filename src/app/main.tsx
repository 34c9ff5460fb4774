import './ui/styles.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenToKeys } from './shell/keyboard';
import { startFiles } from './features/files/start';
import { keepChecking } from './features/problems/checking';
import { App } from './shell/App';
import { followTheme } from './ui/preferences';
import { designer } from './workspace/state';
import { warmUpElk } from './workspace/workers/elk';

followTheme();
keepChecking();
listenToKeys();

function render(): void {
  const root = document.getElementById('root');
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
  // Fetched ahead, so that no key typed right after Ctrl+K goes to the canvas instead.
  void import('./features/editing/CommandPalette');
  // While the user chooses a file. The editor reports a failure to load when it is needed.
  if (!designer().document)
    warmUpElk()
      .then(() => import('./features/editor/MonacoEditor'))
      .catch(() => undefined);
}

// Drawn only afterwards, so that the start screen does not flash up before the document that was open.
startFiles().then(render, reportError);
