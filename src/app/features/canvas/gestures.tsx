import { sequence, type Command } from '@core/model/command';
import { anchoredGate, anchorGate, closesLoop, connect, placeGateOnEdge, updateEdge } from '@core/commands/edges';
import { addNode, newNodeName } from '@core/commands/nodes';
import { cardSize, type Line } from '@core/diagram/diagram';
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
import { boxNextTo, freePlace } from '@core/diagram/placement';
import { freshKey } from '@core/model/keys';
import { edgeAt } from '@core/model/lookup';
import type { Edge, ElementKey, NodeKind } from '@core/model/model';
import { dispatch } from '../../workspace/dispatch';
import { makeRoomFor } from '../../workspace/layout';
import type { OpenDocument } from '../../workspace/open-document';
import { startRenaming } from '../../workspace/selection';
import { showDialog } from '../../ui/dialogs';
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
  createNode(doc, 'agent', placeFor(doc, 'agent'), (_, created) => connect(name, created));
}

/** Makes the change at once, unless it closes a loop: then it first asks how often the loop may run. */
function withBound(
  doc: OpenDocument,
  from: string,
  to: string,
  ignored: ElementKey | undefined,
  commandFor: (bound: { max?: number }) => Command,
): void {
  const { topology } = doc.state();
  function addLoop(max?: number): void {
    // The way back runs around the cards, and so often outside the view.
    if (dispatch(doc, commandFor({ max })) === undefined)
      doc.events.revealOnCanvas.emit(doc.state().selection[0] ?? '');
  }
  const isGateLine = anchoredGate(topology, from) ?? anchoredGate(topology, to);
  if (isGateLine || !closesLoop(topology, from, to, ignored)) dispatch(doc, commandFor({}));
  else showDialog((close) => <LoopDialog from={from} to={to} onClose={close} onChoose={addLoop} />);
}

export function connectNames(doc: OpenDocument, from: string, to: string): void {
  withBound(doc, from, to, undefined, (bound) => connect(from, to, bound));
}

/** Ends a line that was drawn from a card's handle. On empty canvas it makes the agent at its other end. */
export function finishConnection(doc: OpenDocument, name: string, handle: 'source' | 'target', at: Point): void {
  const ends = (other: string): [string, string] => (handle === 'source' ? [name, other] : [other, name]);
  const card = cardAt(doc, at);
  if (!card)
    return createNode(doc, 'agent', boxAround(at, cardSize('agent')), (_, created) => connect(...ends(created)));
  connectNames(doc, ...ends(card.name));
}

export function moveEdgeEnd(doc: OpenDocument, edge: Edge, end: 'from' | 'to', name: string): void {
  const [from, to] = end === 'from' ? [name, edge.to] : [edge.from, name];
  if (edge.max === undefined)
    withBound(doc, from, to, edge.key, (bound) => updateEdge(edge.key, { from, to, ...bound }));
  else dispatch(doc, updateEdge(edge.key, { from, to }));
}

/** Ends the drag of one end of a line. On empty canvas the line stays as it was. */
export function reconnect(doc: OpenDocument, line: Line, end: 'from' | 'to', at: Point): void {
  const { topology } = doc.state();
  const [card, edge] = [cardAt(doc, at), edgeAt(topology, line.key)];
  if (!card || card.key === (end === 'from' ? line.source : line.target)) return;
  if (line.anchor) dispatch(doc, anchorGate(line.anchor.gate, line.anchor.side, card.name, line.anchor.name));
  else if (anchoredGate(topology, card.name)) dispatch(doc, placeGateOnEdge(card.key, line.key));
  else if (edge) moveEdgeEnd(doc, edge, end, card.name);
}
