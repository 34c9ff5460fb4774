import { whenLaidOut } from '../workspace/layout';
import type { Workspace } from '../workspace/workspace';

/** Long enough for a file that is laid out to be checked, and to get its editor. Safari has no `requestIdleCallback`. */
const PAUSE = 1500;

/** One at a time, so that whatever the user asks for meanwhile does not wait behind them. */
async function fillCache(): Promise<void> {
  const paths = (await (await fetch('./late-files.json')).json()) as string[];
  for (const path of paths) await (await fetch(path, { priority: 'low' })).blob();
}

/**
 * Fetches Monaco, ELK and the workers ahead of their use, so that the page goes on working if its server stops.
 * Whatever needs one of them reports a failure to load it, so none is reported here.
 */
export async function loadLateFiles(workspace: Workspace): Promise<void> {
  // On the start screen there is time for them while the user chooses a file.
  const doc = workspace.active();
  if (doc) await whenLaidOut(doc).then(() => new Promise((resolve) => setTimeout(resolve, PAUSE)));
  await Promise.allSettled([import('../features/editor/MonacoEditor'), fillCache()]);
}
