import type { Direction } from '@core/diagram/geometry';
import { followCards } from '@core/diagram/placement';
import { withRoomFor } from '@core/diagram/room';
import type { ElementKey } from '@core/model/model';
import { notify } from '../ui/notices';
import { elkLayout } from './workers/elk';
import { revealOnCanvas } from './events';
import { withStep } from './history';
import { withNewCardsPlaced, withPositions } from './placements';
import { designer, useDesigner } from './state';

let latestRequest = 0;

/** Lays the whole diagram out anew. The user may go on editing meanwhile. */
export async function layOut({
  direction,
  undoable = true,
}: { direction?: Direction; undoable?: boolean } = {}): Promise<void> {
  const request = ++latestRequest;
  const { diagram, arrangement, document } = designer();
  useDesigner.setState({ isLayingOut: true });
  try {
    const { autoLayout } = await import('@core/diagram/auto-layout');
    const layout = await autoLayout(diagram, direction ?? arrangement.direction, elkLayout);
    const state = designer();
    if (request !== latestRequest || state.document?.id !== document?.id) return;
    const keys = followCards(diagram.cards, state.diagram.cards);
    const points = [...layout.positions].map(([key, point]) => [keys.get(key) ?? key, point] as const);
    useDesigner.setState({
      arrangement: { ...layout, positions: withPositions(state.arrangement, points).positions },
      history: undoable ? withStep(state, state.reading.source) : state.history,
    });
    revealOnCanvas.emit(undefined);
  } catch (error) {
    useDesigner.setState((state) => ({ arrangement: withNewCardsPlaced(state.diagram, state.arrangement) }));
    notify(`The automatic layout failed, so the nodes stay where they are. ${String(error)}`, 'error');
  } finally {
    if (request === latestRequest) useDesigner.setState({ isLayingOut: false });
  }
}

/** For a gate that was just put on an edge. It is part of that undo step. */
export function makeRoomFor(gate: ElementKey): void {
  useDesigner.setState(({ diagram, arrangement }) => ({ arrangement: withRoomFor(gate, diagram, arrangement) }));
}
