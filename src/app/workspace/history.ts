import { read } from '@core/document/read';
import type { Source } from '@core/model/reading';
import { applyPatch, patchBetween } from '@core/document/source-patch';
import { withFolds } from '@core/diagram/folds';
import { layeredDiagram } from '@core/diagram/layers';
import { newId } from './ids';
import type { OpenDocument } from './open-document';
import { withNewCardsPlaced } from './placements';
import type { DocumentState, History, UndoStep } from './state';

const STEPS_KEPT = 1000;

/** Names one drag, one visit to a field or one burst of typing, whose changes are undone together. */
export const newGesture = (): string => newId();

// The clone frees the text: a slice of a string keeps all of that string alive.
const patchTo = (from: Source, to: Source): UndoStep['patch'] => structuredClone(patchBetween(from, to));

/** The history after `state` changes to have `source`. */
export function withStep(
  { history, reading, arrangement, selection }: DocumentState,
  source: Source,
  gesture?: string,
): History {
  const joinsLast = gesture !== undefined && gesture === history.gesture && !history.isStepClosed;
  const last = joinsLast ? history.undo.at(-1) : undefined;
  const before = last ? applyPatch(reading.source, last.patch) : reading.source;
  const step = { ...(last ?? { arrangement, selection }), patch: patchTo(source, before) };
  return { undo: [...history.undo.slice(1 - STEPS_KEPT, last ? -1 : undefined), step], redo: [], gesture };
}

/** Lets undo come back to the present text, even if it is in the middle of a burst of typing or a visit to a field. */
export const closeStep = (doc: OpenDocument): void =>
  doc.store.setState(({ history }) => ({ history: { ...history, isStepClosed: true } }));

function travel(doc: OpenDocument, from: 'undo' | 'redo', to: 'undo' | 'redo'): void {
  const state = doc.state();
  const { history, arrangement, selection } = state;
  const step = history[from].at(-1);
  if (!step) return;
  const source = applyPatch(state.reading.source, step.patch);
  doc.events.sourceComing.emit(source);
  const reading = read(source, state.reading);
  const topology = reading.unreadable ? state.topology : reading.topology;
  const diagram = withFolds(layeredDiagram(topology, state.layers), step.arrangement.positions);
  const back = { patch: patchTo(source, state.reading.source), arrangement, selection };
  doc.store.setState({
    reading,
    topology,
    diagram,
    arrangement: withNewCardsPlaced(diagram, step.arrangement),
    selection: step.selection,
    renaming: undefined,
    history: { undo: [], redo: [], [from]: history[from].slice(0, -1), [to]: [...history[to], back] },
  });
  doc.events.historyTravelled.emit(state);
}

export const undo = (doc: OpenDocument): void => travel(doc, 'undo', 'redo');
export const redo = (doc: OpenDocument): void => travel(doc, 'redo', 'undo');
