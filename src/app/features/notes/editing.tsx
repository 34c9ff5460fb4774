import { addFreeNote, renameFrame, setFrame, setNote } from '@core/commands/notes';
import { boxAround, centreOf } from '@core/diagram/geometry';
import { frameKey, frameTitleOf, STICKY } from '@core/diagram/notes';
import { edgeAt, nodeAt } from '@core/model/lookup';
import type { ElementKey, Topology } from '@core/model/model';
import { freshKey } from '@core/model/keys';
import { framesIn, freeNoteAt, tidyNote, tidyTitle } from '@core/model/notes';
import { showDialog } from '../../ui/dialogs';
import { dispatch } from '../../workspace/dispatch';
import { isFolded, toggleFold } from '../../workspace/folds';
import { newGesture } from '../../workspace/history';
import type { OpenDocument } from '../../workspace/open-document';
import { select } from '../../workspace/selection';
import type { DocumentState } from '../../workspace/state';
import { visibleArea } from '../canvas/viewport';
import { WordsDialog } from './WordsDialog';

/** The note of a node or an edge, which may be empty, or the text of a free note. Anything else can have none. */
export function noteAt(topology: Topology, key: ElementKey): string | undefined {
  const element = nodeAt(topology, key) ?? edgeAt(topology, key);
  return element ? (element.note ?? '') : freeNoteAt(topology, key)?.text;
}

/** The one frame that the selection is in, or is the folded card of. */
export function selectedFrame({ selection, topology }: DocumentState): string | undefined {
  const titles = new Set(selection.flatMap((key) => frameTitleOf(key) ?? nodeAt(topology, key)?.frame ?? []));
  return titles.size === 1 ? [...titles][0] : undefined;
}

const HOW = 'Enter saves it, and Shift+Enter starts a new line.';

export function editNote(doc: OpenDocument, key: ElementKey): void {
  const { topology } = doc.state();
  const [node, edge] = [nodeAt(topology, key), edgeAt(topology, key)];
  showDialog((close) => (
    <WordsDialog
      isNote
      title={node ? `Note on ${node.name}` : edge ? `Note on ${edge.from} → ${edge.to}` : 'Note'}
      description={`${HOW} An empty note is removed.`}
      label="Note"
      text={noteAt(topology, key) ?? ''}
      onSave={(text) => dispatch(doc, setNote(key, text), { quiet: true })}
      onClose={close}
    />
  ));
}

export function askForFreeNote(doc: OpenDocument): void {
  function add(text: string): string | undefined {
    if (tidyNote(text) === undefined) return undefined;
    const [key, place] = [
      freshKey(),
      boxAround(centreOf(visibleArea(doc)), { width: STICKY.width, height: STICKY.rowHeight }),
    ];
    return dispatch(doc, addFreeNote(text, key), { quiet: true, positions: new Map([[key, place]]) });
  }
  showDialog((close) => (
    <WordsDialog isNote title="New note" description={HOW} label="Note" text="" onSave={add} onClose={close} />
  ));
}

/** A frame that is gone may have left its position behind, and a new one of that name must not start folded. */
function forgetFold(doc: OpenDocument, title: string | undefined): void {
  const { topology, arrangement } = doc.state();
  if (title === undefined || framesIn(topology).has(title)) return;
  const positions = new Map(arrangement.positions);
  if (positions.delete(frameKey(title))) doc.store.setState({ arrangement: { ...arrangement, positions } });
}

export function putInFrame(
  doc: OpenDocument,
  keys: readonly ElementKey[],
  title: string | undefined,
): string | undefined {
  forgetFold(doc, title && tidyTitle(title));
  return dispatch(doc, setFrame(keys, title), { quiet: true });
}

export function askForFrame(doc: OpenDocument): void {
  const { selection } = doc.state();
  showDialog((close) => (
    <WordsDialog
      title="Put in a frame"
      description="Name a new frame, or one that is there already."
      label="Frame name"
      text=""
      onSave={(title) => putInFrame(doc, selection, title)}
      onClose={close}
    />
  ));
}

/** A folded frame is known by its name, so it is opened for the change and folded again, all in one step. */
export function renameFrameTo(doc: OpenDocument, from: string, to: string): string | undefined {
  const tried = renameFrame(from, to)(doc.state().topology);
  if ('refusal' in tried) return tried.refusal;
  const [gesture, title = from] = [newGesture(), tidyTitle(to)];
  if (title === from) return undefined;
  const wasFolded = isFolded(doc.state(), frameKey(from));
  forgetFold(doc, title);
  if (wasFolded) toggleFold(doc, frameKey(from), gesture);
  const refusal = dispatch(doc, renameFrame(from, to), { quiet: true, gesture });
  if (wasFolded) toggleFold(doc, frameKey(refusal === undefined ? title : from), gesture);
  return refusal;
}

export function askForFrameName(doc: OpenDocument, title: string): void {
  showDialog((close) => (
    <WordsDialog
      title="Rename the frame"
      description="The name is written above each of its nodes."
      label="Frame name"
      text={title}
      onSave={(to) => renameFrameTo(doc, title, to)}
      onClose={close}
    />
  ));
}

/** Its nodes stay. */
export function removeFrame(doc: OpenDocument, title: string): void {
  const gesture = newGesture();
  const members = (framesIn(doc.state().topology).get(title) ?? []).map(({ key }) => key);
  if (isFolded(doc.state(), frameKey(title))) toggleFold(doc, frameKey(title), gesture);
  dispatch(doc, setFrame(members, undefined), { gesture });
}

/** Selects an element, and opens the frames that hide it. */
export function goToNoted(doc: OpenDocument, key: ElementKey, ends: readonly (string | undefined)[]): void {
  for (const title of ends)
    if (title !== undefined && isFolded(doc.state(), frameKey(title))) toggleFold(doc, frameKey(title));
  select(doc, [key]);
}
