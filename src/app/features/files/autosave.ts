import { create } from 'zustand';
import type { Source } from '@core/model/reading';
import { isSameSource } from '@core/document/source-patch';
import { newId } from '../../workspace/ids';
import { activeDocument, designer, useDesigner, type DesignerState } from '../../workspace/legacy';
import { messageOf } from '../../ui/notices';
import { dropJournal, writeJournal } from './journal';
import { withNote } from './names';
import { currentOrigin, diskDocument, useOrigin, type Origin } from './origin';
import { keptArrangement } from './positions';
import { storeDocument, type StoredDocument } from './storage';
import { unsavedPaths } from './texts';
import { keepSnapshot, restoreVersion } from './versions';

const SNAPSHOT_EVERY_MS = 5 * 60_000;
/** Copying a long text takes time from typing and dragging, so its changes are gathered for a moment. */
const WRITTEN_AT_ONCE = 100_000;
const GATHER_MS = 400;

interface AutosaveState {
  readonly isWriting: boolean;
  readonly failure?: string;
  /** Another tab's version of the document that this tab was editing, and now edits a copy of. */
  readonly otherTabVersion?: StoredDocument;
}

export const useAutosave = create<AutosaveState>(() => ({ isWriting: false }));

/** A document as it stood at its last change. The user may have opened another before it is written. */
interface Change {
  readonly document: NonNullable<DesignerState['document']>;
  readonly state: DesignerState;
  readonly origin: Origin;
  readonly path?: string;
}

const unwritten = new Map<string, Change>();
/** Each document as this tab last read or wrote it. */
const known = new Map<string, StoredDocument>();
const snapshotTimes = new Map<string, number>();
const journalled = new Set<string>();
let underWay: StoredDocument | undefined;
let writing: Promise<void> | undefined;

/** To be called before a stored document is opened. */
export function startFrom(stored: StoredDocument): void {
  if (unwritten.has(stored.id)) return;
  known.set(stored.id, stored);
  snapshotTimes.delete(stored.id);
}

/** Resolves when nothing waits to be written. */
export const autosaved = async (): Promise<void> => writing;

function recordOf({ document: { id, fileName }, state, origin, path }: Change): StoredDocument {
  const { source } = state.reading;
  const before = known.get(id);
  const isSame = before && isSameSource(before.source, source);
  return {
    id,
    fileName,
    path,
    revision: isSame ? before.revision : newId(),
    changedAt: isSame ? before.changedAt : Date.now(),
    nodeCount: state.topology.nodes.length,
    isOnDisk: path !== undefined && unsavedPaths(source, origin.saved).length === 0,
    source,
    arrangement: keptArrangement(state),
    origin,
  };
}

/** Those that found no room. They can be opened again for as long as this page lives. */
export const unwrittenDocuments = (): StoredDocument[] => [...unwritten.values()].map(recordOf);

export function discardUnwritten(id: string): void {
  unwritten.delete(id);
  if (journalled.delete(id)) dropJournal(id);
}

const lengthOf = ({ text, files }: Source): number =>
  [...files.values()].reduce((sum, file) => sum + file.length, text.length);

async function snapshotIfDue({ id, source, arrangement }: StoredDocument, next: Source): Promise<void> {
  const lastTime = snapshotTimes.get(id);
  const isLoss = lengthOf(next) < lengthOf(source) / 2 && lengthOf(source) > 100;
  if (!isLoss && lastTime !== undefined && Date.now() - lastTime < SNAPSHOT_EVERY_MS) return;
  snapshotTimes.set(id, Date.now());
  const reason = isLoss ? 'Before a large deletion' : lastTime === undefined ? 'Before editing' : 'While editing';
  await keepSnapshot({ id, reason, source, arrangement });
}

/** Both tabs changed the text. The other keeps the document, and this one goes on with a copy. */
function fork(change: Change, otherTabVersion: StoredDocument): void {
  const document = { id: newId(), fileName: withNote(change.document.fileName, 'conflict') };
  const isOpen = designer().document?.id === otherTabVersion.id;
  if (isOpen) {
    if (useOrigin.getState().id === otherTabVersion.id) useOrigin.setState({ id: document.id });
    useDesigner.setState({ document });
    useAutosave.setState({ otherTabVersion });
  } else unwritten.set(document.id, { ...(unwritten.get(otherTabVersion.id) ?? change), document });
  unwritten.delete(otherTabVersion.id);
}

async function write(change: Change): Promise<void> {
  const record = (underWay = recordOf(change));
  const before = known.get(record.id);
  const otherTabVersion = await storeDocument(record, before?.revision);
  if (!otherTabVersion) {
    known.set(record.id, record);
    if (before && before.revision !== record.revision) await snapshotIfDue(before, record.source);
  } else if (otherTabVersion.isOnDisk || isSameSource(otherTabVersion.source, record.source)) {
    known.set(record.id, otherTabVersion);
    await write(change);
  } else if (!record.isOnDisk) {
    const latest = (unwritten.get(record.id) ?? change).state.reading.source;
    if (!before || !isSameSource(before.source, latest)) return fork(change, otherTabVersion);
    // Only positions or the name changed here, so the other tab's text can come in.
    if (designer().document?.id !== record.id) return;
    known.set(record.id, otherTabVersion);
    restoreVersion({ source: otherTabVersion.source });
  }
}

async function writeAll(): Promise<void> {
  for (const [id, first] of unwritten) {
    if (lengthOf(first.state.reading.source) > WRITTEN_AT_ONCE)
      await new Promise((done) => setTimeout(done, GATHER_MS));
    const change = unwritten.get(id);
    if (!change) continue;
    try {
      await write(change);
    } catch (error) {
      // It stays unwritten, and the next change tries again.
      useAutosave.setState({ failure: messageOf(error) });
      continue;
    }
    const latest = unwritten.get(id);
    if (!latest || latest === change) discardUnwritten(id);
    // Put last, so that this loop comes to it again.
    else if (unwritten.delete(id)) unwritten.set(id, latest);
  }
  writing = undefined;
  useAutosave.setState({ isWriting: false, ...(unwritten.size === 0 && { failure: undefined }) });
}

function noteChange(): void {
  const state = designer();
  const { document } = state;
  if (!document || document.readOnly) return;
  unwritten.set(document.id, { document, state, origin: currentOrigin(), path: diskDocument()?.document.path });
  if (writing) return;
  useAutosave.setState({ isWriting: true });
  // After the rest of this turn, in which a document that was just opened gets its origin.
  writing = Promise.resolve().then(writeAll);
}

/** Typing that the document does not have yet must not be missed: some fields commit only when they are left. */
export function commitTyping(): void {
  activeDocument().events.flushTyping.emit();
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest('[data-own-undo]')) focused.blur();
}

/** Returns whether nothing would be lost if the page went now. */
function secureUnwritten(): boolean {
  commitTyping();
  let isSafe = true;
  for (const document of unwrittenDocuments()) {
    const { id, source, origin } = document;
    if (writeJournal({ id, follows: [known.get(id)?.revision, underWay?.revision], document })) journalled.add(id);
    const isKept = journalled.has(id) && useAutosave.getState().failure === undefined;
    isSafe &&= isKept || unsavedPaths(source, origin.saved).length === 0;
  }
  return isSafe;
}

export function keepSaving(): void {
  const WATCHED = ['reading', 'arrangement', 'document', 'isLayingOut'] as const;
  useDesigner.subscribe((state, old) => WATCHED.some((part) => state[part] !== old[part]) && noteChange());
  useOrigin.subscribe((state, old) => state.origin !== old.origin && noteChange());
  window.addEventListener('beforeunload', (event) => secureUnwritten() || event.preventDefault());
  // Phones close a page without `beforeunload`.
  window.addEventListener('pagehide', secureUnwritten);
}
