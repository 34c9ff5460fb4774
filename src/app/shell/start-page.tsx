import '../ui/styles.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import type { LayoutEngine } from '@core/diagram/elk';
import { listenToKeys } from './keyboard';
import { browserSavingNeeds } from '../features/files/browser-needs';
import { openFirstDocument } from '../features/files/start';
import { FEATURES, startFeatures } from './features';
import { closeDialog } from '../ui/dialogs';
import { keepFocusNearby } from '../ui/focus';
import { guardInput } from '../ui/input-guards';
import { loadLateFiles } from './late-files';
import { App } from './App';
import { startPreferences } from '../ui/preferences';
import { notify } from '../ui/notices';
import { createWorkspace, type Workspace } from '../workspace/workspace';

function render(workspace: Workspace): void {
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

export async function startPage(layoutEngine: LayoutEngine): Promise<void> {
  const workspace = createWorkspace({ notify, layoutEngine, ...browserSavingNeeds() });
  startPreferences();
  startFeatures(workspace);
  guardInput();
  keepFocusNearby();
  listenToKeys(workspace);
  // A dialog is about the document that it was opened over.
  workspace.opening.listen((doc) => doc.events.closing.listen(closeDialog));
  workspace.store.subscribe(({ active }, old) => old.active && active !== old.active && closeDialog());
  // Drawn only afterwards, so that the start screen does not flash up before the document that was open.
  await openFirstDocument(workspace);
  render(workspace);
}
