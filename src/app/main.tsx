import './ui/styles.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenToKeys } from './shell/keyboard';
import { browserSavingNeeds } from './features/files/browser-needs';
import { openFirstDocument } from './features/files/start';
import { FEATURES, startFeatures } from './shell/features';
import { closeDialog } from './ui/dialogs';
import { keepFocusNearby } from './ui/focus';
import { guardInput } from './ui/input-guards';
import { loadLateFiles } from './shell/late-files';
import { App } from './shell/App';
import { startPreferences } from './ui/preferences';
import { notify } from './ui/notices';
import { createElkEngine } from './workspace/workers/elk';
import { createWorkspace } from './workspace/workspace';

const workspace = createWorkspace({ notify, layoutEngine: createElkEngine(), ...browserSavingNeeds() });
startPreferences();
startFeatures(workspace);
guardInput();
keepFocusNearby();
listenToKeys(workspace);
// A dialog is about the document that it was opened over.
workspace.opening.listen((doc) => doc.events.closing.listen(closeDialog));
workspace.store.subscribe(({ active }, old) => old.active && active !== old.active && closeDialog());

function render(): void {
  const root = document.getElementById('root');
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App workspace={workspace} />
    </StrictMode>,
  );
  void loadLateFiles(workspace);
  for (const { ready } of FEATURES) ready?.(workspace);
}

// Drawn only afterwards, so that the start screen does not flash up before the document that was open.
openFirstDocument(workspace).then(render, reportError);
