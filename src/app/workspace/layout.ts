import { routeKeys } from '@core/diagram/arrangement';
import { autoLayout } from '@core/diagram/auto-layout';
import type { Direction } from '@core/diagram/geometry';
import { satelliteAt } from '@core/diagram/layers';
import { followCards } from '@core/diagram/placement';
import { withRoomFor } from '@core/diagram/room';
import type { ElementKey } from '@core/model/model';
import { withStep } from './history';
import { withNewCardsPlaced, withPositions } from './placements';
import type { OpenDocument } from './open-document';

const layoutRequests = (): { latest: number } => ({ latest: 0 });

/** Lays the whole diagram out anew, by default in the direction that fits the view. The user may go on editing meanwhile. */
export async function layOut(
  doc: OpenDocument,
  { direction, undoable = true }: { direction?: Direction; undoable?: boolean } = {},
): Promise<void> {
  const requests = doc.part(layoutRequests);
  const request = ++requests.latest;
  const { layoutEngine, notify } = doc.workspace.needs;
  const { diagram } = doc.state();
  doc.store.setState({ isLayingOut: true });
  try {
    const layout = await autoLayout(diagram, direction, layoutEngine);
    const state = doc.state();
    if (request !== requests.latest) return;
    const keys = followCards(diagram.cards, state.diagram.cards);
    const points = [...layout.positions].map(([key, point]) => [keys.get(key) ?? key, point] as const);
    // A card of a layer that is off would come back to a place in the old layout.
    const positions = new Map(withPositions(state.arrangement, points).positions);
    const drawn = new Set(state.diagram.cards.map(({ key }) => key));
    for (const key of positions.keys()) if (!drawn.has(key) && satelliteAt(state.topology, key)) positions.delete(key);
    doc.store.setState({
      arrangement: { ...layout, positions },
      history: undoable ? withStep(state, state.reading.source) : state.history,
    });
    doc.events.revealOnCanvas.emit(undefined);
  } catch (error) {
    doc.store.setState((state) => ({ arrangement: withNewCardsPlaced(state.diagram, state.arrangement) }));
    notify(`The automatic layout failed, so the nodes stay where they are. ${String(error)}`, 'error');
  } finally {
    if (request === requests.latest) doc.store.setState({ isLayingOut: false });
  }
}

/** Resolves as soon as no layout is under way. Heavy work that the picture does not need waits for the first one. */
export function whenLaidOut({ store }: OpenDocument): Promise<void> {
  return new Promise((resolve) => {
    if (!store.getState().isLayingOut) return resolve();
    const stop = store.subscribe(({ isLayingOut }) => {
      if (isLayingOut) return;
      stop();
      resolve();
    });
  });
}

/**
 * A link or a layout file holds positions alone. Where those are still the automatic layout's, laying out once more
 * gives the lines as their author saw them. No card moves.
 */
export async function recoverRoutes(doc: OpenDocument): Promise<void> {
  const { diagram, arrangement: opened } = doc.state();
  if (opened.routes.size > 0 || diagram.lines.length === 0) return;
  // Without the layout, the lines keep the routes that were searched for.
  const layout = await autoLayout(diagram, opened.direction, doc.workspace.needs.layoutEngine).catch(() => undefined);
  if (!layout || doc.state().arrangement !== opened) return;
  if (routeKeys(diagram.lines, opened.positions).some((key) => layout.routes.has(key)))
    doc.store.setState({ arrangement: { ...opened, routes: layout.routes } });
}

/** For a gate that was just put on an edge. It is part of that undo step. */
export function makeRoomFor(doc: OpenDocument, gate: ElementKey): void {
  doc.store.setState(({ diagram, arrangement }) => ({ arrangement: withRoomFor(gate, diagram, arrangement) }));
}
