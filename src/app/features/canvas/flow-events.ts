import type { ReactFlowProps } from '@xyflow/react';
import type { MouseEvent as ReactMouseEvent } from 'react';
import { anchoredGate, placeGateOnEdge } from '@core/commands/edges';
import { boundsOf, centreOf, type Point } from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import { dispatch, moveCards, makeRoomFor, select, startRenaming, designer } from '../../workspace/legacy';
import { newGesture } from '../../workspace/history';
import { drawnCard, useDragged, type CardNode, type LineEdge } from './elements';
import { aimAt, finishConnection, useDropTarget } from './gestures';
import { cardAt, cardsIn, currentScene, edgeAtPoint, lineAt } from './scene';
import { attachFlow, currentZoom, onViewportChange, toCanvas } from './viewport';

/** The state of the gesture under way. */
let isDragging = false;
let isAdding = false;
let pressedAt: Point = { x: 0, y: 0 };
let connection: { start: Point; hasLeft: boolean } | undefined;

const pointerOf = (event: MouseEvent | TouchEvent): Point =>
  toCanvas('changedTouches' in event ? (event.changedTouches[0] ?? { clientX: 0, clientY: 0 }) : event);

function noteModifiers({ shiftKey, ctrlKey, metaKey }: Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>): void {
  isAdding = shiftKey || ctrlKey || metaKey;
}

/** React Flow can only unselect what it draws, so a plain click starts the selection afresh. */
function changeSelection(changes: readonly { key: ElementKey | undefined; selected: boolean }[]): void {
  if (changes.length === 0) return;
  const startsAfresh = !isAdding && changes.some(({ selected }) => selected);
  const keys = new Set(startsAfresh ? [] : designer().selection.filter((key) => !key.startsWith('schema')));
  for (const { key, selected } of changes) if (key !== undefined) keys[selected ? 'add' : 'delete'](key);
  select([...keys], 'canvas');
}

/** Moves the selection as far as the first of `moved`, since React Flow moves only the cards that it draws. */
function moveSelection(moved: ReadonlyMap<ElementKey, Point>, gesture: string): void {
  const { selection, arrangement } = designer();
  const [first] = moved;
  const old = first && arrangement.positions.get(first[0]);
  if (!old) return;
  const others = (selection.includes(first[0]) ? selection : []).flatMap((key) => {
    const place = arrangement.positions.get(key);
    return place ? [[key, { x: place.x + first[1].x - old.x, y: place.y + first[1].y - old.y }] as const] : [];
  });
  moveCards([...others, ...moved], gesture);
}

function drop(): void {
  const [gesture, moved, edge] = [newGesture(), useDragged.getState(), useDropTarget.getState().key];
  const [gate] = moved.keys();
  isDragging = false;
  moveSelection(moved, gesture);
  useDragged.setState(new Map(), true);
  if (edge !== undefined && gate !== undefined && dispatch(placeGateOnEdge(gate, edge), { gesture }) === undefined)
    makeRoomFor(gate);
  aimAt(undefined);
}

function followConnection(event: MouseEvent): void {
  const point = toCanvas(event);
  if (connection && Math.hypot(point.x - connection.start.x, point.y - connection.start.y) > 20)
    connection.hasLeft = true;
  if (connection?.hasLeft) aimAt(cardAt(point)?.key);
}

/** The card or line under the pointer. It goes by geometry, since what is only painted is no element of the page. */
export function elementUnder(event: ReactMouseEvent): ElementKey | undefined {
  const [point, reach] = [toCanvas(event), 5 / currentZoom()];
  return (cardAt(point, reach) ?? lineAt(point, reach))?.key;
}

/** React Flow's gestures, as changes to the store. */
export const FLOW_EVENTS: ReactFlowProps<CardNode, LineEdge> = {
  onInit: attachFlow,
  onViewportChange,
  onKeyDownCapture: noteModifiers,
  onPointerDownCapture(event) {
    noteModifiers(event);
    pressedAt = toCanvas(event);
  },
  onNodesChange(changes) {
    changeSelection(changes.getByType('select').map(({ id, selected }) => ({ key: drawnCard(id)?.key, selected })));
    const moved = new Map<ElementKey, Point>();
    for (const { id, position } of changes.getByType('position')) {
      const card = drawnCard(id);
      if (card && position) moved.set(card.key, { x: Math.round(position.x), y: Math.round(position.y) });
    }
    if (moved.size === 0) return;
    // Without a drag it is the arrow keys, whose steps are undone together.
    if (isDragging) useDragged.setState(moved, true);
    else moveSelection(moved, `nudge ${designer().selectionCount}`);
  },
  onEdgesChange: (changes) =>
    changeSelection(changes.getByType('select').map(({ id, selected }) => ({ key: id, selected }))),
  onPaneClick(event) {
    const key = currentScene().isLarge ? elementUnder(event) : undefined;
    // After React Flow has cleared its own selection.
    queueMicrotask(() => select(key === undefined ? [] : [key]));
  },
  onSelectionEnd(event) {
    const area = boundsOf([pressedAt, toCanvas(event)].map((point) => ({ ...point, width: 0, height: 0 })));
    if (area && currentScene().isLarge)
      select(
        cardsIn(currentScene(), area).map(({ key }) => key),
        'canvas',
      );
  },
  onNodeDoubleClick(_, { data: { card } }) {
    if (card.kind !== 'missing' && card.kind !== 'orchestrator') startRenaming(card.key);
  },
  onNodeDragStart: () => void (isDragging = true),
  onNodeDrag(_, { position, data: { card } }, nodes) {
    const isLoneGate = nodes.length === 1 && anchoredGate(designer().topology, card.name);
    aimAt(isLoneGate ? edgeAtPoint(centreOf({ ...card, ...position }), card.key) : undefined);
  },
  onNodeDragStop: drop,
  onSelectionDragStart: () => void (isDragging = true),
  onSelectionDragStop: drop,
  onConnectStart(event) {
    connection = { start: pointerOf(event), hasLeft: 'changedTouches' in event };
    window.addEventListener('mousemove', followConnection);
  },
  onConnectEnd(event, { fromNode, fromHandle }) {
    window.removeEventListener('mousemove', followConnection);
    aimAt(undefined);
    const card = drawnCard(fromNode?.id ?? '');
    const endsOnCanvas = event.target instanceof Element && event.target.closest('.react-flow');
    // A click on a handle is no self-loop.
    if (card && fromHandle && connection?.hasLeft && endsOnCanvas)
      finishConnection(card.name, fromHandle.type, pointerOf(event));
    connection = undefined;
  },
};
