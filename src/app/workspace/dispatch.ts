import { applyCommand } from '@core/document/apply-command';
import { isRefusal, refuse, type Command } from '@core/model/command';
import { read } from '@core/document/read';
import type { Reading, Source } from '@core/model/reading';
import { isSameSource } from '@core/document/source-patch';
import type { Diagram } from '@core/diagram/diagram';
import { withFolds } from '@core/diagram/folds';
import { followSatellites, layeredDiagram, satelliteAt, tieAt } from '@core/diagram/layers';
import type { Point } from '@core/diagram/geometry';
import { followCards } from '@core/diagram/placement';
import { schemaAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { withCommentsFollowing } from '@core/review/renames';
import { anchorAt } from './elements';
import { withStep } from './history';
import { layOut } from './layout';
import { withKeysChanged, withNewCardsPlaced, withPositions, withCardsApart } from './placements';
import type { OpenDocument } from './open-document';

export interface ChangeOptions {
  /** From `newGesture`. Changes that follow each other with the same gesture are one undo step. */
  readonly gesture?: string;
  /** False for a change from outside, whose caller rewrites the history itself. */
  readonly undoable?: boolean;
  /** The caller shows a refusal itself. */
  readonly quiet?: boolean;
}

export interface TextOptions extends ChangeOptions {
  /** The text as read, if the caller has read it already. */
  readonly reading?: Reading;
}

export interface DispatchOptions extends ChangeOptions {
  /** Where to put nodes, by the keys that the command gives them. */
  readonly positions?: ReadonlyMap<ElementKey, Point>;
}

interface Commit extends DispatchOptions {
  readonly keysFor: (diagram: Diagram) => ReadonlyMap<ElementKey, ElementKey>;
  readonly select?: readonly ElementKey[];
}

const READ_ONLY = 'A shared document is read-only. Choose "Edit a copy" to change it.';

function commit(
  doc: OpenDocument,
  reading: Reading,
  { keysFor, gesture, undoable = true, positions = new Map(), select }: Commit,
): void {
  const state = doc.state();
  const topology = reading.unreadable ? state.topology : reading.topology;
  const diagram = reading.unreadable
    ? state.diagram
    : withFolds(layeredDiagram(topology, state.layers), state.arrangement.positions);
  const keys = new Map([...keysFor(diagram), ...followSatellites(state.topology, topology)]);
  const follow = (key: ElementKey): ElementKey => keys.get(key) ?? key;
  const kept = withPositions(
    withKeysChanged(state.arrangement, keys),
    [...positions].map(([key, point]) => [follow(key), point]),
  );
  // The line of a gate goes when the name at its end is retyped. The gate stays selected, and so its form stays open.
  // So does the node whose field made a relation.
  const isDrawn = (key: ElementKey): boolean => diagram.lines.some((line) => line.key === key);
  const lasting = state.selection.map((key) => {
    const owner =
      state.selection.length === 1
        ? (anchorAt(state, key)?.gate ?? tieAt(state.topology, key)?.causes[0]?.at.key)
        : undefined;
    return owner === undefined || isDrawn(key) ? key : owner;
  });
  const followed = new Set(lasting.map(follow));
  const shown = new Set([...diagram.cards, ...diagram.lines].map(({ key }) => key).filter((key) => followed.has(key)));
  doc.store.setState({
    reading,
    topology,
    diagram,
    arrangement: withNewCardsPlaced(
      diagram,
      withCardsApart(state.diagram, diagram, follow, kept, [...positions.keys()]),
    ),
    selection:
      select ??
      [...followed].filter((key) => shown.has(key) || (schemaAt(topology, key) ?? satelliteAt(topology, key))),
    selectionCount: state.selectionCount + (select ? 1 : 0),
    renaming: state.renaming && follow(state.renaming),
    history: undoable ? withStep(state, reading.source, gesture) : state.history,
  });
  const isAllNew = diagram.cards.length > 2 && !diagram.cards.some(({ key }) => kept.positions.has(key));
  if (isAllNew) void layOut(doc, { undoable: false });
  else if (state.reading.unreadable && state.diagram.cards.length === 0) doc.events.revealOnCanvas.emit(undefined);
}

/** Runs a command on the document as it is now. Returns the reason if it was refused. */
export function dispatch(doc: OpenDocument, command: Command, options: DispatchOptions = {}): string | undefined {
  const { reading: before, fileName } = doc.state();
  const takesComments = before.topology.language.files.takesComments(fileName);
  const result = doc.state().isReadOnly ? refuse(READ_ONLY) : applyCommand(before, command, { takesComments });
  if (isRefusal(result)) {
    if (!options.quiet) doc.workspace.needs.notify(result.refusal, 'error');
    return result.refusal;
  }
  if (isSameSource(before.source, result.reading.source)) return undefined;
  commit(doc, result.reading, { ...options, keysFor: () => result.keys, select: result.select });
  if (result.notice !== undefined) doc.workspace.needs.notify(result.notice);
  if (result.select?.length === 1) doc.events.revealInText.emit({ key: result.select[0] });
  return undefined;
}

/** A name that the user types over takes its comments along, in the same undo step. */
function withTypedRenamesInComments(doc: OpenDocument, reading: Reading): Reading {
  const { reading: before, topology } = doc.state();
  if (reading.unreadable || reading.source.review !== before.source.review) return reading;
  const source = withCommentsFollowing(reading.source, topology, reading.topology);
  return source === reading.source ? reading : read(source, reading);
}

/** Takes new text, from typing or from anything else that works on text. Returns the reason if it was refused. */
export function changeSource(doc: OpenDocument, source: Source, options: TextOptions = {}): string | undefined {
  const { reading: before, diagram } = doc.state();
  if (isSameSource(before.source, source)) return undefined;
  if (doc.state().isReadOnly) {
    if (!options.quiet) doc.workspace.needs.notify(READ_ONLY, 'error');
    return READ_ONLY;
  }
  doc.events.sourceComing.emit(source);
  const reading = options.reading ?? read(source, before);
  const limit = reading.findings.find(({ rule }) => rule === 'limit');
  if (limit) {
    if (!options.quiet) doc.workspace.needs.notify(`${limit.message} The document is unchanged.`, 'error');
    return limit.message;
  }
  const followed = options.undoable === false ? reading : withTypedRenamesInComments(doc, reading);
  commit(doc, followed, { ...options, keysFor: ({ cards }) => followCards(diagram.cards, cards) });
  return undefined;
}

export function moveCards(doc: OpenDocument, points: Iterable<readonly [ElementKey, Point]>, gesture?: string): void {
  const state = doc.state();
  const arrangement = withPositions(state.arrangement, points);
  if (arrangement === state.arrangement || state.isReadOnly) return;
  doc.store.setState({ arrangement, history: withStep(state, state.reading.source, gesture) });
}
