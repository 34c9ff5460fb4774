import { create } from 'zustand';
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
import { dispatch, revealOnCanvas, makeRoomFor, startRenaming, designer } from '../../workspace/legacy';
import { showDialogFrom } from '../../ui/dialogs';
import { cardAt, currentScene, edgeAtPoint } from './scene';
import { visibleArea } from './viewport';

/** The card or edge that would take what is being dragged. */
export const useDropTarget = create<{ key?: ElementKey }>(() => ({}));

export function aimAt(key: ElementKey | undefined): void {
  if (useDropTarget.getState().key !== key) useDropTarget.setState({ key });
}

export function createNode(
  kind: NodeKind,
  at: Point,
  wire?: (key: ElementKey, name: string) => Command,
  isOnEdge = kind === 'gate',
): void {
  const key = freshKey();
  const name = newNodeName(designer().topology, kind);
  const selectIt: Command = (topology) => ({ topology, select: [key] });
  const command = sequence(addNode(kind, { key, name }), ...(wire ? [wire(key, name)] : []), selectIt);
  if (dispatch(command, { positions: new Map([[key, at]]) }) !== undefined) return;
  const [created] = designer().selection;
  if (isOnEdge && wire && created) makeRoomFor(created);
  if (kind !== 'orchestrator') startRenaming(created);
  revealOnCanvas.emit(created);
}

export function dropNode(kind: NodeKind, centre: Point): void {
  const edge = kind === 'gate' ? edgeAtPoint(centre) : undefined;
  createNode(
    kind,
    boxAround(centre, cardSize(kind)),
    edge === undefined ? undefined : (key) => placeGateOnEdge(key, edge),
  );
}

/** After the selected card, else in the upper part of the view, and clear of other cards. */
function placeFor(kind: NodeKind): Point {
  const {
    boxes,
    arrangement: { direction },
  } = currentScene();
  const [view, size] = [visibleArea(), cardSize(kind)];
  const last = boxes.get(designer().selection[0] ?? '') ?? [...boxes.values()].findLast((box) => overlaps(box, view));
  const start =
    direction === 'down'
      ? { x: centreOf(view).x, y: view.y + view.height / 5 }
      : { x: view.x + view.width / 4, y: centreOf(view).y };
  const wanted: Box = last ? boxNextTo(last, size, direction) : boxAround(start, size);
  return freePlace(wanted, new BoxIndex(boxes.values()), direction);
}

/** A gate goes on the selected edge. */
export function addNodeInView(kind: NodeKind): void {
  const edge = kind === 'gate' ? edgeAt(designer().topology, designer().selection[0] ?? '') : undefined;
  const line = edge && boundsOf(segmentsOf(currentScene().routes.get(edge.key)?.points ?? []));
  const at = line ? boxAround(centreOf(line), cardSize(kind)) : placeFor(kind);
  createNode(kind, at, edge && ((key) => placeGateOnEdge(key, edge.key)));
}

export function addAgentAfter(name: string): void {
  createNode('agent', placeFor('agent'), (_, created) => connect(name, created));
}

/** Makes the change at once, unless it closes a loop: then it first asks how often the loop may run. */
function withBound(
  from: string,
  to: string,
  ignored: ElementKey | undefined,
  commandFor: (bound: { max?: number }) => Command,
): void {
  const { topology } = designer();
  function addLoop(max?: number): void {
    // The way back runs around the cards, and so often outside the view.
    if (dispatch(commandFor({ max })) === undefined) revealOnCanvas.emit(designer().selection[0] ?? '');
  }
  const isGateLine = anchoredGate(topology, from) ?? anchoredGate(topology, to);
  if (isGateLine || !closesLoop(topology, from, to, ignored)) dispatch(commandFor({}));
  else
    showDialogFrom(import('./LoopDialog'), ({ LoopDialog }, close) => (
      <LoopDialog from={from} to={to} onClose={close} onChoose={addLoop} />
    ));
}

export function connectNames(from: string, to: string): void {
  withBound(from, to, undefined, (bound) => connect(from, to, bound));
}

/** Ends a line that was drawn from a card's handle. On empty canvas it makes the agent at its other end. */
export function finishConnection(name: string, handle: 'source' | 'target', at: Point): void {
  const ends = (other: string): [string, string] => (handle === 'source' ? [name, other] : [other, name]);
  const card = cardAt(at);
  if (!card) return createNode('agent', boxAround(at, cardSize('agent')), (_, created) => connect(...ends(created)));
  connectNames(...ends(card.name));
}

export function moveEdgeEnd(edge: Edge, end: 'from' | 'to', name: string): void {
  const [from, to] = end === 'from' ? [name, edge.to] : [edge.from, name];
  if (edge.max === undefined) withBound(from, to, edge.key, (bound) => updateEdge(edge.key, { from, to, ...bound }));
  else dispatch(updateEdge(edge.key, { from, to }));
}

/** Ends the drag of one end of a line. On empty canvas the line stays as it was. */
export function reconnect(line: Line, end: 'from' | 'to', at: Point): void {
  const { topology } = designer();
  const [card, edge] = [cardAt(at), edgeAt(topology, line.key)];
  if (!card || card.key === (end === 'from' ? line.source : line.target)) return;
  if (line.anchor) dispatch(anchorGate(line.anchor.gate, line.anchor.side, card.name, line.anchor.name));
  else if (anchoredGate(topology, card.name)) dispatch(placeGateOnEdge(card.key, line.key));
  else if (edge) moveEdgeEnd(edge, end, card.name);
}
