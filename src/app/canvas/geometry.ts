import type { Route } from '@core/layout/arrangement';
import type { Card } from '@core/layout/diagram';
import { boxAround, contains, segmentsOf, type Point } from '@core/layout/geometry';
import { routesOf } from '@core/layout/routes';
import type { ElementKey } from '@core/topology/model';
import { designer, type DesignerState } from '../store/state';

type Drawn = Pick<DesignerState, 'diagram' | 'arrangement'>;

let last: (Drawn & { routes: ReadonlyMap<ElementKey, Route> }) | undefined;

export function currentRoutes({ diagram, arrangement }: Drawn): ReadonlyMap<ElementKey, Route> {
  if (last?.diagram !== diagram || last.arrangement !== arrangement)
    last = { diagram, arrangement, routes: routesOf(diagram, arrangement) };
  return last.routes;
}

/** The margin takes in the handles, which stand half outside the card. */
export function cardAt(point: Point): Card | undefined {
  const { diagram, arrangement } = designer();
  return diagram.cards.findLast(({ key, width, height }) => {
    const position = arrangement.positions.get(key);
    return position && contains({ ...position, width, height }, point, 12);
  });
}

/** The edge that a gate dropped at `point` would stand on. An edge that already runs into `gate` is not one. */
export function edgeAtPoint(point: Point, gate?: ElementKey): ElementKey | undefined {
  const routes = currentRoutes(designer());
  const near = (reach: number): ElementKey | undefined =>
    designer().diagram.links.find(({ key, kind, label, source, target }) => {
      const route = routes.get(key);
      if (kind !== 'flow' || !route || source === gate || target === gate) return false;
      const isOnLabel = route.label && label && contains(boxAround(route.label, label), point);
      return isOnLabel || segmentsOf(route.points).some((segment) => contains(segment, point, reach));
    })?.key;
  return near(6) ?? near(20);
}
