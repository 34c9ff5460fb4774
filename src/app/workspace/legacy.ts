// A bridge for the features that do not take their document as an argument yet. It follows the active document.
import { create } from 'zustand';
import { blankSource, read } from '@core/document/read';
import { isRefusal } from '@core/model/command';
import { notify } from '../ui/notices';
import * as dispatching from './dispatch';
import * as elements from './elements';
import { createChannel, type Channel, type DocumentEvents } from './events';
import * as history from './history';
import * as layout from './layout';
import { createDocument, type DocumentToOpen, type OpenDocument } from './open-document';
import * as selection from './selection';
import type { DocumentState } from './state';
import { elkLayout } from './workers/elk';
import * as workspaces from './workspace';

export const legacyWorkspace = workspaces.createWorkspace({ notify, layoutEngine: elkLayout });
const source = blankSource('at');
const closed = createDocument(legacyWorkspace, read(source), { fileName: '', source });
export const activeDocument = (): OpenDocument => legacyWorkspace.active() ?? closed;

export interface DesignerState extends DocumentState {
  readonly document?: { readonly id: string; readonly fileName: string; readonly readOnly?: boolean } | undefined;
}

export const useDesigner = create<DesignerState>(() => closed.state());
export const designer = (): DesignerState => useDesigner.getState();
const show = useDesigner.setState;
useDesigner.setState = (change: unknown) => {
  const { document, ...rest } = change as DesignerState;
  activeDocument().store.setState(document ? { id: document.id, fileName: document.fileName } : rest);
};

function follow(): void {
  const [state, old] = [activeDocument().state(), designer().document];
  const { id, fileName, isReadOnly: readOnly } = state;
  const isSame = old?.id === id && old.fileName === fileName;
  const document = isSame ? old : { id, fileName, ...(readOnly && { readOnly }) };
  show({ ...state, document: legacyWorkspace.active() && document });
}

const heard: ((doc: OpenDocument) => void)[] = [];
function bridged<T>(pick: (events: DocumentEvents) => Channel<T>): Channel<T> {
  const all = createChannel<T>();
  heard.push((doc) => pick(doc.events).listen(all.emit));
  return { listen: all.listen, emit: (value) => pick(activeDocument().events).emit(value) };
}
legacyWorkspace.store.subscribe(follow);
legacyWorkspace.opening.listen((doc) => {
  doc.store.subscribe(follow);
  for (const hear of heard) hear(doc);
});

const bound =
  <Rest extends unknown[], Result>(work: (doc: OpenDocument, ...rest: Rest) => Result) =>
  (...rest: Rest): Result =>
    work(activeDocument(), ...rest);

export const sourceComing = bridged((events) => events.sourceComing);
export const revealInText = bridged((events) => events.revealInText);
export const revealOnCanvas = bridged((events) => events.revealOnCanvas);
export const dispatch = bound(dispatching.dispatch);
export const changeSource = bound(dispatching.changeSource);
export const moveCards = bound(dispatching.moveCards);
export const undo = bound(history.undo);
export const redo = bound(history.redo);
export const layOut = bound(layout.layOut);
export const makeRoomFor = bound(layout.makeRoomFor);
export const select = bound(selection.select);
export const startRenaming = bound(selection.startRenaming);
export const anchorAt = bound((doc, key: string) => elements.anchorAt(doc.state(), key));
export const spanOfElement = bound((doc, key: string) => elements.spanOfElement(doc.state(), key));
export const describeElement = bound((doc, key: string) => elements.describeElement(doc.state(), key));
export function openDocument(toOpen: DocumentToOpen): string | undefined {
  const opened = workspaces.openDocument(legacyWorkspace, toOpen);
  return isRefusal(opened) ? opened.refusal : undefined;
}
