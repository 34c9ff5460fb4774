import './ui/styles.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenToKeys } from './actions/keyboard';
import { startFiles } from './files/start';
import { keepChecking } from './problems/checking';
import { App } from './shell/App';
import { followTheme } from './store/preferences';
import { designer } from './store/state';
import { warmUpElk } from './workers/elk';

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
  void import('./actions/CommandPalette');
  // While the user chooses a file. The editor reports a failure to load when it is needed.
  if (!designer().document)
    warmUpElk()
      .then(() => import('./editor/MonacoEditor'))
      .catch(() => undefined);
}

// Drawn only afterwards, so that the start screen does not flash up before the document that was open.
startFiles().then(render, reportError);
