import type { ReactFlowProps } from '@xyflow/react';
import { anchoredGate, placeGateOnEdge } from '@core/commands/edges';
import { centreOf, type Point } from '@core/layout/geometry';
import type { ElementKey } from '@core/topology/model';
import { dispatch, moveCards } from '../store/dispatch';
import { newGesture } from '../store/history';
import { select, startRenaming } from '../store/selection';
import { designer } from '../store/state';
import { selectElements, type CardNode, type LinkEdge } from './elements';
import { cardAt, edgeAtPoint } from './geometry';
import { aimAt, finishConnection, useDropTarget } from './gestures';
import { toCanvas } from './viewport';

let drag: string | undefined;
let connection: { start: Point; hasLeft: boolean } | undefined;

const cardsById = (): Map<string, CardNode['data']['card']> =>
  new Map(selectElements(designer()).nodes.map(({ id, data }) => [id, data.card]));
const pointerOf = (event: MouseEvent | TouchEvent): Point =>
  toCanvas('changedTouches' in event ? (event.changedTouches[0] ?? { clientX: 0, clientY: 0 }) : event);

function changeSelection(changes: readonly { key: ElementKey | undefined; selected: boolean }[]): void {
  if (changes.length === 0) return;
  const keys = new Set(designer().selection.filter((key) => !key.startsWith('schema')));
  for (const { key, selected } of changes) if (key !== undefined) keys[selected ? 'add' : 'delete'](key);
  select([...keys], 'canvas');
}

function followConnection(event: MouseEvent): void {
  const point = toCanvas(event);
  if (connection && Math.hypot(point.x - connection.start.x, point.y - connection.start.y) > 20)
    connection.hasLeft = true;
  if (connection?.hasLeft) aimAt(cardAt(point)?.key);
}

/** React Flow's gestures, as changes to the store. */
export const FLOW_EVENTS: ReactFlowProps<CardNode, LinkEdge> = {
  onNodesChange(changes) {
    const [selections, moves] = [changes.getByType('select'), changes.getByType('position')];
    if (selections.length + moves.length === 0) return;
    const cards = cardsById();
    changeSelection(selections.map(({ id, selected }) => ({ key: cards.get(id)?.key, selected })));
    const points = moves.flatMap(({ id, position }) => {
      const card = cards.get(id);
      return card && position ? [[card.key, position] as const] : [];
    });
    // Without a drag it is the arrow keys, whose steps are undone together.
    moveCards(points, drag ?? `nudge ${designer().selectionCount}`);
  },
  onEdgesChange: (changes) =>
    changeSelection(changes.getByType('select').map(({ id, selected }) => ({ key: id, selected }))),
  onPaneClick: () => select([], 'canvas'),
  onNodeDoubleClick(_, { data: { card } }) {
    if (card.kind !== 'missing' && card.kind !== 'orchestrator') startRenaming(card.key);
  },
  onNodeDragStart: () => void (drag = newGesture()),
  onNodeDrag(_, { position, data: { card } }, nodes) {
    const isLoneGate = nodes.length === 1 && anchoredGate(designer().topology, card.name);
    aimAt(isLoneGate ? edgeAtPoint(centreOf({ ...card, ...position }), card.key) : undefined);
  },
  onNodeDragStop(_, { data: { card } }) {
    const edge = useDropTarget.getState().key;
    if (edge !== undefined) dispatch(placeGateOnEdge(card.key, edge), { gesture: drag });
    aimAt(undefined);
    drag = undefined;
  },
  onSelectionDragStart: () => void (drag = newGesture()),
  onSelectionDragStop: () => void (drag = undefined),
  onConnectStart(event) {
    connection = { start: pointerOf(event), hasLeft: 'changedTouches' in event };
    window.addEventListener('mousemove', followConnection);
  },
  onConnectEnd(event, { fromNode, fromHandle }) {
    window.removeEventListener('mousemove', followConnection);
    aimAt(undefined);
    const card = cardsById().get(fromNode?.id ?? '');
    const endsOnCanvas = event.target instanceof Element && event.target.closest('.react-flow');
    // A click on a handle is no self-loop.
    if (card && fromHandle && connection?.hasLeft && endsOnCanvas)
      finishConnection(card.name, fromHandle.type, pointerOf(event));
    connection = undefined;
  },
};
