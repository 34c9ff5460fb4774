// Aligning, distributing and tidying the selected cards. No other card moves.
import { routeKeys, boxesOf, type Route } from '@core/diagram/arrangement';
import { autoLayout } from '@core/diagram/auto-layout';
import { boundsOf, boxAround, centreOf, overlaps, type Box, type Point } from '@core/diagram/geometry';
import type { ElementKey } from '@core/model/model';
import { messageOf, notify } from '../../ui/notices';
import { moveCards } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import type { DocumentState } from '../../workspace/state';
import { clearPlace, shiftBetween, shifted } from '../canvas/blocks';
import { sceneOf } from '../canvas/scene';
import { showAll } from '../canvas/viewport';

export type Axis = 'x' | 'y';
type Boxes = ReadonlyMap<ElementKey, Box>;

const EXTENTS = { x: 'width', y: 'height' } as const;
const LEAST_GAP = 24;

export function selectedBoxes(state: DocumentState): Boxes {
  const { boxes } = sceneOf(state);
  return new Map(
    state.selection.flatMap((key) => {
      const box = boxes.get(key);
      return box ? [[key, box] as const] : [];
    }),
  );
}

const inOrderAlong = (boxes: Boxes, axis: Axis): [ElementKey, Box][] =>
  [...boxes].toSorted(([, a], [, b]) => centreOf(a)[axis] - centreOf(b)[axis]);

/** `share` is 0 for the near sides, 0.5 for the middles and 1 for the far sides. Cards that would meet move apart along the line. */
export function aligned(boxes: Boxes, axis: Axis, share: number): Boxes {
  const [bounds, extent, along] = [boundsOf(boxes.values()), EXTENTS[axis], axis === 'x' ? 'y' : 'x'] as const;
  if (!bounds) return boxes;
  let last: Box | undefined;
  return new Map(
    inOrderAlong(boxes, along).map(([key, box]) => {
      const end = last ? last[along] + last[EXTENTS[along]] : -Infinity;
      last = {
        ...box,
        [axis]: bounds[axis] + (bounds[extent] - box[extent]) * share,
        [along]: box[along] < end ? end + LEAST_GAP : box[along],
      };
      return [key, last];
    }),
  );
}

/** Equal gaps from the first card to the last, which stay where they are unless the others need more room. */
export function distributed(boxes: Boxes, axis: Axis): Boxes {
  const [ordered, extent, bounds] = [inOrderAlong(boxes, axis), EXTENTS[axis], boundsOf(boxes.values())];
  if (!bounds) return boxes;
  const filled = ordered.reduce((sum, [, box]) => sum + box[extent], 0);
  const gap = Math.max(LEAST_GAP, (bounds[extent] - filled) / (ordered.length - 1));
  let next = bounds[axis];
  return new Map(
    ordered.map(([key, box]) => {
      const placed = { ...box, [axis]: next };
      next += box[extent] + gap;
      return [key, placed];
    }),
  );
}

const othersThan = (state: DocumentState, own: Boxes): Box[] =>
  [...sceneOf(state).boxes].flatMap(([key, box]) => (own.has(key) ? [] : box));

/** Moves the selected cards, and says so if one of them now hides another card. */
export function arrange(doc: OpenDocument, how: (boxes: Boxes) => Boxes): void {
  const boxes = how(selectedBoxes(doc.state()));
  moveCards(doc, boxes);
  const bounds = boundsOf(boxes.values());
  const near = othersThan(doc.state(), boxes).filter((other) => bounds && overlaps(bounds, other));
  if (near.some((other) => [...boxes.values()].some((box) => overlaps(box, other))))
    notify('A card now lies on one that was not selected. Undo, or move one of them.');
}

/** Lays out the selected cards by the lines among them, around the middle that they had. */
export async function tidySelection(doc: OpenDocument): Promise<void> {
  const before = doc.state();
  const [own, { direction }] = [selectedBoxes(before), before.arrangement];
  const part = {
    cards: before.diagram.cards.filter(({ key }) => own.has(key)),
    lines: before.diagram.lines.filter(({ source, target }) => own.has(source) && own.has(target)),
  };
  const layout = await autoLayout(part, direction, doc.workspace.needs.layoutEngine).catch((error: unknown) =>
    notify(`The layout failed, so the nodes stay where they are. ${messageOf(error)}`, 'error'),
  );
  const [old, fresh] = [boundsOf(own.values()), layout && boundsOf(boxesOf(part, layout.positions).values())];
  // An edit or a move that was made meanwhile wins.
  if (!layout || !old || !fresh || doc.state().arrangement !== before.arrangement) return;
  const wanted = boxAround(centreOf(old), { width: fresh.width, height: fresh.height });
  const { x, y } = shiftBetween(fresh, clearPlace(wanted, othersThan(before, own), direction));
  const shift = { x: Math.round(x), y: Math.round(y) };
  const move = <T extends Point>(point: T): T => shifted(point, shift);
  moveCards(
    doc,
    [...layout.positions].map(([key, point]) => [key, move(point)]),
  );

  const { arrangement } = doc.state();
  const [oldKeys, newKeys] = [routeKeys(part.lines, layout.positions), routeKeys(part.lines, arrangement.positions)];
  const routes = newKeys.flatMap((key, index): [string, Route][] => {
    const route = layout.routes.get(oldKeys[index] ?? '');
    return route ? [[key, { points: route.points.map(move), label: route.label && move(route.label) }]] : [];
  });
  doc.store.setState({ arrangement: { ...arrangement, routes: new Map([...arrangement.routes, ...routes]) } });
  showAll(doc, [...own.keys()]);
}
