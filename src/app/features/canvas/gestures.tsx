import { keepingSelection, sequence, type Command } from '@core/model/command';
import { anchorGate, placeGateOnEdge } from '@core/commands/edges';
import { addNode, newNodeName } from '@core/commands/nodes';
import { drawLine, moveLineEnd, needsBound, type DrawnLine } from '@core/commands/wiring';
import { cardSize, isSatellite, type Card, type Line } from '@core/diagram/diagram';
import {
  boundsOf,
  boxAround,
  BoxIndex,
  centreOf,
  overlaps,
  segmentsOf,
  type Box,
  type Point,
} from '@core/diagram/geometry';
import { attach } from '@core/diagram/layers/edit';
import { boxNextTo, freePlace } from '@core/diagram/placement';
import { freshKey } from '@core/model/keys';
import { edgeAt, nodeAt } from '@core/model/lookup';
import type { Edge, ElementKey, NodeKind } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import { missingName } from '../../workspace/elements';
import { makeRoomFor } from '../../workspace/layout';
import type { OpenDocument } from '../../workspace/open-document';
import { startRenaming } from '../../workspace/selection';
import { showDialog } from '../../ui/dialogs';
import { aimAt } from './drag-state';
import { LoopDialog } from './LoopDialog';
import { cardAt, currentScene, edgeAtPoint } from './scene';
import { visibleArea } from './viewport';

export function createNode(
  doc: OpenDocument,
  kind: NodeKind,
  at: Point,
  wire?: (key: ElementKey, name: string) => Command,
  isOnEdge = kind === 'gate',
): void {
  const key = freshKey();
  const name = newNodeName(doc.state().topology, kind);
  const selectIt: Command = (topology) => ({ topology, select: [key] });
  const command = sequence(addNode(kind, { key, name }), ...(wire ? [wire(key, name)] : []), selectIt);
  if (dispatch(doc, command, { positions: new Map([[key, at]]) }) !== undefined) return;
  const [created] = doc.state().selection;
  if (isOnEdge && wire && created) makeRoomFor(doc, created);
  if (kind !== 'orchestrator') startRenaming(doc, created);
  doc.events.revealOnCanvas.emit(created);
}

export function dropNode(doc: OpenDocument, kind: NodeKind, centre: Point): void {
  const edge = kind === 'gate' ? edgeAtPoint(doc, centre) : undefined;
  createNode(
    doc,
    kind,
    boxAround(centre, cardSize(kind)),
    edge === undefined ? undefined : (key) => placeGateOnEdge(key, edge),
  );
}

/** After the selected card, else in the upper part of the view, and clear of other cards. */
function placeFor(doc: OpenDocument, kind: NodeKind): Point {
  const {
    boxes,
    arrangement: { direction },
  } = currentScene(doc);
  const [view, size] = [visibleArea(doc), cardSize(kind)];
  const last = boxes.get(doc.state().selection[0] ?? '') ?? [...boxes.values()].findLast((box) => overlaps(box, view));
  const start =
    direction === 'down'
      ? { x: centreOf(view).x, y: view.y + view.height / 5 }
      : { x: view.x + view.width / 4, y: centreOf(view).y };
  const wanted: Box = last ? boxNextTo(last, size, direction) : boxAround(start, size);
  return freePlace(wanted, new BoxIndex(boxes.values()), direction);
}

/** A gate goes on the selected edge. */
export function addNodeInView(doc: OpenDocument, kind: NodeKind): void {
  const edge = kind === 'gate' ? edgeAt(doc.state().topology, doc.state().selection[0] ?? '') : undefined;
  const line = edge && boundsOf(segmentsOf(currentScene(doc).routes.get(edge.key)?.points ?? []));
  const at = line ? boxAround(centreOf(line), cardSize(kind)) : placeFor(doc, kind);
  createNode(doc, kind, at, edge && ((key) => placeGateOnEdge(key, edge.key)));
}

export function addAgentAfter(doc: OpenDocument, name: string): void {
  createNode(doc, 'agent', placeFor(doc, 'agent'), (_, created) => drawLine(name, created));
}

/** Makes the change at once, unless it closes a loop: then it first asks how often the loop may run. */
function withBound(doc: OpenDocument, { from, to }: DrawnLine, commandFor: (bound: { max?: number }) => Command): void {
  function addLoop(max?: number): void {
    // The way back runs around the cards, and so often outside the view.
    if (dispatch(doc, commandFor({ max })) === undefined)
      doc.events.revealOnCanvas.emit(doc.state().selection[0] ?? '');
  }
  if (!needsBound(doc.state().topology, commandFor({}))) dispatch(doc, commandFor({}));
  else showDialog((close) => <LoopDialog from={from} to={to} onClose={close} onChoose={addLoop} />);
}

export function connectNames(doc: OpenDocument, from: string, to: string): void {
  withBound(doc, { from, to }, (bound) => drawLine(from, to, bound));
}

/** Leads the values that `when` takes, or an edge that is there, to a node. The selection stays where it is. */
export function routeTo(doc: OpenDocument, from: string, to: string, route: { edge?: Edge; when?: string }): void {
  const { edge, when } = route;
  withBound(doc, { from, to }, (bound) =>
    keepingSelection(edge ? moveLineEnd(edge, 'to', to, bound) : drawLine(from, to, { when, ...bound })),
  );
}

/** Ends a line that was drawn from a card's handle. On empty canvas it makes the agent at its other end. */
export function finishConnection(doc: OpenDocument, start: Card, handle: 'source' | 'target', at: Point): void {
  const ends = (own: string, other: string): [string, string] => (handle === 'source' ? [own, other] : [other, own]);
  const card = cardAt(doc, at);
  const wire = (key: ElementKey, name: string): Command =>
    isSatellite(start.kind) ? attach(...ends(start.key, key)) : drawLine(...ends(start.name, name));
  if (!card) createNode(doc, 'agent', boxAround(at, cardSize('agent')), wire);
  else if (isSatellite(start.kind) || isSatellite(card.kind)) dispatch(doc, attach(...ends(start.key, card.key)));
  else connectNames(doc, ...ends(start.name, card.name));
}

function moveEnd(doc: OpenDocument, line: DrawnLine, end: 'from' | 'to', name: string): void {
  withBound(doc, { ...line, [end]: name }, (bound) => moveLineEnd(line, end, name, bound));
}

export const moveEdgeEnd: (doc: OpenDocument, edge: Edge, end: 'from' | 'to', name: string) => void = moveEnd;

/** A line by the names of the cards that it joins, which for an edge through a gate are not the edge's own ends. */
export function asDrawnLine(doc: OpenDocument, { key, source, target }: Line): DrawnLine {
  const nameOf = (card: ElementKey): string => nodeAt(doc.state().topology, card)?.name ?? missingName(card) ?? '';
  return { key, from: nameOf(source), to: nameOf(target) };
}

/** Ends the drag of one end of a line. On empty canvas the line stays as it was. */
export function reconnect(doc: OpenDocument, line: Line, end: 'from' | 'to', at: Point): void {
  // The grip goes with its line, and so never hears that the drag is over.
  aimAt(doc, undefined);
  const card = cardAt(doc, at);
  if (!card || isSatellite(card.kind) || card.key === (end === 'from' ? line.source : line.target)) return;
  if (line.kind === 'anchor' && line.anchor)
    dispatch(doc, anchorGate(line.anchor.gate, line.anchor.side, card.name, line.anchor.name));
  else moveEnd(doc, asDrawnLine(doc, line), end, card.name);
}
