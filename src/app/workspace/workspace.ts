import { createStore, type StoreApi } from 'zustand';
import type { autoLayout } from '@core/diagram/auto-layout';
import { read } from '@core/document/read';
import { refuse, type Refusal } from '@core/model/command';
import type { Notice } from '../ui/notices';
import { createChannel, type Channel } from './events';
import { layOut, recoverRoutes } from './layout';
import type { OpenFolder } from './folder/open-folder';
import { createDocument, type DocumentToOpen, type OpenDocument } from './open-document';
import { createPartLookup, type PartLookup } from './parts';
import type { SavingNeeds } from './saving/needs';

/** All that a workspace uses of the world around it. The page passes the browser's, and a test its own. */
export interface WorkspaceNeeds extends SavingNeeds {
  readonly notify: (message: string, tone?: Notice['tone'], subject?: string) => void;
  readonly layoutEngine: Parameters<typeof autoLayout>[2];
}

export interface WorkspaceState {
  readonly documents: readonly OpenDocument[];
  /** The document that the page shows. Undefined on the start screen and on the folder's list. */
  readonly active: OpenDocument | undefined;
  readonly folder?: OpenFolder;
  /** Whether the start screen was asked for, in place of the folder's list. */
  readonly wantsStartScreen?: boolean;
}

/** One document alone needs no tab, and gives way to the next that is opened. */
export const hasTabs = ({ documents, active, folder }: WorkspaceState): boolean =>
  folder !== undefined || documents.some((doc) => doc !== active);

export interface Workspace {
  readonly needs: WorkspaceNeeds;
  readonly store: StoreApi<WorkspaceState>;
  readonly active: () => OpenDocument | undefined;
  /** Tells of each document just before it becomes the active one for the first time. */
  readonly opening: Channel<OpenDocument>;
  readonly part: PartLookup<Workspace>;
}

export function createWorkspace(needs: WorkspaceNeeds): Workspace {
  const store = createStore<WorkspaceState>(() => ({ documents: [], active: undefined }));
  const workspace: Workspace = {
    needs,
    store,
    active: () => store.getState().active,
    opening: createChannel(),
    part: createPartLookup(() => workspace),
  };
  return workspace;
}

function announceClosing({ events }: OpenDocument): void {
  events.flushTyping.emit();
  events.closing.emit();
}

export interface OpeningOptions {
  /** The active document stays open. */
  readonly beside?: boolean;
  /** Sets the new document up before anything else hears of it. */
  readonly prepare?: (doc: OpenDocument) => void;
}

/** Opens a document in a tab of its own if there are tabs, else in place of the active one. Past a limit it is refused, and nothing changes. */
export function openDocument(
  workspace: Workspace,
  toOpen: DocumentToOpen,
  { beside = false, prepare }: OpeningOptions = {},
): OpenDocument | Refusal {
  const reading = read(toOpen.source);
  const limit = reading.findings.find(({ rule }) => rule === 'limit');
  if (limit) return refuse(limit.message);
  const state = workspace.store.getState();
  const givesWay = (other: OpenDocument): boolean =>
    other.state().id === toOpen.id ||
    (other === state.active && !beside && (other.state().isReadOnly || !hasTabs(state)));
  const replaced = state.documents.filter(givesWay);
  state.active?.events.flushTyping.emit();
  for (const other of replaced) announceClosing(other);
  const doc = createDocument(workspace, reading, toOpen);
  prepare?.(doc);
  workspace.opening.emit(doc);
  workspace.store.setState(({ documents }) => ({
    documents: [...documents.filter((other) => !replaced.includes(other)), doc],
    active: doc,
  }));
  if (doc.state().isLayingOut) void layOut(doc, { undoable: false });
  else void recoverRoutes(doc);
  return doc;
}

export function closeDocument(doc: OpenDocument): void {
  announceClosing(doc);
  doc.workspace.store.setState(({ documents, active }) => {
    const others = documents.filter((other) => other !== doc);
    const neighbour = others[documents.indexOf(doc)] ?? others.at(-1);
    return { documents: others, ...(active === doc && { active: neighbour, wantsStartScreen: false }) };
  });
}

function show(workspace: Workspace, shown: Pick<WorkspaceState, 'active' | 'wantsStartScreen'>): void {
  workspace.active()?.events.flushTyping.emit();
  workspace.store.setState(shown);
}

export const showDocument = (doc: OpenDocument): void => show(doc.workspace, { active: doc });
export const showFolder = (workspace: Workspace): void =>
  show(workspace, { active: undefined, wantsStartScreen: false });

/** A document that has a tab stays open. */
export function leaveForStartScreen(doc: OpenDocument): void {
  if (hasTabs(doc.workspace.store.getState())) show(doc.workspace, { active: undefined, wantsStartScreen: true });
  else closeDocument(doc);
}
