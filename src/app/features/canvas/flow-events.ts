import type { ReactFlowProps } from '@xyflow/react';
import type { MouseEvent as ReactMouseEvent } from 'react';
import { joinToFlow } from '@core/commands/joints';
import { isSatellite } from '@core/diagram/diagram';
import { satelliteAt } from '@core/diagram/layers';
import { attach } from '@core/diagram/layers/edit';
import { boundsOf, centreOf, grown, overlaps, type Box, type Point } from '@core/diagram/geometry';
import { anchoredGate } from '@core/meaning/anchors';
import { nodeAt } from '@core/model/lookup';
import type { ElementKey } from '@core/model/model';
import { kindOfKey } from '@core/model/keys';
import { dispatch, moveCards } from '../../workspace/dispatch';
import { toggleFold } from '../../workspace/folds';
import { makeRoomFor } from '../../workspace/layout';
import type { OpenDocument } from '../../workspace/open-document';
import { select, startRenaming } from '../../workspace/selection';
import { pathFromTop } from '@core/document/texts';
import { placeOf } from '../../workspace/folder/around';
import { newGesture } from '../../workspace/history';
import { showAddPicker } from './AddPicker';
import { aimAt, dragStateOf, NOTHING_MOVED } from './drag-state';
import { drawnCard, drawnKeyOf, type CardNode, type LineEdge } from './elements';
import { finishConnection } from './gestures';
import { cardAt, cardsIn, currentScene, edgeAtPoint, lineAt } from './scene';
import { snapped } from './snapping';
import { spotOnLine } from './spots';
import {
  attachFlow,
  currentZoom,
  isOverDiagram,
  onViewportChange,
  showLine,
  toCanvas,
  visibleArea,
  type ScreenPoint,
} from './viewport';

const pointerOf = (event: MouseEvent | TouchEvent): ScreenPoint =>
  'changedTouches' in event ? (event.changedTouches[0] ?? { clientX: 0, clientY: 0 }) : event;

/** React Flow can only unselect what it draws, so a plain click starts the selection afresh. */
function changeSelection(
  doc: OpenDocument,
  changes: readonly { key: ElementKey | undefined; selected: boolean }[],
  isAdding: boolean,
): void {
  if (changes.length === 0) return;
  const startsAfresh = !isAdding && changes.some(({ selected }) => selected);
  const keys = new Set(startsAfresh ? [] : doc.state().selection.filter((key) => kindOfKey(key) !== 'schema'));
  for (const { key, selected } of changes) if (key !== undefined) keys[selected ? 'add' : 'delete'](key);
  select(doc, [...keys], 'canvas');
}

/** Moves the selection as far as the first of `moved`, since React Flow moves only the cards that it draws. */
function moveSelection(doc: OpenDocument, moved: ReadonlyMap<ElementKey, Point>, gesture: string): void {
  const { selection, arrangement } = doc.state();
  const [first] = moved;
  const old = first && arrangement.positions.get(first[0]);
  if (!old) return;
  const others = (selection.includes(first[0]) ? selection : []).flatMap((key) => {
    const place = arrangement.positions.get(key);
    return place ? [[key, { x: place.x + first[1].x - old.x, y: place.y + first[1].y - old.y }] as const] : [];
  });
  moveCards(doc, [...others, ...moved], gesture);
}

/** The node that a dragged store, server or the like would be connected to. */
function nodeUnder(doc: OpenDocument, point: Point): ElementKey | undefined {
  const cards = cardsIn(currentScene(doc), { ...point, width: 0, height: 0 });
  return cards.findLast(({ key }) => nodeAt(doc.state().topology, key))?.key;
}

/** A satellite that is dropped on a node is connected to it, and goes back to its own place. */
function dropOnNode(doc: OpenDocument): boolean {
  const { moved, target } = dragStateOf(doc).getState();
  const [satellite = ''] = moved.keys();
  if (target === undefined || !satelliteAt(doc.state().topology, satellite)) return false;
  dragStateOf(doc).setState({ moved: NOTHING_MOVED, target: undefined, guides: undefined });
  dispatch(doc, attach(satellite, target));
  return true;
}

function drop(doc: OpenDocument): void {
  const gesture = newGesture();
  const { moved, target: edge } = dragStateOf(doc).getState();
  const [card] = moved.keys();
  const joint = spotOnLine(doc, edge)?.joint;
  moveSelection(doc, moved, gesture);
  dragStateOf(doc).setState({ moved: NOTHING_MOVED, guides: undefined });
  if (joint && card !== undefined && dispatch(doc, joinToFlow([card], joint), { gesture }) === undefined)
    makeRoomFor(doc, card);
  aimAt(doc, undefined);
}

/** A card that no line joins yet can be dropped on an edge, and so can a gate that stands on another. */
function fitsOnEdge(doc: OpenDocument, key: ElementKey): boolean {
  const { topology, diagram } = doc.state();
  const node = nodeAt(topology, key);
  if (!node || node.kind === 'orchestrator') return false;
  return (
    anchoredGate(topology, node.name) === node ||
    !diagram.lines.some((line) => line.kind !== 'relation' && [line.source, line.target].includes(key))
  );
}

/** How near, in pixels of the screen, a card must come to the line of another to snap to it. */
const SNAP_REACH = 6;

/** The cards that stay where they are, in the view and as far around it as a drag is likely to pan. */
function boxesToSnapTo(doc: OpenDocument, dragged: readonly CardNode[]): Box[] {
  const [scene, view] = [currentScene(doc), visibleArea(doc)];
  const moving = new Set([...doc.state().selection, ...dragged.map(({ data }) => data.card.key)]);
  return cardsIn(scene, grown(view, view.width)).flatMap(({ key }) => (!moving.has(key) && scene.boxes.get(key)) || []);
}

function dragTo(doc: OpenDocument, moved: ReadonlyMap<ElementKey, Point>, others: readonly Box[]): void {
  const [scene, view] = [currentScene(doc), visibleArea(doc)];
  const boxes = [...moved].map(([key, place]) => ({ width: 0, height: 0, ...scene.boxes.get(key), ...place }));
  const inView = others.filter((box) => overlaps(box, view));
  const { shift, guides } = snapped(boxes, inView, SNAP_REACH / currentZoom(doc));
  const places = [...moved].map(([key, { x, y }]) => [key, { x: x + shift.x, y: y + shift.y }] as const);
  dragStateOf(doc).setState({ moved: new Map(places), guides });
}

/** The card or line under the pointer. It goes by geometry, since what is only painted is no element of the page. */
export function elementUnder(doc: OpenDocument, event: ReactMouseEvent): ElementKey | undefined {
  const [point, reach] = [toCanvas(doc, event), 5 / currentZoom(doc)];
  return (cardAt(doc, point, reach) ?? lineAt(doc, point, reach))?.key;
}

/** React Flow's gestures, as changes to the store. */
export function createFlowEvents(doc: OpenDocument): ReactFlowProps<CardNode, LineEdge> {
  /** What is worked out once for a drag, so that a step costs the same in any graph. */
  let drag: { others: readonly Box[]; fitsOnEdge: boolean } | undefined;
  let isAdding = false;
  let snaps = true;
  let pressedAt: Point = { x: 0, y: 0 };
  let connection: { start: Point; hasLeft: boolean } | undefined;

  function noteModifiers({ shiftKey, ctrlKey, metaKey }: Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>): void {
    isAdding = shiftKey || ctrlKey || metaKey;
  }

  function followConnection(event: MouseEvent): void {
    const point = toCanvas(doc, event);
    if (connection && Math.hypot(point.x - connection.start.x, point.y - connection.start.y) > 20)
      connection.hasLeft = true;
    if (connection?.hasLeft) aimAt(doc, cardAt(doc, point)?.key);
  }

  function startDragging(nodes: readonly CardNode[]): void {
    const fits = nodes.length === 1 && fitsOnEdge(doc, nodes[0]?.data.card.key ?? '');
    drag = { others: boxesToSnapTo(doc, nodes), fitsOnEdge: fits };
  }

  function stopDragging(): void {
    drag = undefined;
    if (!dropOnNode(doc)) drop(doc);
  }

  return {
    onInit: (flow) => attachFlow(doc, flow),
    onViewportChange: (viewport) => onViewportChange(doc, viewport),
    // React Flow pans to a card that Tab reaches, but not to a line.
    onFocus({ target }) {
      const key = drawnKeyOf(target);
      if (key !== undefined && target.matches('.react-flow__edge:focus-visible')) showLine(doc, key);
    },
    onKeyDownCapture(event) {
      noteModifiers(event);
      // Escape has cleared the selection by now, and React Flow would answer it by selecting the focused card.
      if (event.key === 'Escape' && event.target instanceof Element && event.target.matches('[data-key]'))
        event.stopPropagation();
    },
    onPointerDownCapture(event) {
      noteModifiers(event);
      pressedAt = toCanvas(doc, event);
    },
    onPointerMoveCapture: ({ altKey }) => void (snaps = !altKey),
    onDoubleClick(event) {
      const isOnGround =
        event.target instanceof Element &&
        event.target.matches('.react-flow__pane, .react-flow__edge *, .line-label, .line-label *');
      const at = toCanvas(doc, event);
      if (isOnGround && !cardAt(doc, at, 0)) showAddPicker(doc, { ...spotOnLine(doc, elementUnder(doc, event)), at });
    },
    onNodesChange(changes) {
      changeSelection(
        doc,
        changes.getByType('select').map(({ id, selected }) => ({ key: drawnCard(doc, id)?.key, selected })),
        isAdding,
      );
      const moved = new Map<ElementKey, Point>();
      for (const { id, position } of changes.getByType('position')) {
        const card = drawnCard(doc, id);
        if (card && position) moved.set(card.key, { x: Math.round(position.x), y: Math.round(position.y) });
      }
      if (moved.size === 0) return;
      // Without a drag it is the arrow keys, whose steps are undone together.
      if (drag) dragTo(doc, moved, snaps ? drag.others : []);
      else moveSelection(doc, moved, `nudge ${doc.state().selectionCount}`);
    },
    onEdgesChange: (changes) =>
      changeSelection(
        doc,
        changes.getByType('select').map(({ id, selected }) => ({ key: id, selected })),
        isAdding,
      ),
    onPaneClick(event) {
      const key = currentScene(doc).isLarge ? elementUnder(doc, event) : undefined;
      // After React Flow has cleared its own selection.
      queueMicrotask(() => select(doc, key === undefined ? [] : [key]));
    },
    onSelectionEnd(event) {
      const area = boundsOf([pressedAt, toCanvas(doc, event)].map((point) => ({ ...point, width: 0, height: 0 })));
      if (area && currentScene(doc).isLarge)
        select(
          doc,
          cardsIn(currentScene(doc), area).map(({ key }) => key),
          'canvas',
        );
    },
    // React Flow keeps a selection of several when one of them is clicked, in case the press goes on to drag them all.
    onNodeClick(_, { data: { card } }) {
      if (!isAdding && doc.state().selection.length > 1) select(doc, [card.key], 'canvas');
    },
    onNodeDoubleClick(_, { data: { card } }) {
      const opens = satelliteAt(doc.state().topology, card.key)?.opens;
      if (opens !== undefined) doc.events.fileWanted.emit({ path: pathFromTop(opens, placeOf(doc)) });
      else if (card.kind === 'frame') toggleFold(doc, card.key);
      else if (card.kind !== 'missing' && card.kind !== 'orchestrator' && !isSatellite(card.kind))
        startRenaming(doc, card.key);
    },
    onNodeDragStart: (_event, _node, nodes) => startDragging(nodes),
    onNodeDrag(event, { position, data: { card } }, nodes) {
      if (nodes.length === 1 && isSatellite(card.kind))
        return aimAt(doc, nodeUnder(doc, toCanvas(doc, pointerOf(event))));
      const fits = snaps && drag?.fitsOnEdge;
      aimAt(doc, fits ? edgeAtPoint(doc, centreOf({ ...card, ...position }), card.key) : undefined);
    },
    onNodeDragStop: stopDragging,
    onSelectionDragStart: (_, nodes) => startDragging(nodes),
    onSelectionDragStop: stopDragging,
    onConnectStart(event) {
      connection = { start: toCanvas(doc, pointerOf(event)), hasLeft: false };
      window.addEventListener('pointermove', followConnection);
    },
    onConnectEnd(event, { fromNode, fromHandle }) {
      window.removeEventListener('pointermove', followConnection);
      aimAt(doc, undefined);
      const card = drawnCard(doc, fromNode?.id ?? '');
      // A click on a handle is no self-loop.
      if (card && fromHandle && connection?.hasLeft && isOverDiagram(pointerOf(event)))
        finishConnection(doc, card, fromHandle.type, toCanvas(doc, pointerOf(event)));
      connection = undefined;
    },
  };
}
