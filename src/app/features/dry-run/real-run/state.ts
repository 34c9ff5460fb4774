import { createStore, useStore, type StoreApi } from 'zustand';
import { memoizeWeak } from '@core/base/memoize';
import type { LoggedTask, RunLog } from '@core/dry-run/real-run/log';
import { handOffsIn, type HandOffs } from '@core/dry-run/real-run/overlay';
import { standingOf, type Standing } from '@core/dry-run/real-run/tally';
import { nodeNamed } from '@core/model/lookup';
import type { Topology } from '@core/model/model';
import { useDocument } from '../../../workspace/hooks';
import type { OpenDocument } from '../../../workspace/open-document';

/** A real run that is laid over a document. */
export interface RealRun {
  readonly fileName: string;
  readonly log: RunLog;
  /** The task that the user has stepped to. At the `end`, the run moves on as its log grows. */
  readonly at: LoggedTask | 'start' | 'end';
  readonly isPlaying?: boolean;
  readonly isFollowed: boolean;
  /** Why the log could not be read again. */
  readonly problem?: string;
}

const createRealRun = (): StoreApi<RealRun | undefined> => createStore<RealRun | undefined>(() => undefined);

export const realRunOf = (doc: OpenDocument): StoreApi<RealRun | undefined> => doc.part(createRealRun);
export const useRealRun = (): RealRun | undefined => useStore(realRunOf(useDocument()));
export const useHasRealRun = (): boolean => useStore(realRunOf(useDocument()), (run) => run !== undefined);

export const closeRealRun = (doc: OpenDocument): void => realRunOf(doc).setState(undefined, true);

export function changeRealRun(doc: OpenDocument, change: Partial<RealRun>): void {
  realRunOf(doc).setState((run) => run && { ...run, ...change }, true);
}

/** How many tasks have completed at the point that is shown. */
export function playedIn({ log, at }: RealRun): number {
  if (at === 'start') return 0;
  return at !== 'end' && at.result ? at.result.index + 1 : log.completed.length;
}

export const standingIn = memoizeWeak((run: RealRun): Standing => standingOf(run.log, playedIn(run)));

export const handOffsOf = memoizeWeak((run: RealRun) =>
  memoizeWeak((topology: Topology): HandOffs => handOffsIn(topology, run.log, playedIn(run))),
);

export function showTask(doc: OpenDocument, task: LoggedTask, isPlaying = false): void {
  changeRealRun(doc, { at: task, isPlaying });
  const node = nodeNamed(doc.state().topology, task.node);
  if (node) doc.events.revealOnCanvas.emit(node.key);
}

/** Goes to the point at which `played` tasks have completed. */
export function goTo(doc: OpenDocument, played: number, isPlaying = false): void {
  const completed = realRunOf(doc).getState()?.log.completed ?? [];
  const task = played < completed.length ? completed[played - 1] : undefined;
  if (task) showTask(doc, task, isPlaying);
  else changeRealRun(doc, played >= completed.length ? { at: 'end', isPlaying: false } : { at: 'start', isPlaying });
}
