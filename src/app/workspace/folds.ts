import { boxesOf } from '@core/diagram/arrangement';
import { withFolds } from '@core/diagram/folds';
import { boundsOf, boxAround, centreOf, type Point } from '@core/diagram/geometry';
import { layeredDiagram } from '@core/diagram/layers';
import { clearedOfOthers } from '@core/diagram/room';
import type { ElementKey } from '@core/model/model';
import { withStep } from './history';
import type { OpenDocument } from './open-document';
import { withNewCardsPlaced, withPositions } from './placements';
import type { DocumentState } from './state';

export const isFolded = ({ arrangement }: DocumentState, frame: ElementKey): boolean =>
  arrangement.positions.has(frame);

/** The selection, with the nodes of each folded frame in the place of its card. */
export function selectedWithinFolds({ selection, diagram }: DocumentState): ElementKey[] {
  const folded = new Map(diagram.cards.flatMap(({ key, members }) => (members ? [[key, members] as const] : [])));
  return selection.flatMap((key) => folded.get(key)?.map((member) => member.key) ?? key);
}

/**
 * Folds a frame into one card in the middle of its nodes, or spreads them around that card again. It works in a
 * shared document too, where it is no step in the history.
 */
export function toggleFold(doc: OpenDocument, frame: ElementKey, gesture?: string): void {
  const state = doc.state();
  const whole = layeredDiagram(state.topology, state.layers);
  const members = whole.frames?.find(({ key }) => key === frame)?.members;
  if (!members) return;
  const isFolding = !isFolded(state, frame);
  const positions = new Map(state.arrangement.positions);
  positions.delete(frame);
  const diagram = withFolds(whole, isFolding ? new Map<ElementKey, unknown>(positions).set(frame, true) : positions);
  const allBoxes = boxesOf(whole, positions);
  const boxes = members.flatMap((key) => (allBoxes.has(key) ? [{ key, ...allBoxes.get(key) }] : []));
  const bounds = boundsOf(members.flatMap((key) => allBoxes.get(key) ?? []));
  const card = (isFolding ? diagram : state.diagram).cards.find(({ key }) => key === frame);
  const middle = bounds && card && boxAround(centreOf(bounds), card);
  const place = state.arrangement.positions.get(frame);
  const shift =
    middle && place ? { x: place.x - Math.round(middle.x), y: place.y - Math.round(middle.y) } : { x: 0, y: 0 };
  const moves: [ElementKey, Point][] = isFolding
    ? [[frame, middle ?? { x: 0, y: 0 }]]
    : boxes.map(({ key, x = 0, y = 0 }) => [key, { x: x + shift.x, y: y + shift.y }]);
  const moved = withPositions({ ...state.arrangement, positions }, moves);
  const shown = isFolding ? [frame] : members;
  const apart = withPositions(moved, clearedOfOthers(new Set(shown), diagram, moved.positions));
  const drawn = new Set([...diagram.cards, ...diagram.lines].map(({ key }) => key));
  const staying = state.selection.filter((key) => drawn.has(key));
  doc.store.setState({
    diagram,
    arrangement: withNewCardsPlaced(diagram, apart),
    selection: staying.length < state.selection.length ? shown : staying,
    history: state.isReadOnly ? state.history : withStep(state, state.reading.source, gesture),
  });
}
