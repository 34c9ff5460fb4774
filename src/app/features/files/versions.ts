import type { Source } from '@core/model/reading';
import { isSameSource } from '@core/document/source-patch';
import type { Arrangement } from '@core/diagram/arrangement';
import { changeSource, moveCards, designer } from '../../workspace/legacy';
import { newGesture } from '../../workspace/history';
import { printTime } from './names';
import { currentOrigin } from './origin';
import { keptArrangement } from './positions';
import { storedSnapshots, storeSnapshot, type Snapshot } from './storage';
import { sourceOf } from './texts';

export interface Version {
  readonly id: string;
  readonly label: string;
  /** Why it was kept. */
  readonly reason: string;
  readonly source: Source;
  readonly arrangement?: Arrangement;
}

/** Those of the open document: the saved version if there is one, then its snapshots, newest first. */
export async function earlierVersions(): Promise<Version[]> {
  const { document } = designer();
  const saved = sourceOf(currentOrigin().saved ?? new Map());
  // Blocked storage has no snapshots, and the header says so already.
  const snapshots = await storedSnapshots(document?.id ?? '').catch(() => []);
  return [
    ...(saved ? [{ id: 'saved', label: 'Saved version', reason: 'As last opened or saved', source: saved }] : []),
    ...snapshots.map((snapshot, index) => ({
      ...snapshot,
      id: `snapshot ${index}`,
      label: printTime(snapshot.takenAt),
    })),
  ];
}

let last: Omit<Snapshot, 'takenAt'> | undefined;

/** A snapshot that finds no room is left out: the document itself matters more, and autosave reports on that. */
export async function keepSnapshot(snapshot: Omit<Snapshot, 'takenAt'>): Promise<void> {
  if (last?.id === snapshot.id && isSameSource(last.source, snapshot.source)) return;
  last = snapshot;
  await storeSnapshot({ ...snapshot, takenAt: Date.now() }).catch(() => (last = undefined));
}

export async function takeSnapshot(reason: string, source = designer().reading.source): Promise<void> {
  const state = designer();
  if (state.document && !state.document.readOnly)
    await keepSnapshot({ id: state.document.id, reason, source, arrangement: keptArrangement(state) });
}

/** Text and positions, as one undo step. */
export function restoreVersion({ source, arrangement }: Pick<Version, 'source' | 'arrangement'>): void {
  const gesture = newGesture();
  if (changeSource(source, { gesture }) === undefined) moveCards(arrangement?.positions ?? [], gesture);
}
