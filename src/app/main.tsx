import './ui/styles.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenToKeys } from './actions/keyboard';
import { keepSaving, reopenDocument } from './files/autosave';
import { openServedFile } from './files/disk';
import { isServed } from './files/served';
import { keepChecking } from './problems/checking';
import { App } from './shell/App';
import { followTheme } from './store/preferences';
import { messageOf, notify } from './ui/notices';

followTheme();
keepChecking();
keepSaving();
listenToKeys();

function render(): void {
  const root = document.getElementById('root');
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}

// Drawn only afterwards, so that the start screen does not flash up before the document that was open.
(isServed() ? openServedFile() : reopenDocument())
  .catch((error: unknown) => notify(messageOf(error), 'error'))
  .then(render, reportError);
