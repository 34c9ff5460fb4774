import { detectFormat } from '@core/document/read';
import type { Arrangement } from '@core/diagram/arrangement';
import { isSameSource } from '@core/document/source-patch';
import { MAIN_FILE, sourceOf, textsOf } from '@core/document/texts';
import type { Source } from '@core/model/reading';
import { changeSource } from '../dispatch';
import { newGesture, withStep } from '../history';
import type { OpenDocument } from '../open-document';
import { withPositions } from '../placements';
import { printTime } from './names';
import type { Snapshot } from './needs';
import {
  isSameLayout,
  keptArrangement,
  layoutChange,
  NO_ARRANGEMENT,
  savedLayout,
  withLayoutChange,
} from './positions';
import { savingOf } from './state';

const SNAPSHOT_EVERY_MS = 5 * 60_000;

type Content = Pick<Snapshot, 'source' | 'arrangement'>;

export interface EarlierVersion extends Content {
  readonly id: string;
  readonly label: string;
  /** Why it was kept. */
  readonly reason: string;
}

interface SnapshotsTaken {
  last?: Snapshot;
  /** When the last one was taken because the user was editing. */
  routineTime?: number;
}

const snapshotsTaken = (): SnapshotsTaken => ({});

const contentOf = (doc: OpenDocument): Content => ({
  source: doc.state().reading.source,
  arrangement: keptArrangement(doc.state()),
});

export const isSameContent = (a: Content, b: Content): boolean =>
  isSameSource(a.source, b.source) && isSameLayout(a.arrangement, b.arrangement);

/** Stores the document as it is now, or with other `content`. Throws if storage has no room. */
export async function takeSnapshot(doc: OpenDocument, reason: string, content?: Partial<Content>): Promise<void> {
  const { storage, clock } = doc.workspace.needs;
  const snapshot = { id: doc.state().id, takenAt: clock.now(), reason, ...contentOf(doc), ...content };
  await storage.addSnapshot(snapshot);
  doc.part(snapshotsTaken).last = snapshot;
}

/** For one that the user did not ask for. It is left out if the last says the same, or if storage has no room. */
export async function offerSnapshot(doc: OpenDocument, reason: string, content?: Partial<Content>): Promise<void> {
  const [{ last }, whole] = [doc.part(snapshotsTaken), { ...contentOf(doc), ...content }];
  if (doc.state().isReadOnly || (last?.id === doc.state().id && isSameContent(last, whole))) return;
  await takeSnapshot(doc, reason, whole).catch(() => undefined);
}

export const lengthOf = (source: Source): number =>
  [...textsOf(source).values()].reduce((sum, text) => sum + text.length, 0);

/** Keeps what an edit replaced, if that edit was the first, was a large deletion, or came long after the last snapshot. */
export async function snapshotBeforeEdit(doc: OpenDocument, before: Content, after: Source): Promise<void> {
  const [taken, now] = [doc.part(snapshotsTaken), doc.workspace.needs.clock.now()];
  const lastTime = taken.routineTime;
  const isLoss = lengthOf(after) < lengthOf(before.source) / 2 && lengthOf(before.source) > 100;
  if (!isLoss && lastTime !== undefined && now - lastTime < SNAPSHOT_EVERY_MS) return;
  taken.routineTime = now;
  const reason = isLoss ? 'Before a large deletion' : lastTime === undefined ? 'Before editing' : 'While editing';
  await offerSnapshot(doc, reason, { source: before.source, arrangement: before.arrangement });
}

function savedVersion(doc: OpenDocument): EarlierVersion[] {
  const { saved, savedArrangement = NO_ARRANGEMENT } = savingOf(doc).origin;
  const text = saved?.get(MAIN_FILE);
  if (!saved || text === undefined) return [];
  // The format goes by the text, since the document may have changed to the other one since.
  const source = sourceOf(detectFormat(undefined, text), saved);
  const arrangement = withLayoutChange(savedArrangement, layoutChange(undefined, savedLayout(saved)));
  return [{ id: 'saved', label: 'Saved version', reason: 'As last opened or saved', source, arrangement }];
}

/** The saved version if there is one, then the snapshots, newest first. */
export async function earlierVersions(doc: OpenDocument): Promise<EarlierVersion[]> {
  // Blocked storage has no snapshots, and the page says so already.
  const snapshots = await doc.workspace.needs.storage.snapshots(doc.state().id).catch(() => []);
  return [
    ...savedVersion(doc),
    ...snapshots.map((snapshot, index) => ({
      ...snapshot,
      id: `snapshot ${index}`,
      label: printTime(snapshot.takenAt),
    })),
  ];
}

function restoreArrangement(doc: OpenDocument, { direction, positions, routes }: Arrangement, gesture: string): void {
  const state = doc.state();
  const moved = withPositions(state.arrangement, positions);
  // A version from before the first layout has no positions, and so says nothing of their direction.
  if (positions.size === 0 || (moved === state.arrangement && direction === moved.direction)) return;
  doc.store.setState({
    arrangement: { ...moved, direction, routes },
    history: withStep(state, state.reading.source, gesture),
  });
}

/** Text, positions and direction, as one undo step. The comments of reviews stay. Returns the reason if it was refused. */
export function restoreVersion(doc: OpenDocument, { source, arrangement }: Content): string | undefined {
  void offerSnapshot(doc, 'Before a restore');
  const gesture = newGesture();
  const refusal = changeSource(doc, { ...source, review: doc.state().reading.source.review }, { gesture });
  if (refusal === undefined) restoreArrangement(doc, arrangement, gesture);
  return refusal;
}
